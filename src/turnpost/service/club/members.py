"""The directory, and a member's choice to be in it."""

from typing import NamedTuple

from sqlalchemy import Connection

from turnpost.domain.errors import Invalid
from turnpost.domain.export import MAX_NAME_LENGTH
from turnpost.domain.messages import msg
from turnpost.domain.wording import printable
from turnpost.service.accounts.people import account_by_id, confirm
from turnpost.service.context import Transaction
from turnpost.service.errors import NotFound
from turnpost.service.store import directory
from turnpost.service.store.directory import Member

PAGE = 30


class MembersPage(NamedTuple):
    members: list[Member]
    next: str | None
    """The `after` of the following page."""


def find_members(
    db: Connection, words: str = "", after: str | None = None, limit: int = PAGE
) -> MembersPage:
    """List members by name: all, or those in whose name a word begins with `words`."""
    if len(words) > MAX_NAME_LENGTH:
        raise Invalid(msg("A search has at most {most} characters.", most=MAX_NAME_LENGTH))
    found = directory.search(db, printable(words), limit + 1, after)
    return MembersPage(found[:limit], found[limit - 1].id if found[limit:] else None)


def set_listed(tx: Transaction, listed: bool) -> None:
    """Put the caller into the directory, or take them out of it."""
    if not (account := account_by_id(tx.db, tx.account_id)):
        raise NotFound(msg("That account no longer exists."))
    if listed:
        confirm(tx.db, account.id, tx.now)
        directory.add(tx.db, Member(account.id, account.name))
    else:
        directory.remove(tx.db, account.id)
