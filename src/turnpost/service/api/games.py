"""Opening, finding, joining and leaving games."""

from functools import partial
from typing import get_args

from flask import Response, jsonify
from marshmallow import Schema, fields, validate

from turnpost.domain import commands
from turnpost.domain.canonical import Json
from turnpost.domain.clocks import LONGEST_TIME, Clock
from turnpost.domain.creation import Edition, continuation
from turnpost.domain.export import MAX_NAME_LENGTH
from turnpost.domain.game import Status
from turnpost.domain.options import Switch
from turnpost.service.accounts.people import MAX_ADDRESS_LENGTH
from turnpost.service.api import shapes
from turnpost.service.api.blueprint import ApiBlueprint, bearer
from turnpost.service.api.game_schema import (
    GameSchema,
    GameSummarySchema,
    dump_game,
    dump_listing,
    game_after,
)
from turnpost.service.api.shapes import Flag, about, whole
from turnpost.service.api.submissions import KEY_HEADER, submission
from turnpost.service.context import run
from turnpost.service.current import API_PREFIX, current_site
from turnpost.service.games import seating
from turnpost.service.games.idempotency import do_once
from turnpost.service.games.listing import list_for
from turnpost.service.games.open_seats import take_seat
from turnpost.service.games.transaction import act, apply, own_game
from turnpost.service.games.watching import watched_game
from turnpost.service.store import summaries
from turnpost.service.store.game_settings import Visibility

routes = ApiBlueprint("games", "Opening, finding, joining and leaving games")

PAGE = 100
_SHUFFLE = Switch("shuffle_seats", "Shuffle seats", "Draw lots for the order of play.")


class ClockSchema(Schema):
    turn_seconds = whole(
        "The time for each turn.", 172_800, most=int(LONGEST_TIME.total_seconds()), required=True
    )
    bot_plays = Flag(load_default=False, metadata=about("Let the bot play a turn that runs out."))


class _Seating(Schema):
    invite = shapes.guests()
    clock = fields.Nested(ClockSchema, load_default=None)
    nonce = shapes.nonce()
    name = shapes.text(
        "Shown in lists and subjects.", "Friday bears", most=MAX_NAME_LENGTH, load_default=None
    )
    visibility = fields.String(
        load_default="private",
        validate=validate.OneOf(get_args(Visibility)),
        metadata=about("With `members`, any member may watch.", "private"),
    )


class NewGameSchema(_Seating):
    ruleset = fields.String(
        required=True,
        validate=lambda name: validate.OneOf(current_site().catalogue.offered)(name),
        metadata={"example": "barenpark"},
    )
    options = fields.Dict(
        load_default=dict, metadata=about("See `GET /rulesets`.", {"achievements": True})
    )
    shuffle_seats = Flag(load_default=False)
    rated = Flag(load_default=False, metadata=about("Only for a game without bots.", False))


class PlayOnSchema(_Seating):
    at = whole("The event after which the new game starts.", 40, required=True)
    seat = whole("The seat that you take; by default your old one.", 0, load_default=None)


class PageQuerySchema(Schema):
    limit = fields.Integer(load_default=PAGE, validate=validate.Range(1, PAGE))
    after = fields.String(
        load_default=None,
        validate=validate.Regexp(r"^[0-9a-z]{1,32}(?!\n)$"),
        metadata=about("The `next` of the page before."),
    )


class GamesQuerySchema(PageQuerySchema):
    status = fields.String(load_default=None, validate=validate.OneOf(get_args(Status)))


class GamesSchema(Schema):
    games = fields.List(fields.Nested(GameSummarySchema), required=True)
    next = fields.String(required=True, allow_none=True)


class AtQuerySchema(Schema):
    at = whole("Show the position after this event.", 4, strict=False, load_default=None)


class JoinSchema(Schema):
    nonce = shapes.nonce()


class AbandonSchema(Schema):
    accept = Flag(load_default=True, metadata=about("False turns a proposal down.", True))


class HandOverSchema(Schema):
    seat = whole("The seat.", 1, required=True)
    to = shapes.text(
        "An address, a listed member's name, `bot`, `bot:easy` or `bot:strong`.",
        "cy@example.org",
        most=MAX_ADDRESS_LENGTH,
        required=True,
    )


@routes.post("/games")
@routes.arguments(NewGameSchema)
@routes.doc(parameters=[KEY_HEADER])
@routes.response(201, GameSchema)
def create_game(body: Json) -> Response:
    """Open a game

    You have seat 0 and the invited follow in order, unless `shuffle_seats`.
    """
    options = body["options"].copy()
    # It reads like an option, so it is accepted among them too.
    shuffle = _SHUFFLE.resolve(options.pop(_SHUFFLE.name, None)) or body["shuffle_seats"]
    edition = current_site().catalogue.newest(body["ruleset"]).edition(options)
    return _open(edition, body, shuffle_seats=shuffle)


