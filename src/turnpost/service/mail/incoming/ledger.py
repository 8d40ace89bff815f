"""What came of each stored message. Closing one is what makes it take effect exactly once."""

from datetime import datetime
from typing import Literal, NamedTuple

from sqlalchemy import Connection, func, select

from turnpost.domain.events import sha256
from turnpost.service.mail.incoming.arrival import Arrival
from turnpost.service.store.tables.inbox import inbox

Outcome = Literal[
    "played",
    "answered",
    "corrected",
    "unanswered",
    "duplicate",
    "stranger",
    "robot",
    "bounce",
    "unmatched",
    "failed",
]

_WAITING = inbox.c.outcome == "waiting"


class Stored(NamedTuple):
    id: int
    received_at: datetime
    failures: int
    arrival: Arrival


class AlreadyRead(Exception):
    """Another worker has closed this message first."""


def oldest_waiting(db: Connection) -> Stored | None:
    first = select(func.min(inbox.c.id)).where(_WAITING).scalar_subquery()
    row = db.execute(select(inbox).where(inbox.c.id == first)).first()
    if not row:
        return None
    arrival = Arrival(row.raw, row.envelope_from, row.recipient)
    return Stored(row.id, row.received_at, row.failures, arrival)


def close(db: Connection, stored: Stored, outcome: Outcome, account_id: str | None = None) -> None:
    """Make this the transaction's first write: a second worker waits here, and then gives way."""
    values: dict[str, object] = {"outcome": outcome, "account_id": account_id}
    if not account_id and outcome != "failed":
        # No erasure could find this mail, so nothing of it is kept.
        values |= {"raw": None, "envelope_from": None, "recipient": None}
    if not db.execute(
        inbox.update().where(inbox.c.id == stored.id, _WAITING).values(values)
    ).rowcount:
        raise AlreadyRead


def amend(db: Connection, stored: Stored, **values: object) -> None:
    db.execute(inbox.update().where(inbox.c.id == stored.id).values(values))


def is_known(db: Connection, fingerprint: str) -> bool:
    return db.scalar(select(inbox.c.id).where(inbox.c.fingerprint == fingerprint)) is not None


def close_first_copy(db: Connection, stored: Stored, account_id: str, fingerprint: str) -> bool:
    """Close a message, and say whether it is the first with this fingerprint."""
    close(db, stored, "duplicate", account_id)
    if is_known(db, fingerprint):
        return False
    amend(db, stored, outcome="unanswered", fingerprint=fingerprint)
    return True


def digest(*parts: object) -> str:
    return sha256(ascii(parts))
