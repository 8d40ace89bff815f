"""Whether a mail may go now, later or not at all. The sender asks, so that a move need not."""

from datetime import datetime, timedelta

from sqlalchemy import Connection

from turnpost.service.mail.outbox import Kind
from turnpost.service.mail.questions import QUESTIONS
from turnpost.service.pace.hours import next_open
from turnpost.service.pace.hushing import Hush, hush_of
from turnpost.service.pace.preferences import preferences_of

HELD_FOR = timedelta(days=7)
"""How often a question that its player does not want now is looked at, in case it is stale."""

_ASKED_FOR: tuple[Kind, ...] = ("answer", "sign-in", "account")


def delivery_time(
    db: Connection, now: datetime, kind: Kind, account_id: str | None, game_id: str | None
) -> datetime | None:
    """`now` to send the mail, a later time at which to ask again, or `None` to drop it."""
    if kind in _ASKED_FOR or not account_id:
        return now
    chosen = preferences_of(db, account_id)
    hush = hush_of(db, game_id, account_id) if game_id else Hush()
    if chosen.unsubscribed or (hush.muted and kind != "game-over"):
        # A question is never cancelled: it goes when the player wants mail again.
        return now + HELD_FOR if kind in QUESTIONS else None
    if kind == "reminder":
        now = max(now, chosen.away_until or now, hush.snoozed_until or now)
    return next_open(chosen, now)
