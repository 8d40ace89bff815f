"""Writing new events, and the ones that follow from them without anybody's decision."""

from datetime import datetime
from typing import NamedTuple

from turnpost.domain.canonical import Json
from turnpost.domain.chance import Stream, derive
from turnpost.domain.errors import Conflict
from turnpost.domain.events import IN_PERSON, Actor, seal
from turnpost.domain.game import Entry, Game
from turnpost.domain.history import follow
from turnpost.domain.levels import noticed_by_easy
from turnpost.domain.messages import msg
from turnpost.domain.position import Position
from turnpost.domain.table import ending, moving, seating

MAX_EVENTS = 20_000
"""Some twenty times the longest game. Past it, players can only resign or abandon."""

_WAYS_OUT = ("resigned", "abandon_answered", "abandoned")


class Consequence(NamedTuple):
    type: str
    seat: int | None
    data: Json


def record(game: Game, by: Actor, kind: str, **data: object) -> None:
    if by.channel in IN_PERSON and kind not in _WAYS_OUT:
        require_room(game, 1)
    follow(game, seal(game.entries[-1].event, game.seed, by, kind, data))


def record_move(game: Game, step: Position, at: datetime) -> None:
    """Record a move that has already been applied to the present position, giving `step`."""
    assert step.parent is game.position
    data = {"move": step.move, "scores": list(game.scores(step))}
    mover = Actor(step.seat, step.channel, at)
    event = seal(game.entries[-1].event, game.seed, mover, "moved", data)
    moving.advance(game, step, event)
    game.entries.append(Entry(event, step))


def require_room(game: Game, events: int) -> None:
    if game.seq + events > MAX_EVENTS:
        raise Conflict(msg("This game has reached the limit of {most:,} events.", most=MAX_EVENTS))


def consequence(game: Game) -> Consequence | None:
    """The event that must come next, if there is one. Its channel is `auto`."""
    if ending.agreed_to_abandon(game):
        return Consequence("abandoned", None, {"reason": "agreement", "seed": game.seed})
    if game.over or game.fault:
        return None
    if game.status == "waiting":
        return Consequence("started", None, {}) if seating.everyone_is_seated(game) else None
    if (request := game.undo_request) and not request.waiting_for:
        return Consequence("undone", request.by, {"to": request.target.seq})
    if result := ending.result(game):
        return Consequence("finished", None, result)
    if forced := moving.forced_move(game.rules, game.current()):
        return Consequence("moved", forced[0], _move_data(game, *forced))
    return None


def settle(game: Game, at: datetime) -> None:
    """Record consequences and bots' moves until a person or a strong bot is due, or the end."""
    while True:
        if due := consequence(game):
            record(game, Actor(due.seat, "auto", at), due.type, **due.data)
        elif bots := [s for s in game.to_move if game.bot_plays(s) and s not in game.thinking]:
            if game.seq >= MAX_EVENTS:
                return
            record_bot_move(game, bots[0], bot_choice(game, bots[0]), at)
        else:
            return


def record_bot_move(game: Game, seat: int, move: object, at: datetime) -> None:
    step = game.current().after(game.rules, seat, move, game.chance(), "bot", game.seq + 1)
    record_move(game, step, at)


def bot_choice(game: Game, seat: int) -> object:
    """The move that the bot would make for a seat at once, from that seat's view."""
    rules, state = game.rules, game.current().state
    moves = {str(move): move for move in rules.legal_moves(state, seat)}
    stream = Stream(derive(game.seed, "bot", game.seq))
    noticed = noticed_by_easy(list(moves), stream) if game.levels[seat] == "easy" else list(moves)
    return moves[rules.bot_move(game.components, rules.view(state, seat), noticed, stream)]


def _move_data(game: Game, seat: int, move: object) -> Json:
    state, _ = game.rules.apply(game.current().state, seat, move, game.chance())
    return {"move": str(move), "scores": list(game.rules.scores(state))}
