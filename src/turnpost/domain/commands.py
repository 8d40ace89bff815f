"""What players, the clock and the host can do besides moving. Each changes the game or refuses."""

from datetime import datetime, timedelta

from turnpost.domain.errors import Conflict
from turnpost.domain.events import SET_BACK, Actor, timestamp
from turnpost.domain.game import Game
from turnpost.domain.messages import msg
from turnpost.domain.recording import record, settle
from turnpost.domain.table import ending
from turnpost.domain.table.moving import require_seen_board
from turnpost.domain.table.undo import lacks_anyone_to_ask, needs_consent, undo_target


def join(game: Game, by: Actor, nonce: str | None = None) -> None:
    record(game, by, "joined", nonce=nonce and nonce.lower())
    settle(game, by.at)


def decline(game: Game, by: Actor) -> None:
    record(game, by, "declined")


def hand_over(game: Game, by: Actor, seat: int, to: str) -> None:
    """Give a seat to `invited`, or to one of `levels.BOTS`."""
    record(game, by, "handed_over", seat=seat, to=to)
    settle(game, by.at)


def remove(game: Game, by: Actor, seat: int) -> None:
    record(game, by, "removed", seat=seat)


def resign(game: Game, by: Actor) -> None:
    record(game, by, "resigned")
    settle(game, by.at)


def cancel(game: Game, by: Actor) -> None:
    record(game, by, "abandoned", reason="cancelled", seed=game.seed)


def abandon(game: Game, by: Actor, *, accept: bool = True) -> None:
    """Propose to abandon the game, or answer a proposal. This never consults the game's rules."""
    if game.is_in_charge(by):
        record(game, by, "abandoned", reason=by.channel, seed=game.seed)
    elif accept and ending.may_abandon_alone(game, game.player(by)):
        record(game, by, "abandoned", reason="silence", seed=game.seed)
    else:
        record(game, by, "abandon_answered", accept=accept)
        if ending.agreed_to_abandon(game):
            settle(game, by.at)


def undo(game: Game, by: Actor, seq: int | None = None, to: int | None = None) -> bool:
    """Go back to the position after event `to`. Return whether it is done, or only requested."""
    game.require_running()
    seat = game.player(by)
    if seq is not None:
        require_seen_board(game, seat, seq)
    target = undo_target(game, seat, to)
    if lacks_anyone_to_ask(game, seat, target):
        raise Conflict(
            msg(
                "That undo needs another player's consent, and their seat is empty. Ask again when "
                "somebody has taken it."
            )
        )
    if needs_consent(game, seat, target):
        record(game, by, "undo_requested", to=target.seq)
        return False
    record(game, by, "undone", to=target.seq)
    settle(game, by.at)
    return True


def answer_undo(game: Game, by: Actor, request: int, *, accept: bool) -> None:
    record(game, by, "undo_answered", request=request, accept=accept)
    settle(game, by.at)


def go_away(game: Game, by: Actor, until: datetime) -> None:
    record(game, by, "went_away", until=timestamp(until))


def come_back(game: Game, by: Actor) -> None:
    record(game, by, "came_back")


def extend(game: Game, by: Actor, seat: int, extra: timedelta) -> None:
    if seat in game.turns and seat in game.empty_seats:
        raise Conflict(msg("That seat's time does not run until somebody has taken it."))
    record(game, by, "extended", seat=seat, seconds=int(extra.total_seconds()))


def call_bot(game: Game, by: Actor, seat: int) -> None:
    """Have the bot play the present turn of a seat whose time has run out."""
    record(game, by, "bot_called", seat=seat)
    settle(game, by.at)


def enforce_deadlines(game: Game, now: datetime) -> None:
    """Record every turn that has run out. Excuse any outage first."""
    for seat in game.to_move:
        turn = game.timed_turns.get(seat)
        if turn and not turn.overdue and turn.deadline <= now:
            record(game, Actor(None, "clock", now), "ran_out", seat=seat)
            settle(game, now)


def excuse_outage(game: Game, now: datetime, start: datetime, end: datetime) -> None:
    """Give back the time that an outage took from any turn. A second call changes nothing."""
    start = max(start, game.excused_until or start)
    if start < end and any(turn.excused(start, end) != turn for turn in game.timed_turns.values()):
        span = {"from": timestamp(start), "until": timestamp(end)}
        record(game, Actor(None, "clock", now), "outage_excused", **span)


def set_clock_back(game: Game, now: datetime) -> None:
    """Bring a log that is dated in the future back to the present, so that its time runs again."""
    record(game, Actor(None, "clock", now), SET_BACK)


def expire_invitation(game: Game, now: datetime, seat: int) -> None:
    record(game, Actor(None, "clock", now), "invitation_expired", seat=seat)


def expire_table(game: Game, now: datetime) -> None:
    record(game, Actor(None, "clock", now), "abandoned", reason="unfilled", seed=game.seed)


def expire_undo_request(game: Game, now: datetime) -> None:
    if not game.undo_request:
        raise Conflict(msg("No undo request is open."))
    record(game, Actor(None, "clock", now), "undo_expired", request=game.undo_request.id)
