"""A member's choice to be found by the others."""

from turnpost.domain.messages import msg
from turnpost.service.accounts.people import account_by_id, confirm
from turnpost.service.context import Transaction
from turnpost.service.errors import NotFound
from turnpost.service.store import directory
from turnpost.service.store.directory import Member


def set_listed(tx: Transaction, listed: bool) -> None:
    """Put the caller into the directory, or take them out of it."""
    if not (account := account_by_id(tx.db, tx.account_id)):
        raise NotFound(msg("That account no longer exists."))
    if listed:
        confirm(tx.db, account.id, tx.now)
        directory.add(tx.db, Member(account.id, account.name))
    else:
        directory.remove(tx.db, account.id)
