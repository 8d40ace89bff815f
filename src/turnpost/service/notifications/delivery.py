"""Whether what is owed may go now, later or not at all. The sender asks, so that a move need not.

Every zone's hours begin on a quarter of a UTC hour. Walking along those, rather than doing sums on
the wall clock, is right on the days when an hour is skipped or comes twice.
"""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import Connection

from turnpost.domain.events import Event
from turnpost.domain.game import Game
from turnpost.service.accounts.membership import standing_of
from turnpost.service.accounts.preferences import Preferences, preferences_of
from turnpost.service.games.transaction import StoredGame
from turnpost.service.notifications.muting import MuteState, mute_state
from turnpost.service.notifications.questions import is_overdue, open_questions
from turnpost.service.store import outbox
from turnpost.service.store.outbox_rows import ASKED_FOR, QUESTIONS, Kind, OutboxRow, Thread

HELD_FOR = timedelta(days=7)
"""How often a question that its player does not want now is looked at, in case it is stale."""

_QUARTER = timedelta(minutes=15)


def delivery_time(
    db: Connection, now: datetime, kind: Kind, account_id: str | None, game_id: str | None
) -> datetime | None:
    """Return `now` to send, a later time at which to ask again, or `None` to drop it."""
    if kind in ASKED_FOR or not account_id:
        return now
    if standing_of(db, account_id).suspension:
        return None
    chosen = preferences_of(db, account_id)
    muting = mute_state(db, game_id, account_id) if game_id else MuteState()
    if chosen.unsubscribed or (muting.muted and kind not in ("game-over", "review")):
        # A question is never cancelled: it goes when the player wants mail again.
        return now + HELD_FOR if kind in QUESTIONS else None
    if kind == "reminder":
        now = max(now, chosen.away_until or now, muting.snoozed_until or now)
    return next_open(chosen, now)


def next_open(chosen: Preferences, at: datetime) -> datetime:
    """The first moment from `at` on at which mail may go."""
    return _walk(chosen, at, _QUARTER)


def last_open(chosen: Preferences, at: datetime) -> datetime:
    """Return `at` if mail may go then, or else the start of the last hour in which it may."""
    if _is_open(chosen, at):
        return at
    return next_open(chosen, _walk(chosen, at, -_QUARTER) - 3 * _QUARTER)


def _walk(chosen: Preferences, at: datetime, step: timedelta) -> datetime:
    while not _is_open(chosen, at):
        at = at.replace(minute=at.minute - at.minute % 15, second=0, microsecond=0) + step
    return at


def _is_open(chosen: Preferences, at: datetime) -> bool:
    local = at.astimezone(ZoneInfo(chosen.zone))
    if chosen.is_quiet(local.hour):
        return False
    if chosen.daily_hour is None:
        return True
    # An hour that the clocks skip is taken to be the next one, which may be after midnight.
    days = local.date(), local.date() - timedelta(days=1)
    starts = (datetime.combine(day, time(chosen.daily_hour), local.tzinfo) for day in days)
    return any(timedelta() <= at - start.astimezone(UTC) < 4 * _QUARTER for start in starts)


def still_owed(stored: StoredGame, row: OutboxRow) -> OutboxRow:
    """Return the row; or just its answer, if it also tells of a turn that has since gone by."""
    if row.kind == "turn" and row.is_answer and is_stale(stored, row, Thread()):
        return row._replace(kind="answer")
    return row


def is_stale(stored: StoredGame, row: OutboxRow, thread: Thread) -> bool:
    assert row.seat is not None
    game, seat = stored.game, row.seat
    if row.kind == "answer":
        return False
    if stored.seats[seat].account_id != row.account_id:
        return not _tells_of_lost_seat(game, row)
    if row.topic in QUESTIONS:
        return (row.topic, row.about) not in open_questions(game, seat).items()
    if row.kind == "overdue":
        return seat not in game.humans or not is_overdue(game, game.entry(row.about or 0).event)
    if row.kind == "game-over":
        # Somebody whom the invitation never reached need not hear that the game is off.
        return game.holders[seat] == "invited" and not thread.tokens
    if row.kind == "notice" and "deadline" in row.details:
        turn = game.turns.get(seat)
        return game.over or not turn or turn.overdue or turn.since != row.details["deadline"]
    if row.kind == "notice" and "chat" in row.details:
        return bool(thread.chat_id >= row.details["chat"])
    if row.kind == "notice" and "event" in row.details:
        return game.over or _is_old_news(game, seat, game.entry(row.details["event"]).event)
    return False


def is_stale_in_chat(db: Connection, stored: StoredGame, row: OutboxRow) -> bool:
    """Say the same of a notice in chat, which has no thread to tell what its reader knows."""
    assert row.seat is not None
    game_id, seat = stored.game.id, row.seat
    if row.kind == "game-over" and outbox.last_addressee(db, game_id, seat) == row.account_id:
        return stored.seats[seat].account_id != row.account_id
    if "chat" in row.details:
        others = outbox.rows_about(db, game_id, seat, None)
        if any(each.details.get("chat", 0) > row.details["chat"] for each in others):
            return True
    return is_stale(stored, row, Thread())


def _tells_of_lost_seat(game: Game, row: OutboxRow) -> bool:
    event = game.entry(row.details.get("event", 1)).event
    return event.type == "handed_over" and event.data["seat"] == row.seat


def _is_old_news(game: Game, seat: int, event: Event) -> bool:
    about = game.seat(event.data.get("seat", event.seat))
    match event.type:
        case "undone":
            return seat in game.turns
        case "declined" | "invitation_expired" | "removed":
            return game.holders[about] != "declined"
        case "went_away":
            return game.away.get(about) != datetime.fromisoformat(event.data["until"])
        case "came_back":
            return about in game.away
        case "handed_over":
            # Whoever lost this seat has been given it back.
            return about == seat and event.data["to"] == "invited"
        case "ran_out":
            return not (game.clock and game.clock.bot_plays) and not is_overdue(game, event)
        case _:
            return False
