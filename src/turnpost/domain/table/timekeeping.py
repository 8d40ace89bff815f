"""Deadlines, absences and what the others may do about a player who holds up the game."""

from datetime import datetime

from turnpost.domain.clocks import LONGEST_TIME, Turn, checked_time
from turnpost.domain.errors import Conflict, Invalid
from turnpost.domain.events import Event
from turnpost.domain.game import Game
from turnpost.domain.messages import msg
from turnpost.domain.table.seating import require_right_to_step_in


def ran_out(game: Game, event: Event) -> None:
    seat, turn = _turn(game, event)
    if event.channel != "clock" or turn.overdue or event.at < turn.deadline:
        raise Conflict(msg("That player's time has not run out."))
    bot_plays = game.clock is not None and game.clock.bot_plays
    game.turns[seat] = turn._replace(overdue=True, bot_plays=bot_plays)


def extended(game: Game, event: Event) -> None:
    """More time can be given before the deadline as well: it costs only those who give it."""
    seat, turn = _turn(game, event)
    extra = checked_time(event.data["seconds"], msg("Extra time"))
    if event.channel != "host" and game.player(event) == seat:
        raise Conflict(msg("Only the other players can give you more time."))
    if turn.left_at(event.at) + extra > 2 * LONGEST_TIME:
        raise Invalid(
            msg("A turn cannot have more than {days} days left.", days=2 * LONGEST_TIME.days)
        )
    runs_from = game.runs_from(seat, event.at)
    game.turns[seat] = turn.restarted(runs_from, turn.left_at(event.at) + extra)


def bot_called(game: Game, event: Event) -> None:
    seat, turn = _turn(game, event)
    require_right_to_step_in(game, seat, event)
    game.turns[seat] = turn._replace(bot_plays=True)


def went_away(game: Game, event: Event) -> None:
    seat, until = game.player(event), datetime.fromisoformat(event.data["until"])
    if until <= event.at:
        raise Invalid(msg("That date has already passed."))
    if until - event.at > LONGEST_TIME:
        raise Invalid(
            msg("You can be away for up to {days} days at a time.", days=LONGEST_TIME.days)
        )
    game.away[seat] = until
    if seat in game.turns:
        game.turns[seat] = game.turns[seat].paused(event.at, until)


def came_back(game: Game, event: Event) -> None:
    seat = game.player(event)
    if not game.away_until(seat, event.at):
        raise Conflict(msg("You are not marked as away."))
    del game.away[seat]
    if seat in game.turns:
        game.turns[seat] = game.turns[seat].paused(event.at, event.at)


def outage_excused(game: Game, event: Event) -> None:
    start, end = (datetime.fromisoformat(event.data[key]) for key in ("from", "until"))
    if event.channel != "clock" or not start < end <= event.at:
        raise Invalid(msg("An outage is a time in the past, recorded by the clock."))
    if game.excused_until and start < game.excused_until:
        raise Conflict(msg("That outage has already been excused."))
    game.excused_until = end
    game.turns = {seat: turn.excused(start, end) for seat, turn in game.turns.items()}
    if game.set_back and start < game.entry(game.set_back.seq - 1).event.at <= end:
        _come_forward(game, game.set_back, end)


def _come_forward(game: Game, set_back: Event, now: datetime) -> None:
    """The clock has leapt to where it was set back from, so the leap makes no wait any older."""
    game.set_back = set_back._replace(at=now)
    for seat, turn in game.turns.items():
        began = game.time_of(turn.since) if turn.since < set_back.seq else now
        game.turns[seat] = turn._replace(began=began)


def clock_set_back(game: Game, event: Event) -> None:
    """The log was dated by a clock that ran ahead. Each turn keeps the time that it had left."""
    now, false_now = event.at, game.entries[-1].event.at
    if event.channel != "clock" or now >= false_now:
        raise Invalid(msg("Only the clock is set back, and only to before the last event."))
    game.set_back = event
    game.away = {seat: until for seat, until in game.away.items() if until - now <= LONGEST_TIME}
    game.excused_until = game.excused_until and min(game.excused_until, now)
    if request := game.undo_request:
        game.undo_request = request._replace(at=min(request.at, now))
    for seat, turn in game.turns.items():
        left = turn.left_at(false_now)
        turn = turn._replace(began=min(turn.began, now), runs_from=now, left=left)
        game.turns[seat] = turn.paused(now, game.runs_from(seat, now))


def _turn(game: Game, event: Event) -> tuple[int, Turn]:
    game.require_running()
    seat = game.seat(event.data["seat"])
    if seat not in game.turns:
        raise Conflict(msg("The game is not waiting for that player."))
    if seat in game.thinking:
        raise Conflict(
            msg("A bot has that seat, and will move as soon as it has finished thinking.")
        )
    return seat, game.turns[seat]