@routes.get("/games")
@routes.arguments(GamesQuerySchema, location="query")
@routes.response(200, GamesSchema)
def list_games(query: Json) -> Json:
    """List your games, newest first"""
    statuses, limit = [query["status"]] if query["status"] else [], query["limit"]
    found = current_site().read(
        summaries.games_of,
        bearer().account_id,
        limit=limit + 1,
        statuses=statuses,
        after=query["after"],
    )
    listed = current_site().read(list_for, bearer().account_id, found[:limit])
    return {
        "games": [dump_listing(listing) for listing in listed],
        "next": found[limit - 1].id if found[limit:] else None,
    }


@routes.get("/games/<game_id>")
@routes.arguments(AtQuerySchema, location="query")
@routes.response(200, GameSchema)
def show_game(query: Json, game_id: str) -> Json:
    """Show a game, now or after any event

    Any member may watch one whose `visibility` is `members`, and gets an onlooker's view.
    """
    return dump_game(*watched_game(bearer(), game_id), query["at"])


@routes.post("/games/<game_id>/join")
@routes.arguments(JoinSchema, required=False)
@routes.response(200, GameSchema)
def join(body: Json, game_id: str) -> Json:
    """Accept an invitation, or take an open seat

    The game starts when the last player has joined.
    """
    stored = run(bearer(), take_seat, game_id, body["nonce"])
    return dump_game(stored, stored.require_seat(bearer().account_id))


@routes.post("/games/<game_id>/decline")
@routes.response(200, GameSchema)
def decline(game_id: str) -> Json:
    """Turn an invitation down, or leave before the start

    A seat that was `open` opens again.
    """
    return game_after(act(bearer(), game_id, apply, commands.decline))


@routes.post("/games/<game_id>/cancel")
@routes.response(200, GameSchema)
def cancel(game_id: str) -> Json:
    """Call off your own game before the start"""
    return game_after(act(bearer(), game_id, apply, commands.cancel))


@routes.post("/games/<game_id>/hand-over")
@routes.arguments(HandOverSchema)
@routes.doc(parameters=[KEY_HEADER])
@routes.response(200, GameSchema)
def hand_over(body: Json, game_id: str) -> Json:
    """Give a seat to somebody else or to the bot

    Before the start, the creator may replace whoever has not joined. Afterwards, any player may
    replace one whose time has run out.
    """
    give = partial(seating.hand_over, **body)
    return game_after(act(bearer(), game_id, do_once, submission(body), give))


@routes.post("/games/<game_id>/resign")
@routes.response(200, GameSchema)
def resign(game_id: str) -> Json:
    """Resign

    If two or more others play on, the bot finishes your seat, which cannot win.
    """
    return game_after(act(bearer(), game_id, apply, commands.resign))


@routes.post("/games/<game_id>/abandon")
@routes.arguments(AbandonSchema, required=False)
@routes.response(200, GameSchema)
def abandon(body: Json, game_id: str) -> Json:
    """Propose to abandon a game, or answer that proposal

    The game ends when everyone agrees whose time has not run out. Without a clock, one player can
    end it once another has been silent for 14 days.
    """
    return game_after(act(bearer(), game_id, apply, commands.abandon, accept=body["accept"]))


@routes.post("/games/<game_id>/play-on")
@routes.arguments(PlayOnSchema)
@routes.doc(parameters=[KEY_HEADER])
@routes.response(201, GameSchema)
def play_on(body: Json, game_id: str) -> Response:
    """Open a new game from a position in one that is over

    What nobody had seen by then is shuffled again. The hands are known.
    """
    stored, seat = own_game(bearer(), game_id)
    seat = seat if body["seat"] is None else stored.game.seat(body["seat"])
    return _open(continuation(stored.game, body["at"]), body, creator_seat=seat)


def _open(
    edition: Edition, body: Json, *, shuffle_seats: bool = False, creator_seat: int = 0
) -> Response:
    clock = Clock.read(body["clock"]) if body["clock"] else None
    invite, nonce = body["invite"], body["nonce"]
    plan = seating.Plan(edition, invite, clock, shuffle_seats, creator_seat, nonce, typed=invite)
    plan = plan._replace(
        name=body["name"], visibility=body["visibility"], rated=body.get("rated", False)
    )
    sent = submission(body)
    opened = run(bearer(), do_once, sent, lambda tx: seating.open_game(tx, plan).game.id)
    stored, seat = own_game(bearer(), opened.result)
    response = jsonify(dump_game(stored, seat))
    response.status_code, response.location = 201, f"{API_PREFIX}/games/{stored.game.id}"
    return response
