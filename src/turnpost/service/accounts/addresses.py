"""Several addresses for one account, and those among them that mail does not reach."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from turnpost.domain.errors import Conflict
from turnpost.domain.messages import msg
from turnpost.service.accounts import people
from turnpost.service.accounts.credentials import (
    Link,
    forget_links,
    issue_link,
    may_issue_link,
    use_link,
)
from turnpost.service.accounts.membership import is_shut_out
from turnpost.service.accounts.people import Account, usable_address
from turnpost.service.context import Transaction
from turnpost.service.errors import NotFound, TooMany
from turnpost.service.store import outbox, seats
from turnpost.service.store.database import insert_new
from turnpost.service.store.seats import Seat
from turnpost.service.store.tables.outbox import bounces

MAX_ADDRESSES = 10

MAX_REASON_LENGTH = 300

_BOUNCING = select(bounces.c.address).where(bounces.c.address == bindparam("address"))


class Bounce(NamedTuple):
    address: str
    reason: str
    """What the other server said. It may quote the address, so it is for the owner and the host."""
    at: datetime


def ask_to_add_address(tx: Transaction, address: str) -> None:
    """Mail the address a link, with which the caller can add it."""
    link = Link(usable_address(tx.db, address), tx.account_id)
    main = _require_room(tx, link.address)[0]
    if not may_issue_link(tx.db, link, tx.now):
        raise TooMany(msg("Too many confirmation mails are unanswered. Please try again tomorrow."))
    token = issue_link(tx.db, link, tx.now)
    url = f"{tx.site.settings.base_url}/account/addresses/confirm/{token}"
    letter = {
        "subject": msg("Confirm your address for Turnpost"),
        "lines": [
            msg("The Turnpost account of {address} asks to use this address too.", address=main),
            msg("If that is you, open the link within an hour. If not, you need do nothing."),
        ],
        "link": {"label": msg("Confirm this address"), "url": url},
        "secret": True,
    }
    outbox.add_letter(tx, "account", link.address, tx.account_id, letter)


def add_address(tx: Transaction, token: str) -> str:
    """Use up a link as whoever asked for it, so that nobody gives an address away by a click."""
    address = use_link(tx.db, token, tx.now, tx.account_id).address
    _require_room(tx, address)
    if is_shut_out(tx.db, address):
        raise Conflict(msg("The host has suspended {address}.", address=address))
    if holder := people.account_by_address(tx.db, address):
        _absorb(tx, holder)
    if not people.attach_address(tx.db, tx.account_id, address):
        raise Conflict(
            msg("{address} has just been invited to a game. Please try again.", address=address)
        )
    return address


def make_main(tx: Transaction, address: str) -> None:
    """Send the caller's mail to this address, beginning with what bounced at the former one."""
    _require_own(tx, address)
    people.set_main_address(tx.db, tx.account_id, address)
    outbox.reopen_bounced(tx, tx.account_id)


def remove_address(tx: Transaction, address: str) -> None:
    _require_own(tx, address)
    if not people.detach_address(tx.db, address):
        raise Conflict(msg("That is your main address. Make another one the main address first."))
    forget_links(tx.db, [address])


def retry_address(tx: Transaction, address: str) -> None:
    _require_own(tx, address)
    clear_bounce(tx, address)


def printable_reason(text: str) -> str:
    """A server's words as one short line that any database and terminal can take."""
    kept = (char if char.isprintable() else " " for char in text[: 4 * MAX_REASON_LENGTH])
    return " ".join("".join(kept).split())[:MAX_REASON_LENGTH]


def record_bounce(db: Connection, address: str, reason: str, now: datetime) -> None:
    """Stop all mail but sign-in links to an address. One that no account has is ignored."""
    if people.account_by_address(db, address):
        insert_new(db, bounces, {"address": address, "reason": printable_reason(reason), "at": now})


def block_address(tx: Transaction, address: str, reason: str) -> None:
    """Record a bounce. If its owner has another main address by now, the mail goes there."""
    record_bounce(tx.db, address, reason, tx.now)
    owner = people.account_by_address(tx.db, address)
    if owner and not is_bouncing(tx.db, owner.address):
        outbox.reopen_bounced(tx, owner.id)


def clear_bounce(tx: Transaction, address: str) -> None:
    """Try an address again, beginning with what it missed and is still being asked."""
    cleared = tx.db.execute(bounces.delete().where(bounces.c.address == address)).rowcount
    if cleared and (owner := people.account_by_address(tx.db, address)):
        outbox.reopen_bounced(tx, owner.id)


def drop_stuck_mail(tx: Transaction, address: str) -> int:
    """Give up on the failing and refused mail for an address, and return how much there was."""
    owner = people.account_by_address(tx.db, address)
    return outbox.give_up(tx, address, owner.id if owner else None)


def is_bouncing(db: Connection, address: str) -> bool:
    return db.scalar(_BOUNCING, {"address": address}) is not None


def bounces_of(db: Connection, account_id: str) -> list[Bounce]:
    theirs = bounces.c.address.in_(people.addresses_of(db, account_id))
    return [Bounce(*row) for row in db.execute(select(bounces).where(theirs))]


def unreached_seats(db: Connection, seated: Sequence[Seat]) -> frozenset[int]:
    """Return the seats whose players get no mail, for the others to know."""
    found = (people.account_by_id(db, seat.account_id or "") for seat in seated)
    return frozenset(n for n, each in enumerate(found) if each and is_bouncing(db, each.address))


def _absorb(tx: Transaction, holder: Account) -> None:
    """Take over the invitations of an account that has only ever been invited."""
    if holder.confirmed:
        raise Conflict(
            msg(
                "{address} has an account of its own. Delete that one first.",
                address=holder.address,
            )
        )
    doubled = tx.db.scalars(
        seats.games_of(holder.id).intersect(seats.games_of(tx.account_id))
    ).all()
    # Nobody has two seats in one game, so there the second invitation is left to expire.
    seats.reassign(tx.db, holder.id, Seat(None, holder.name), doubled)
    seats.reassign(tx.db, holder.id, Seat(tx.account_id, ""))
    outbox.transfer(tx.db, holder.id, tx.account_id, but_for=doubled)
    people.delete_account(tx.db, holder.id)


def _require_room(tx: Transaction, address: str) -> list[str]:
    known = people.addresses_of(tx.db, tx.account_id)
    if address in known:
        raise Conflict(msg("{address} is already one of your addresses.", address=address))
    if len(known) >= MAX_ADDRESSES:
        raise TooMany(
            msg("An account has at most {most} addresses. Remove one first.", most=MAX_ADDRESSES)
        )
    return known


def _require_own(tx: Transaction, address: str) -> None:
    if address not in people.addresses_of(tx.db, tx.account_id):
        raise NotFound(msg("That is not one of your addresses."))
