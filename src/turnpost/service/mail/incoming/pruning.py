"""Forgetting old incoming mail."""

from datetime import datetime, timedelta

from sqlalchemy import Connection

from turnpost.service.store.tables.inbox import inbox

BODIES_KEPT = timedelta(days=14)
ROWS_KEPT = timedelta(days=180)
"""For as long as its row is there, a second copy of a message is known for one."""


def prune(db: Connection, now: datetime) -> None:
    """A message that could not be read is kept whole for as long as its row."""
    closed = inbox.c.outcome != "waiting"
    db.execute(inbox.delete().where(closed, inbox.c.received_at < now - ROWS_KEPT))
    read = closed, inbox.c.outcome != "failed", inbox.c.raw.is_not(None)
    old = inbox.update().where(*read, inbox.c.received_at < now - BODIES_KEPT)
    db.execute(old.values(raw=None, envelope_from=None, recipient=None))
