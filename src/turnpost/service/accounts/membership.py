"""Who is a member, who is a host, and who is suspended.

A member is anybody who has signed in or joined a game, and is not suspended.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, exists, select

from turnpost.domain.errors import Conflict, Invalid
from turnpost.domain.events import sha256
from turnpost.domain.messages import msg, sentences
from turnpost.service.errors import Forbidden, Suspended
from turnpost.service.store.database import insert_new
from turnpost.service.store.tables.accounts import accounts, addresses
from turnpost.service.store.tables.membership import barred_addresses, hosts, suspensions

MAX_WORDS_LENGTH = 300
"""Of what the host adds to a suspension or a welcome."""

IS_HOST = exists().where(hosts.c.account_id == accounts.c.id)
IS_SUSPENDED = exists().where(suspensions.c.account_id == accounts.c.id)
IS_MEMBER = accounts.c.confirmed_at.is_not(None) & ~IS_SUSPENDED
"""Like the two above, a condition on a row of `accounts`."""

_STANDING = (
    select(IS_HOST, suspensions.c.since, suspensions.c.reason)
    .select_from(accounts.outerjoin(suspensions))
    .where(accounts.c.id == bindparam("account_id"))
)


class Suspension(NamedTuple):
    since: datetime
    reason: str

    @property
    def explanation(self) -> list[str]:
        """What the member is told, by whichever way they come."""
        return [
            msg("The host has suspended your account, so you cannot play here."),
            *quoting_the_host(self.reason),
            msg("You can still sign in on the site to download your data or delete your account."),
        ]


class Standing(NamedTuple):
    host: bool = False
    suspension: Suspension | None = None

    def admit(self) -> None:
        """Refuse a suspended account. Pages, the API and mail ask as soon as they know whose."""
        if self.suspension:
            raise Suspended(sentences(*self.suspension.explanation))

    def require_host(self) -> None:
        if not self.host:
            raise Forbidden(msg("That is only for the site’s host."))


def checked_words(text: str) -> str:
    words = " ".join(text.split())
    if len(words) > MAX_WORDS_LENGTH:
        raise Invalid(msg("Your own words have at most {most} characters.", most=MAX_WORDS_LENGTH))
    if not words.replace("\u200d", "").isprintable():  # That character joins emoji.
        raise Invalid(msg("Text cannot hold control characters."))
    return words


def quoting_the_host(words: str) -> list[str]:
    return [msg("The host writes: “{reason}”", reason=words)] if words else []


def standing_of(db: Connection, account_id: str) -> Standing:
    host, since, reason = db.execute(_STANDING, {"account_id": account_id}).first() or (0, None, "")
    return Standing(bool(host), Suspension(since, reason) if since else None)


def is_member(db: Connection, account_id: str) -> bool:
    return bool(db.scalar(select(accounts.c.id).where(accounts.c.id == account_id, IS_MEMBER)))


def suspended_among(db: Connection, account_ids: Sequence[str]) -> set[str]:
    among = suspensions.c.account_id.in_(account_ids)
    return set(db.scalars(select(suspensions.c.account_id).where(among)))


def all_hosts(db: Connection) -> list[str]:
    return list(db.scalars(select(hosts.c.account_id)))


def make_host(db: Connection, account_id: str) -> None:
    if standing_of(db, account_id).suspension:
        raise Conflict(msg("A suspended account cannot be a host. Restore it first."))
    insert_new(db, hosts, {"account_id": account_id})


def unmake_host(db: Connection, account_id: str) -> bool:
    """Return whether the account was a host."""
    return bool(db.execute(hosts.delete().filter_by(account_id=account_id)).rowcount)


def record_suspension(db: Connection, account_id: str, suspension: Suspension) -> bool:
    """Return whether the account was not suspended already."""
    return insert_new(db, suspensions, {"account_id": account_id} | suspension._asdict())


def lift_suspension(db: Connection, account_id: str) -> bool:
    """Return whether the account was suspended."""
    return bool(db.execute(suspensions.delete().filter_by(account_id=account_id)).rowcount)


def bar_if_suspended(db: Connection, account_id: str, known: Sequence[str]) -> None:
    """Let a suspension outlast its account's erasure, as no more than a hash of each address."""
    if standing_of(db, account_id).suspension:
        for address in known:
            insert_new(db, barred_addresses, {"digest": sha256(address)})


def suspend_if_barred(db: Connection, account_id: str, address: str, now: datetime) -> None:
    """Have a new account take over the suspension that its address was left with."""
    if unbar(db, address):
        record_suspension(db, account_id, Suspension(now, ""))


def is_shut_out(db: Connection, address: str) -> bool:
    """Say whether an address is a suspended account's, or was when that was erased."""
    owner = select(addresses.c.account_id).filter_by(address=address)
    suspended = exists().where(suspensions.c.account_id.in_(owner))
    barred = exists().where(barred_addresses.c.digest == sha256(address))
    return bool(db.scalar(select(suspended | barred)))


def unbar(db: Connection, address: str) -> bool:
    """Return whether the address was barred."""
    return bool(db.execute(barred_addresses.delete().filter_by(digest=sha256(address))).rowcount)
