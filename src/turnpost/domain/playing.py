"""Several moves sent together: played, or only tried out."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from turnpost.domain.errors import Conflict, Illegal, Invalid, MoveError, Unreadable
from turnpost.domain.events import Actor, Channel
from turnpost.domain.game import Game
from turnpost.domain.messages import msg
from turnpost.domain.notation import MAX_MOVE_LENGTH
from turnpost.domain.position import Position, diverge
from turnpost.domain.recording import bot_choice, record_bot_move, record_move, require_room, settle
from turnpost.domain.table.moving import (
    forced_move,
    may_move,
    require_chooser,
    require_seen_board,
    require_turn,
)

MAX_MOVES = 50


class Played(NamedTuple):
    moves: tuple[str, ...]
    """The canonical text of those that stand."""
    error: MoveError | None = None
    failed_index: int | None = None


class Preview(NamedTuple):
    position: Position
    """The position after `moves`."""
    steps: tuple[Position, ...]
    """The way there, forced moves included."""
    moves: tuple[str, ...]
    stopped_at: str | None = None
    """The next move, if it is legal but would show something hidden. Only playing it can."""
    error: MoveError | None = None
    """Why the next move cannot be made."""


class _Rehearsed(NamedTuple):
    moves: tuple[str, ...]
    """A move, and those after it that only spelled out what was forced."""
    position: Position
    reveals: bool


def play(
    game: Game, by: Actor, seq: int, texts: Sequence[str], *, own_moves_aside: bool = False
) -> Played:
    """Play moves on the board that the player saw after event `seq`.

    They stand or fall together, except that those up to the last one that revealed something
    always stand: otherwise a deliberate error would buy a free look.
    """
    game.require_running()
    seat = game.seat(by.seat) if by.channel == "order" else game.player(by)
    require_seen_board(game, seat, seq, own_moves_aside=own_moves_aside)
    rehearsed, error = _rehearse(game, seat, by.channel, texts)
    failed_index = sum(len(step.moves) for step in rehearsed) if error else None
    while error and rehearsed and not rehearsed[-1].reveals:
        rehearsed.pop()
    if rehearsed:
        require_chooser(game, seat, by.channel)
        if by.channel != "order":
            require_room(game, rehearsed[-1].position.seq - game.seq)
        for step in reversed(diverge(game.current(), rehearsed[-1].position)[1]):
            record_move(game, step, by.at)
        settle(game, by.at)
    return Played(tuple(move for step in rehearsed for move in step.moves), error, failed_index)


def play_for_bot(game: Game, seat: int, seq: int, text: str | None, at: datetime) -> None:
    """Play what a strong bot chose on the board after event `seq`, or else the standard move."""
    require_seen_board(game, seat, seq)
    require_chooser(game, seat, "bot")
    require_room(game, 1)
    move = bot_choice(game, seat) if text is None else parse_move(game, game.current(), seat, text)
    record_bot_move(game, seat, move, at)
    settle(game, at)


def preview(game: Game, seat: int, texts: Sequence[str]) -> Preview:
    """Show what moves would do, as far as that shows nothing hidden. The game is not changed."""
    if game.holders[seat] != "human":
        raise Conflict(msg("You are not playing in this game."))
    rehearsed, error = _rehearse(game, seat, "api", texts)
    position, stopped_at = game.current(), None
    moves: list[str] = []
    for step in rehearsed:
        if step.reveals:
            stopped_at, error = step.moves[0], None
            break
        position = step.position
        moves += step.moves
    steps = reversed(diverge(game.current(), position)[1])
    return Preview(position, tuple(steps), tuple(moves), stopped_at, error)


def _rehearse(
    game: Game, seat: int, channel: Channel, texts: Sequence[str]
) -> tuple[list[_Rehearsed], MoveError | None]:
    if not 1 <= len(texts) <= MAX_MOVES:
        raise Invalid(msg("Send between 1 and {most} moves at a time.", most=MAX_MOVES))
    rules, position = game.rules, game.current()
    require_turn(rules, position, seat)
    rehearsed: list[_Rehearsed] = []
    waiting = list(reversed(texts))
    on_move, seq = True, game.seq
    while waiting:
        try:
            if not on_move:
                raise Illegal(msg("Your turn was over before this move."))
            move = parse_move(game, position, seat, waiting.pop())
        except MoveError as error:
            return rehearsed, error
        seq += 1
        position = position.after(rules, seat, move, game.chance(), channel, seq)
        moves, reveals = [position.move], bool(position.reveals)
        on_move = may_move(rules, position, seat)
        while forced := forced_move(rules, position):
            # A player cannot always foresee that a move will be made for them.
            if on_move and waiting and _spells_out(game, position, seat, waiting[-1], forced):
                waiting.pop()
                moves.append(str(forced[1]))
            seq += 1
            position = position.after(rules, *forced, game.chance(), "auto", seq)
            reveals = reveals or bool(position.reveals)
            on_move = on_move and may_move(rules, position, seat)
        rehearsed.append(_Rehearsed(tuple(moves), position, reveals))
    return rehearsed, None


def parse_move(game: Game, position: Position, seat: int, text: str) -> object:
    if len(text) > MAX_MOVE_LENGTH:
        raise Unreadable(msg("A move has at most {most} characters.", most=MAX_MOVE_LENGTH))
    return game.rules.parse(position.state, seat, text)


def _spells_out(
    game: Game, position: Position, seat: int, text: str, forced: tuple[int, object]
) -> bool:
    try:
        return forced == (seat, parse_move(game, position, seat, text))
    except MoveError:
        return False


def split_moves(text: str) -> list[str]:
    """One move a line, or several divided by semicolons."""
    return [move.strip() for move in text.replace(";", "\n").splitlines() if move.strip()]
