"""Reminders: at growing intervals, once before time runs out, and when another player nudges.

What has been sent is read from the outbox, so an interval runs from when a mail really left.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from turnpost.domain.errors import Conflict
from turnpost.domain.messages import listing, msg
from turnpost.service.accounts.people import account_by_id
from turnpost.service.accounts.preferences import SHORTEST_INTERVAL, Preferences, preferences_of
from turnpost.service.errors import TooMany
from turnpost.service.games.downtime import CLOCKS_DIFFER
from turnpost.service.games.transaction import GameTransaction
from turnpost.service.language import speaking
from turnpost.service.notifications.delivery import last_open
from turnpost.service.notifications.muting import MuteState, mute_state
from turnpost.service.notifications.notices import post
from turnpost.service.notifications.questions import Wait, deadlines, waits
from turnpost.service.store import outbox
from turnpost.service.store.allowances import Allowance

CAP = timedelta(days=7)
"""Intervals double up to this, or stay at a player's own if that is longer."""

GIVE_UP_AFTER = timedelta(days=180)

CLOSE_ENOUGH = timedelta(hours=1)
"""A mail that left this shortly before a warning is due serves as the warning."""

Why = Literal["waiting", "deadline", "nudge"]

# Counted for whoever is nudged, so that three opponents make one mail.
NUDGES = Allowance("nudged in", 1)


class Mailed(NamedTuple):
    """What a player has had about one wait."""

    last: datetime
    """When the latest mail left, or the player last moved. It is now while a mail is unsent."""
    reminders: int


def next_due(tx: GameTransaction) -> datetime | None:
    """The earliest that anything can fall due, whatever the players have chosen.

    Every move pays for this, so it reads nothing. The sweep works out the exact time.
    """
    soonest = min(SHORTEST_INTERVAL, tx.site.settings.remind_after)
    reminders = [wait.began + min(soonest, wait.warning) for wait in waits(tx.game)]
    return min(reminders + deadlines(tx.game), default=None)


def remind(tx: GameTransaction, wait: Wait) -> datetime | None:
    """Post a reminder if one is due, and return when to look at this wait again."""
    db, now = tx.db, tx.now
    account_id = tx.stored.seats[wait.seat].account_id
    if not account_id or now - wait.began > GIVE_UP_AFTER:
        return None
    chosen, muting = preferences_of(db, account_id), mute_state(db, tx.game.id, account_id)
    if chosen.unsubscribed or muting.muted:
        return None
    mailed = _mailed(tx, wait)
    if wait.kind == "invitation" and mailed.reminders and _is_stranger(tx, account_id):
        return None
    first = chosen.remind_after or tx.site.settings.remind_after
    due, why = _next_reminder(wait, mailed, first, chosen, muting)
    if due <= now:
        post_reminder(tx, wait, why, _reason(wait, why, chosen))
        due, _ = _next_reminder(
            wait, Mailed(now, mailed.reminders + (why == "waiting")), first, chosen, muting
        )
    return due


def nudge(tx: GameTransaction) -> str:
    """Remind everyone else that the game waits for. Nobody learns who has muted it."""
    db, now, stored, own = tx.db, tx.now, tx.stored, tx.seat
    if own not in stored.game.humans:
        raise Conflict(msg("Only someone who is playing can nudge."))
    awaited = {wait.seat: wait for wait in waits(stored.game) if wait.seat != own}
    nudged: list[str] = []
    refusal: Conflict | TooMany = Conflict(msg("The game is not waiting for anybody else."))
    if stored.game.thinking and not stored.game.bot_holds_back:
        refusal = Conflict(msg("The strong bot is thinking about its move."))
    for seat, wait in awaited.items():
        other, name = stored.seats[seat]
        account = account_by_id(db, other) if other else None
        if not account or not account.confirmed:
            refusal = Conflict(
                msg("{name} has never used this site, and gets only one reminder.", name=name)
            )
        elif until := preferences_of(db, account.id).away(now):
            returns = preferences_of(db, tx.account_id).local(until)
            refusal = Conflict(msg("{name} is away until {time}.", name=name, time=returns))
        elif not NUDGES.spend(db, now, account.id, stored.game.id):
            refusal = TooMany(
                msg("{name} has already been nudged in the last 24 hours.", name=name)
            )
        else:
            post_reminder(tx, wait, "nudge", [msg("{name} nudged you.", name=stored.names[own])])
            nudged.append(name)
    if not nudged:
        raise refusal
    return msg("You nudged {names}.", names=listing(nudged))


def post_reminder(tx: GameTransaction, wait: Wait, why: Why, lines: Sequence[str]) -> None:
    details = {"of": wait.kind, "why": why, "lines": lines}
    post(tx, wait.seat, "reminder", about=wait.about, details=details)


def _next_reminder(
    wait: Wait, mailed: Mailed, first: timedelta, chosen: Preferences, muting: MuteState
) -> tuple[datetime, Why]:
    interval = min(first * 2 ** min(mailed.reminders, 20), max(first, CAP))
    due: datetime = mailed.last + interval
    why: Why = "waiting"
    _, snoozed_at, snoozed_until = muting
    if snoozed_at and snoozed_until and wait.began <= snoozed_at and mailed.last < snoozed_until:
        due = snoozed_until
    if wait.ends:
        # A warning that quiet hours would hold back goes before them instead.
        warning = last_open(chosen, wait.ends - wait.warning)
        if mailed.last < warning - min(CLOSE_ENOUGH, wait.warning) and warning <= due:
            due, why = warning, "deadline"
    return max(due, chosen.away_until or due, snoozed_until or due), why


def _mailed(tx: GameTransaction, wait: Wait) -> Mailed:
    about = outbox.rows_about(tx.db, tx.game.id, wait.seat, wait.about)
    rows = [row for row in about if row.kind in (wait.kind, "reminder")]
    left_at = (row.closed_at or tx.now for row in rows)
    # A mail that was dated by a clock that ran ahead must not put off all others until then.
    last = max([wait.began, *(at for at in left_at if at <= tx.now + CLOCKS_DIFFER)])
    reminders = sum(row.details.get("why") == "waiting" for row in rows)
    return Mailed(last, reminders)


def _is_stranger(tx: GameTransaction, account_id: str) -> bool:
    account = account_by_id(tx.db, account_id)
    return not account or not account.confirmed


def _reason(wait: Wait, why: Why, chosen: Preferences) -> list[str]:
    if why != "deadline" or not wait.ends:
        return []
    with speaking(chosen.language):
        time = chosen.local(wait.ends)
    match wait.kind:
        case "turn":
            return [msg("Your time runs out on {time}.", time=time)]
        case "invitation":
            return [msg("The invitation expires on {time}.", time=time)]
    return [msg("The request expires on {time}.", time=time)]
