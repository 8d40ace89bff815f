"""How far behind the site's background work is, read from the database that all processes share."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, case, func, select

from turnpost.service.store.tables.games import summaries
from turnpost.service.store.tables.inbox import inbox
from turnpost.service.store.tables.outbox import outbox
from turnpost.service.store.tables.pace import heartbeat


class Backlog(NamedTuple):
    size: int
    oldest_seconds: float


def unsent_mail(db: Connection, now: datetime) -> Backlog:
    """Mail that is only held for a better hour is not late, and counts from that hour."""
    tried = outbox.c.attempts > 0
    late = outbox.c.due_at.is_not(None), tried | (outbox.c.due_at <= now)
    since = case((tried, outbox.c.created_at), else_=outbox.c.due_at)
    return _backlog(now, *db.execute(select(func.count(), func.min(since)).where(*late)).one())


def unread_mail(db: Connection, now: datetime) -> Backlog:
    waiting = select(func.count(), func.min(inbox.c.received_at))
    return _backlog(now, *db.execute(waiting.where(inbox.c.outcome == "waiting")).one())


def unswept_games(db: Connection, now: datetime) -> Backlog:
    due = select(func.count(), func.min(summaries.c.due_at)).where(summaries.c.due_at <= now)
    return _backlog(now, *db.execute(due).one())


def last_sweep(db: Connection) -> datetime | None:
    at: datetime | None = db.scalar(select(func.max(heartbeat.c.at)))
    return at


def games_by_status(db: Connection) -> dict[str, int]:
    counts = db.execute(select(summaries.c.status, func.count()).group_by(summaries.c.status))
    return dict(counts.all())


def _backlog(now: datetime, size: int, oldest: datetime | None) -> Backlog:
    return Backlog(size, max(0, (now - oldest).total_seconds()) if oldest else 0)
