"""Addresses that mail does not reach. Only a sign-in link, which a person asks for, is tried."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, select

from turnpost.service.mail.questions import QUESTIONS
from turnpost.service.store.database import insert_new
from turnpost.service.store.tables.accounts import addresses
from turnpost.service.store.tables.games import seats
from turnpost.service.store.tables.outbox import bounces, outbox

MAX_REASON_LENGTH = 300

_WORTH_SENDING_LATE = (*QUESTIONS, "overdue")


class Bounce(NamedTuple):
    address: str
    reason: str
    """What the other server said. It may quote the address, so it is for the owner and the host."""
    at: datetime


def printable_reason(text: str) -> str:
    """A server's words as one short line that any database and terminal can take."""
    kept = (char if char.isprintable() else " " for char in text[: 4 * MAX_REASON_LENGTH])
    return " ".join("".join(kept).split())[:MAX_REASON_LENGTH]


def record_bounce(db: Connection, address: str, reason: str, now: datetime) -> None:
    """Stop mail to an address after a hard bounce. One that no account has is ignored."""
    if db.scalar(select(addresses.c.address).where(addresses.c.address == address)):
        row = {"address": address, "reason": printable_reason(reason), "at": now}
        insert_new(db, bounces, row)


def clear_bounce(db: Connection, address: str, now: datetime) -> None:
    """Try an address again, beginning with what it missed and is still being asked."""
    if db.execute(bounces.delete().where(bounces.c.address == address)).rowcount:
        owner = select(addresses.c.account_id).where(addresses.c.address == address)
        missed = outbox.update().where(
            outbox.c.account_id.in_(owner),
            outbox.c.outcome == "bounced",
            outbox.c.kind.in_(_WORTH_SENDING_LATE),
        )
        db.execute(missed.values(outcome=None, closed_at=None, attempts=0, due_at=now))


def is_bouncing(db: Connection, address: str) -> bool:
    return db.scalar(select(bounces.c.address).where(bounces.c.address == address)) is not None


def bounces_of(db: Connection, account_id: str) -> list[Bounce]:
    query = select(bounces).join(addresses).where(addresses.c.account_id == account_id)
    return [Bounce(*row) for row in db.execute(query)]


def bouncing_seats(db: Connection, game_id: str) -> frozenset[int]:
    """The seats whose players get no mail from this game, for the others to know."""
    unreached = seats.join(addresses, addresses.c.account_id == seats.c.account_id).join(bounces)
    query = select(seats.c.seat).select_from(unreached)
    return frozenset(db.scalars(query.where(seats.c.game_id == game_id, addresses.c.main)))
