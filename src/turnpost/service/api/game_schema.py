"""A Game as the API shows it to one seat."""

import logging
from collections.abc import Mapping
from typing import Any, get_args

from marshmallow import Schema, fields, validate

from turnpost.domain.canonical import Json
from turnpost.domain.events import timestamp
from turnpost.domain.game import Game, Holder, Status
from turnpost.domain.levels import LEVELS, Level
from turnpost.domain.perspective import Perspective
from turnpost.domain.position import Position
from turnpost.service.api.blueprint import bearer
from turnpost.service.api.shapes import about
from turnpost.service.current import current_site
from turnpost.service.games.listing import Listing, Need
from turnpost.service.games.transaction import Acted, StoredGame
from turnpost.service.games.typed_addresses import typed_by, unjoined
from turnpost.service.games.watching import for_a_watcher
from turnpost.service.store.game_settings import Visibility
from turnpost.service.store.summaries import NO_SEAT, GameSummary, Pace

log = logging.getLogger(__name__)


def _seats(description: str, example: list[int]) -> fields.List[int]:
    return fields.List(fields.Integer(), required=True, metadata=about(description, example))


class SeatSchema(Schema):
    name = fields.String(required=True, metadata={"example": "Ann"})
    score = fields.Integer(required=True, metadata={"example": 14})
    holder = fields.String(
        validate=validate.OneOf(get_args(Holder)),
        metadata=about("Who holds the seat now. The bot finishes a resigned one.", "human"),
    )
    level = fields.String(
        validate=validate.OneOf(LEVELS), metadata=about("Only where the holder is `bot`.", "strong")
    )
    thinking = fields.Boolean(
        metadata=about("Only for a strong bot: whether a worker has yet to make its move.", False)
    )
    deadline = fields.String(
        allow_none=True, metadata=about("When the others may step in.", "2027-01-18T12:00:00Z")
    )
    overdue = fields.Boolean(metadata=about("Whether they may.", False))
    away_until = fields.String(allow_none=True)
    invited_as = fields.String(
        metadata=about("The address that you typed, until they join.", "cy@example.org")
    )


class UndoRequestSchema(Schema):
    id = fields.Integer(required=True, metadata={"example": 31})
    by = fields.Integer(required=True, metadata={"example": 0})
    to = fields.Integer(required=True, metadata=about("The event to go back to.", 27))
    waiting_for = _seats("Who has yet to agree.", [1])
    seen_by = _seats("Who saw something hidden in the moves to be undone.", [0, 1])


class GameSummarySchema(Schema):
    id = fields.String(required=True, metadata={"example": "k4v7q2m6x3ta"})
    ruleset = fields.String(required=True, metadata={"example": "barenpark"})
    status = fields.String(
        required=True, validate=validate.OneOf(get_args(Status)), metadata={"example": "running"}
    )
    seq = fields.Integer(required=True, metadata=about("The number of the last event.", 31))
    head = fields.String(required=True, metadata=about("Its hash: a receipt.", "9a4af7c5" * 8))
    seat = fields.Integer(
        required=True, allow_none=True, metadata=about("Your own; null if you have none.", 0)
    )
    seats = fields.List(fields.Nested(SeatSchema), required=True)
    to_move = _seats("The seats whose move the game waits for.", [1])
    winners = _seats("Empty until the game is finished.", [])
    imported = fields.Boolean(required=True, metadata={"example": False})
    name = fields.String(required=True, allow_none=True, metadata={"example": "Friday bears"})
    visibility = fields.String(
        required=True,
        validate=validate.OneOf(get_args(Visibility)),
        metadata=about("Whether any member may watch.", "private"),
    )
    rated = fields.Boolean(required=True, metadata={"example": False})
    options = fields.Dict(metadata={"example": {"pit_variant": False}})
    clock = fields.Dict(allow_none=True, metadata={"example": {"turn_seconds": 172800}})
    needs = fields.List(
        fields.String(validate=validate.OneOf(get_args(Need))),
        metadata=about("In a list: why the game waits for you. Empty if it does not.", ["move"]),
    )
    unread = fields.Integer(metadata=about("In a list: the chat messages you have not read.", 0))


class GameSchema(GameSummarySchema):
    rules_version = fields.Integer(required=True, metadata=about("The one it began with.", 1))
    options = fields.Dict(required=True, metadata={"example": {"pit_variant": False}})
    undo_request = fields.Nested(UndoRequestSchema, allow_none=True)
    abandon_votes = _seats("Who is for abandoning the game.", [])
    view = fields.Dict(
        required=True,
        allow_none=True,
        metadata=about("The board as you may see it. Null before the start, or if the rules fail."),
    )


