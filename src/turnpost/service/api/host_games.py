"""The host's routes for games. They show who plays and who is waited for, and never a board."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import get_args

from marshmallow import Schema, fields, validate

from turnpost.domain.canonical import Json
from turnpost.domain.clocks import LONGEST_TIME
from turnpost.domain.game import Status
from turnpost.service.accounts.people import MAX_ADDRESS_LENGTH
from turnpost.service.api.blueprint import ApiBlueprint
from turnpost.service.api.host import HostPageSchema, HostPagingSchema, require_host, search_words
from turnpost.service.api.shapes import DoneSchema, Time, about, seconds, text, whole
from turnpost.service.club import oversight, stepping_in
from turnpost.service.current import current_site
from turnpost.service.games import interventions
from turnpost.service.games.transaction import GameTransaction

routes = ApiBlueprint("host-games", "For the site's host: finding games, and getting them moving")
routes.before_request(require_host)


class GameSearchSchema(HostPagingSchema):
    q = search_words("The beginning of an id, or of any word of a name or a player's address.")
    status = fields.String(load_default=None, validate=validate.OneOf(get_args(Status)))


class SilenceSchema(HostPagingSchema):
    seconds = whole(
        "How long nobody has acted.",
        86_400,
        strict=False,
        load_default=int(oversight.STALLED_AFTER.total_seconds()),
    )


class _HostedGameSchema(Schema):
    id = fields.String(required=True, metadata={"example": "4kq2abm6x3ta"})
    ruleset = fields.String(required=True, metadata={"example": "barenpark"})
    name = fields.String(required=True, allow_none=True, metadata={"example": "Friday game"})
    status = fields.String(required=True, metadata={"example": "running"})
    seq = fields.Integer(required=True, metadata={"example": 12})
    silent_since = Time(
        required=True, allow_none=True, metadata=about("The last action; null once it is over.")
    )


class HostedGameSchema(_HostedGameSchema):
    names = fields.List(fields.String(), required=True, metadata=about("By seat.", ["Ann", "Bob"]))
    waiting_for = fields.List(fields.Integer(), required=True, metadata=about("Seats.", [1]))
    created_at = Time(required=True)


class HostedGamesSchema(HostPageSchema):
    games = fields.List(fields.Nested(HostedGameSchema), attribute="items", required=True)


class SeatReportSchema(Schema):
    name = fields.String(required=True, metadata={"example": "Ann"})
    account_id = fields.String(required=True, allow_none=True)
    holder = fields.String(required=True, metadata={"example": "human"})
    awaited = fields.Boolean(required=True, metadata={"example": True})
    deadline = Time(required=True, allow_none=True)
    away_until = Time(required=True, allow_none=True)
    bouncing = fields.Boolean(required=True, metadata={"example": False})
    remedies = fields.List(
        fields.String(), required=True, metadata=about("What you can post for it.", ["bot-turn"])
    )


class GameReportSchema(_HostedGameSchema):
    broken = fields.Boolean(required=True, metadata=about("Its rules have failed.", False))
    seats = fields.List(fields.Nested(SeatReportSchema), required=True)


class StepInSchema(Schema):
    seq = whole("Refuse if the game is no longer at this event.", 12, load_default=None)


class StepInForSeatSchema(StepInSchema):
    seat = whole("By default, the one that the game waits for.", 1, load_default=None)


class HostMoreTimeSchema(StepInForSeatSchema):
    seconds = seconds("A minute or more.", LONGEST_TIME, required=True)


class HostHandOverSchema(StepInForSeatSchema):
    to = text("An address, or `bot`.", "bot", most=MAX_ADDRESS_LENGTH, required=True)


@routes.get("/host/games")
@routes.arguments(GameSearchSchema, location="query")
@routes.response(200, HostedGamesSchema)
def list_games(query: Json) -> Json:
    """List or search all games, newest first"""
    search = query["q"], query["status"], query["after"], query["limit"]
    return current_site().read(oversight.find_games, *search)._asdict()


@routes.get("/host/stalled-games")
@routes.arguments(SilenceSchema, location="query")
@routes.response(200, HostedGamesSchema)
def list_stalled(query: Json) -> Json:
    """List the open games in which nobody acts, the longest silent first"""
    site, silence = current_site(), timedelta(seconds=query["seconds"])
    paging = query["after"], query["limit"]
    return site.read(oversight.find_stalled, site.now(), silence, *paging)._asdict()


@routes.get("/host/games/<game_id>")
@routes.response(200, GameReportSchema)
def show_game(game_id: str) -> Json:
    """Show whom a game waits for, and what you can do about each seat"""
    return current_site().read(stepping_in.report_on, current_site(), game_id)._asdict()


@routes.post("/host/games/<game_id>/more-time")
@routes.arguments(HostMoreTimeSchema)
@routes.response(200, DoneSchema)
def extend(body: Json, game_id: str) -> Json:
    """Give a player more time"""
    span = timedelta(seconds=body["seconds"])
    return _step_in(game_id, body, partial(interventions.extend, seat=body["seat"], span=span))


@routes.post("/host/games/<game_id>/bot-turn")
@routes.arguments(StepInForSeatSchema, required=False)
@routes.response(200, DoneSchema)
def call_bot(body: Json, game_id: str) -> Json:
    """Have the bot play the present turn"""
    return _step_in(game_id, body, partial(interventions.call_bot, seat=body["seat"]))


@routes.post("/host/games/<game_id>/hand-over")
@routes.arguments(HostHandOverSchema)
@routes.response(200, DoneSchema)
def hand_over(body: Json, game_id: str) -> Json:
    """Give a seat to the bot, or invite somebody to it"""
    return _step_in(game_id, body, partial(stepping_in.hand_over, seat=body["seat"], to=body["to"]))


@routes.post("/host/games/<game_id>/abandon")
@routes.arguments(StepInSchema, required=False)
@routes.response(200, DoneSchema)
def abandon(body: Json, game_id: str) -> Json:
    """End a game without a winner"""
    return _step_in(game_id, body, stepping_in.abandon)


def _step_in(game_id: str, body: Json, remedy: Callable[[GameTransaction], str]) -> Json:
    return {"message": stepping_in.step_in(current_site(), game_id, remedy, body["seq"])}
