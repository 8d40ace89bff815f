"""Reminders: at growing intervals, and once before time runs out.

What has been sent is read from the outbox, so an interval runs from when a mail really left.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from sqlalchemy import bindparam, select

from turnpost.service.accounts.people import account_by_id
from turnpost.service.games.sitting import Sitting
from turnpost.service.mail.outbox import post
from turnpost.service.pace.hours import last_open
from turnpost.service.pace.hushing import Hush, hush_of
from turnpost.service.pace.preferences import Preferences, preferences_of
from turnpost.service.pace.waits import Wait
from turnpost.service.store.tables.outbox import outbox

CAP = timedelta(days=7)
"""Intervals double up to this, or stay at a player's own if that is longer."""

GIVE_UP_AFTER = timedelta(days=180)

CLOSE_ENOUGH = timedelta(hours=1)
"""A mail that left this shortly before a warning is due serves as the warning."""

Why = Literal["waiting", "deadline", "nudge"]

_MAILS = select(outbox.c.details, outbox.c.closed_at).where(
    outbox.c.game_id == bindparam("game_id"),
    outbox.c.seat == bindparam("seat"),
    outbox.c.about == bindparam("about"),
    outbox.c.kind.in_((bindparam("kind"), "reminder")),
)


class Mailed(NamedTuple):
    """What a player has had about one wait."""

    last: datetime
    """When the latest mail left, or the player last moved. It is now while a mail is unsent."""
    reminders: int


def remind(sitting: Sitting, wait: Wait) -> datetime | None:
    """Post a reminder if one is due, and return when to look at this wait again."""
    db, now = sitting.db, sitting.now
    account_id = sitting.table.seats[wait.seat].account_id
    if not account_id or now - wait.began > GIVE_UP_AFTER:
        return None
    chosen, hush = preferences_of(db, account_id), hush_of(db, sitting.game.id, account_id)
    if chosen.unsubscribed or hush.muted:
        return None
    mailed = _mailed(sitting, wait)
    if wait.kind == "invitation" and mailed.reminders and _is_stranger(sitting, account_id):
        return None
    first = chosen.remind_after or sitting.site.settings.remind_after
    due, why = _next_reminder(wait, mailed, first, chosen, hush)
    if due <= now:
        post_reminder(sitting, wait, why, _reason(wait, why, chosen))
        due, _ = _next_reminder(
            wait, Mailed(now, mailed.reminders + (why == "waiting")), first, chosen, hush
        )
    return due


def post_reminder(sitting: Sitting, wait: Wait, why: Why, lines: Sequence[str]) -> None:
    details = {"of": wait.kind, "why": why, "lines": lines}
    post(sitting, wait.seat, "reminder", about=wait.about, details=details)


def _next_reminder(
    wait: Wait, mailed: Mailed, first: timedelta, chosen: Preferences, hush: Hush
) -> tuple[datetime, Why]:
    interval = min(first * 2 ** min(mailed.reminders, 20), max(first, CAP))
    due: datetime = mailed.last + interval
    why: Why = "waiting"
    _, snoozed_at, snoozed_until = hush
    if snoozed_at and snoozed_until and wait.began <= snoozed_at and mailed.last < snoozed_until:
        due = snoozed_until
    if wait.ends:
        # A warning that quiet hours would hold back goes before them instead.
        warning = last_open(chosen, wait.ends - wait.warning)
        if mailed.last < warning - min(CLOSE_ENOUGH, wait.warning) and warning <= due:
            due, why = warning, "deadline"
    return max(due, chosen.away_until or due, snoozed_until or due), why


def _mailed(sitting: Sitting, wait: Wait) -> Mailed:
    which = {"game_id": sitting.game.id, "seat": wait.seat, "about": wait.about, "kind": wait.kind}
    rows = sitting.db.execute(_MAILS, which).all()
    last = max([wait.began, *(row.closed_at or sitting.now for row in rows)])
    reminders = sum(row.details.get("why") == "waiting" for row in rows)
    return Mailed(last, reminders)


def _is_stranger(sitting: Sitting, account_id: str) -> bool:
    account = account_by_id(sitting.db, account_id)
    return not account or not account.confirmed


def _reason(wait: Wait, why: Why, chosen: Preferences) -> list[str]:
    if why != "deadline" or not wait.ends:
        return []
    what = {"turn": "Your time runs out", "invitation": "The invitation expires"}
    return [f"{what.get(wait.kind, 'The request expires')} on {chosen.local(wait.ends)}."]