def dump_game(stored: StoredGame, seat: int | None, at: int | None = None) -> Json:
    """Show a game to a seat's holder, with the addresses that they typed for their guests."""
    typed = {}
    if seat is not None and unjoined(stored.game):
        typed = current_site().read(typed_by, stored, seat)
    return describe_game(stored, seat, at, typed)


def describe_game(
    stored: StoredGame, seat: int | None, at: int | None, typed: Mapping[int, str]
) -> Json:
    """The game now, or its position after event `at`. Requests and deadlines are only for now."""
    game = stored.game
    event, position = game.entry(game.seq if at is None else at)
    now, viewer = event.seq == game.seq, stored.presenter(seat).viewer
    position = position and viewer.looking_back(position)
    scores = game.recorded_scores() if now else game.scores(position)
    names = stored.names if now else stored.presenter(seat).tenures.names_at(event.seq)
    bots = [number for number, holder in enumerate(game.holders) if now and holder == "bot"]
    return {
        "id": game.id,
        "ruleset": game.ruleset_id,
        "status": game.status if now else "running" if position else "waiting",
        "seq": event.seq,
        "head": event.hash,
        "seat": seat,
        "seats": [
            {"name": name, "score": scores[number]}
            | (_standing(game.holders[number], Pace.of(game, number)) if now else {})
            | (_bot(game.levels[number], number in game.to_move) if number in bots else {})
            | ({"invited_as": typed[number]} if now and number in typed else {})
            for number, name in enumerate(names)
        ],
        "to_move": game.to_move if now else position.to_move if position else (),
        "winners": game.winners if now else (),
        "imported": stored.imported,
        **stored.settings._asdict(),
        "rules_version": game.entry(1).event.data["rules_version"],
        "options": game.options,
        "clock": game.clock._asdict() if game.clock else None,
        "undo_request": _undo_request(game) if now else None,
        "abandon_votes": sorted(game.abandon_votes) if now else (),
        "view": _view(viewer, position),
    }


def game_after(acted: Acted[Any]) -> Json:
    """Show the bearer the game in which they have just acted."""
    if (seat := acted.stored.find_seat(bearer().account_id)) is None:  # They left an open table.
        return dump_game(for_a_watcher(acted.stored), None)
    return dump_game(acted.stored, seat)


def dump_summary(summary: GameSummary) -> Json:
    people = zip(summary.names, summary.scores, summary.holders, strict=True)
    seats = [{"name": name, "score": score, "holder": holder} for name, score, holder in people]
    nested = ("terms", "paces", "settings")
    plain = {name: it for name, it in summary._asdict().items() if name not in nested}
    return plain | summary.settings._asdict() | {"seats": seats}


def dump_listing(listing: Listing) -> Json:
    game = listing.game
    listed: Json = dump_with_terms(game) | {"needs": listing.needs, "unread": listing.unread}
    for seat, pace in enumerate(game.paces):
        listed["seats"][seat] |= _standing(game.holders[seat], pace)
    return listed


def dump_with_terms(game: GameSummary) -> Json:
    listed: Json = dump_summary(game) | ({"seat": None} if game.seat == NO_SEAT else {})
    levels = dict(enumerate(game.terms.levels if game.terms else ()))
    for seat, holder in enumerate(game.holders):
        if holder == "bot":
            listed["seats"][seat] |= _bot(levels.get(seat, "standard"), seat in game.to_move)
    if terms := game.terms:
        listed |= {"options": terms.options, "clock": terms.clock and terms.clock._asdict()}
    return listed


def _standing(holder: Holder, pace: Pace) -> Json:
    return {
        "holder": holder,
        "deadline": pace.deadline and timestamp(pace.deadline),
        "overdue": pace.overdue,
        "away_until": pace.away_until and timestamp(pace.away_until),
    }


def _bot(level: Level, to_move: bool) -> Json:
    return {"level": level, "thinking": to_move} if level == "strong" else {"level": level}


def _undo_request(game: Game) -> Json | None:
    request = game.undo_request
    if not request:
        return None
    seats = range(len(game.holders))
    return {
        "id": request.id,
        "by": request.by,
        "to": request.target.seq,
        "waiting_for": sorted(request.waiting_for),
        "seen_by": [seat for seat in seats if request.seen_by & {seat, "everyone"}],
    }


def _view(viewer: Perspective, position: Position | None) -> Json | None:
    if position is None or viewer.game.fault:
        return None
    try:
        return viewer.view(position)
    except Exception:  # Players must be able to abandon a game whose rules fail.
        log.exception("The rules of game %s gave no view", viewer.game.id)
        return None
