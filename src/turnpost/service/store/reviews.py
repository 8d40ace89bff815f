"""Reviews, and the queue of those still to be made, which several workers share.

A worker's claim is a lease that it renews as it goes. If the worker dies, the lease runs out and
another begins again.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select

from turnpost.domain.canonical import Json
from turnpost.service.keys import random_key
from turnpost.service.store.database import UnitOfWork, insert_new, upsert
from turnpost.service.store.events import ConcurrentWrite
from turnpost.service.store.tables.reviews import review_requests, reviews
from turnpost.service.tasks import REVIEW

LEASE = timedelta(seconds=60)

Failure = Literal["interrupted", "fault"]

_PENDING = reviews.c.ticket.is_not(None)


class ReviewRow(NamedTuple):
    ticket: int | None
    is_leased: bool
    percent: int
    failure: Failure | None


class Claim(NamedTuple):
    game_id: str
    worker: str
    attempts: int
    """Including this one."""


class Queue(NamedTuple):
    length: int
    last_ticket: int


def _is_leased(now: datetime) -> ColumnElement[bool]:
    # A lease that ends much later was dated by a wrong clock.
    until = reviews.c.leased_until
    return until.is_not(None) & (until > now) & (until < now + 2 * LEASE)


def row_of(db: Connection, game_id: str, now: datetime) -> ReviewRow | None:
    query = select(reviews.c.ticket, _is_leased(now), reviews.c.percent, reviews.c.failure)
    row = db.execute(query.where(reviews.c.game_id == game_id)).first()
    return ReviewRow(*row) if row else None


def findings_of(db: Connection, game_id: str) -> Json | None:
    findings: Json | None = db.scalar(select(reviews.c.findings).filter_by(game_id=game_id))
    return findings


def place_of(db: Connection, ticket: int, now: datetime) -> int:
    """Return 1 for the review that will be begun next."""
    ahead = select(func.count()).where(reviews.c.ticket < ticket, ~_is_leased(now))
    return db.execute(ahead).scalar_one() + 1


def measure_queue(db: Connection) -> Queue:
    query = select(func.count(), func.coalesce(func.max(reviews.c.ticket), 0)).where(_PENDING)
    return Queue(*db.execute(query).one())


def count_awaited(db: Connection, account_id: str) -> int:
    theirs = select(func.count()).where(review_requests.c.account_id == account_id)
    return db.execute(theirs).scalar_one()


def enqueue(tx: UnitOfWork, game_id: str, behind: Queue) -> None:
    """Queue a new or failed review. Of callers who measured the same queue, only one succeeds."""
    tx.db.execute(reviews.delete().filter_by(game_id=game_id).where(reviews.c.failure.is_not(None)))
    row = {"game_id": game_id, "ticket": behind.last_ticket + 1, "attempts": 0, "percent": 0}
    if not insert_new(tx.db, reviews, row):
        raise ConcurrentWrite
    tx.tasks.add(REVIEW)


def add_request(tx: UnitOfWork, game_id: str, account_id: str, *, by_mail: bool) -> None:
    """Note that somebody waits for a review that is pending."""
    # The lock keeps the review from being closed, and its requests read, before this one is there.
    pending = reviews.update().filter_by(game_id=game_id).where(_PENDING)
    if not tx.db.execute(pending.values(percent=reviews.c.percent)).rowcount:
        raise ConcurrentWrite
    insert = upsert(tx.db, review_requests).values(
        game_id=game_id, account_id=account_id, by_mail=by_mail
    )
    either = {"by_mail": review_requests.c.by_mail | insert.excluded.by_mail}
    key = review_requests.primary_key
    tx.db.execute(insert.on_conflict_do_update(index_elements=key, set_=either))


def next_due(db: Connection, now: datetime) -> str | None:
    """Return the game whose review has waited longest for a worker."""
    waiting = select(reviews.c.game_id).where(_PENDING, ~_is_leased(now))
    game_id: str | None = db.scalar(waiting.order_by(reviews.c.ticket).limit(1))
    return game_id


def claim(tx: UnitOfWork, game_id: str) -> Claim | None:
    """Take the lease on a review, unless another worker was quicker."""
    free = reviews.update().filter_by(game_id=game_id).where(_PENDING, ~_is_leased(tx.now))
    taken = free.values(
        worker=random_key(12),
        leased_until=tx.now + LEASE,
        attempts=reviews.c.attempts + 1,
        percent=0,
    )
    row = tx.db.execute(taken.returning(*reviews.c[Claim._fields])).first()
    return Claim(*row) if row else None


def renew(tx: UnitOfWork, held: Claim, percent: int) -> bool:
    """Note progress and extend the lease. Return false if another worker has taken it."""
    return _update_if_held(tx.db, held, percent=percent, leased_until=tx.now + LEASE)


def release(tx: UnitOfWork, held: Claim, *, counted: bool) -> None:
    """Put a review back, in its old place. An attempt that is not `counted` is forgotten."""
    attempts = held.attempts if counted else held.attempts - 1
    _update_if_held(tx.db, held, worker=None, leased_until=None, attempts=attempts)


def close(
    tx: UnitOfWork, held: Claim, *, findings: Json | None = None, failure: Failure | None = None
) -> Sequence[tuple[str, bool]]:
    """Store how a review came out. Return who waited, and whether each had asked by mail."""
    released = {"ticket": None, "worker": None, "leased_until": None}
    if not _update_if_held(tx.db, held, findings=findings, failure=failure, **released):
        return ()
    waited = review_requests.delete().filter_by(game_id=held.game_id)
    return tx.db.execute(waited.returning(*review_requests.c["account_id", "by_mail"])).all()


def _update_if_held(db: Connection, held: Claim, **values: object) -> bool:
    ours = reviews.update().filter_by(game_id=held.game_id, worker=held.worker)
    return bool(db.execute(ours.values(values)).rowcount)
