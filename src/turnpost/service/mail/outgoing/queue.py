"""The outbox as a queue that several senders share. A claim is a lease on the row's due time."""

from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from sqlalchemy import Connection, bindparam, select

from turnpost.domain.canonical import Json
from turnpost.service.mail.addressing import topic_of
from turnpost.service.mail.outbox import Kind
from turnpost.service.store.tables.outbox import outbox

LEASE = timedelta(seconds=60)
FIRST_RETRY = timedelta(seconds=2)
LONGEST_RETRY = timedelta(minutes=5)
LONGEST_DEFERRAL = timedelta(hours=6)

Outcome = Literal["sent", "stale", "unwanted", "bounced", "refused"]


class Owed(NamedTuple):
    """A row that this sender has claimed."""

    id: int
    kind: Kind
    account_id: str | None
    address: str | None
    game_id: str | None
    seat: int | None
    about: int | None
    details: Json
    created_at: datetime
    attempts: int
    token: str | None
    subject: str | None
    seq: int | None
    written_after: int | None

    @property
    def topic(self) -> str:
        return topic_of(self.kind, self.details)


class Thread(NamedTuple):
    """What one player has been sent about one game."""

    subject: str | None = None
    tokens: tuple[str, ...] = ()
    """Of its first mail and its last few."""
    chat_id: int = 0


_IS_DUE = outbox.c.due_at <= bindparam("now")
_DUE = select(outbox.c.id).where(_IS_DUE).order_by(outbox.c.due_at, outbox.c.id).limit(50)
_CLAIM = (
    outbox.update()
    .where(outbox.c.id == bindparam("row"), _IS_DUE)
    .values(attempts=outbox.c.attempts + 1, due_at=bindparam("until"))
    .returning(*(outbox.c[name] for name in Owed._fields))
)
_REFERENCES = 5


def due(db: Connection, now: datetime) -> list[int]:
    return list(db.scalars(_DUE, {"now": now}))


def claim(db: Connection, row_id: int, now: datetime) -> Owed | None:
    """Nothing, if another sender was quicker."""
    row = db.execute(_CLAIM, {"row": row_id, "now": now, "until": now + LEASE}).first()
    return Owed(*row) if row else None


def stamp(db: Connection, owed: Owed, now: datetime, **columns: object) -> bool:
    """Store what every copy will say and renew the lease; false if the lease has been lost."""
    return _update_if_ours(db, owed, due_at=now + LEASE, **columns)


def hold(db: Connection, owed: Owed, until: datetime) -> None:
    _update_if_ours(db, owed, due_at=until, attempts=0)


def retry_later(db: Connection, owed: Owed, now: datetime, error: str, *, deferred: bool) -> None:
    """A mail that the server has `deferred` waits up to a tenth of its age.

    So a full mailbox is tried ever less often, and a server that put off everybody for an hour
    still has its mail within minutes.
    """
    longest = LONGEST_RETRY
    if deferred:
        longest = min(LONGEST_DEFERRAL, max(longest, (now - owed.created_at) / 10))
    wait = min(longest, FIRST_RETRY * 2 ** min(owed.attempts - 1, 16))
    _update_if_ours(db, owed, due_at=now + wait, error=error)


def close(
    db: Connection, owed: Owed, now: datetime, outcome: Outcome, error: str | None = None
) -> None:
    values = {"outcome": outcome, "closed_at": now, "due_at": None, "error": error}
    wiped: Json = {"details": {}} if owed.details.get("secret") else {}
    db.execute(outbox.update().where(outbox.c.id == owed.id).values(values | wiped))


def thread_of(db: Connection, owed: Owed) -> Thread:
    mine = outbox.c.game_id == owed.game_id, outbox.c.seat == owed.seat
    sent = select(outbox.c.token, outbox.c.subject, outbox.c.chat_id).where(
        *mine, outbox.c.account_id == owed.account_id, outbox.c.outcome == "sent"
    )
    rows = db.execute(sent.order_by(outbox.c.closed_at, outbox.c.id)).all()
    if not rows:
        return Thread()
    tokens = tuple(row.token for row in (rows[0], *rows[1:][-_REFERENCES:]))
    return Thread(rows[-1].subject, tokens, max(row.chat_id or 0 for row in rows))


def _update_if_ours(db: Connection, owed: Owed, **values: object) -> bool:
    ours = outbox.c.id == owed.id, outbox.c.attempts == owed.attempts, outbox.c.outcome.is_(None)
    return bool(db.execute(outbox.update().where(*ours).values(values)).rowcount)
