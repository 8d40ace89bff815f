"""Accounts and their addresses."""

import re
import unicodedata
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, Select, bindparam, select

from turnpost.domain.errors import Invalid
from turnpost.domain.export import MAX_NAME_LENGTH
from turnpost.domain.messages import msg, sentences
from turnpost.domain.wording import cited
from turnpost.service.accounts.address_faults import translatable
from turnpost.service.accounts.membership import IS_MEMBER, suspend_if_barred
from turnpost.service.context import Transaction
from turnpost.service.errors import NotFound
from turnpost.service.keys import random_key
from turnpost.service.store import directory, seats, word_index
from turnpost.service.store.database import insert_new
from turnpost.service.store.tables.accounts import account_words, accounts, addresses

MAX_ADDRESS_LENGTH = 254

_A_NAME = msg("A name")

# Release 1.0.0 also opened accounts for such addresses as root@localhost.
_ONCE_ACCEPTED = re.compile(r"[a-z0-9!#$%&'*+/=?^_`{|}~.-]{1,64}@[a-z0-9.-]{1,252}")
_DIRECTION_OVERRIDES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}

_ACCOUNTS = (
    select(
        accounts.c.id, accounts.c.name, addresses.c.address, accounts.c.confirmed_at.is_not(None)
    )
    .join(addresses)
    .where(addresses.c.main)
)
_BY_ID = _ACCOUNTS.where(accounts.c.id == bindparam("key"))
_known = addresses.alias()
_OWNER = select(_known.c.account_id).where(_known.c.address == bindparam("key"))
_BY_ADDRESS = _ACCOUNTS.where(accounts.c.id == _OWNER.scalar_subquery())


class Account(NamedTuple):
    id: str
    name: str
    address: str
    """The main one."""
    confirmed: bool


def checked_address(text: str) -> str:
    """An address that mail could reach, in the one spelling under which it is stored."""
    from email_validator import EmailNotValidError, validate_email  # Slow, and seldom wanted.

    refusal = msg("{text} is not an email address such as ann@example.org.", text=cited(text, 80))
    if len(text := text.strip()) > MAX_ADDRESS_LENGTH:
        too_long = msg("It has more than {most} characters.", most=MAX_ADDRESS_LENGTH)
        raise Invalid(sentences(refusal, too_long))
    if "=?" in text:  # In a header, mail programs would decode it into another address.
        raise Invalid(refusal)
    try:
        checked = validate_email(
            text,
            allow_smtputf8=False,
            check_deliverability=False,
            strict=True,
            test_environment=True,  # Or a trial site could not use names under .test.
        )
    except EmailNotValidError as error:
        raise Invalid(sentences(refusal, translatable(str(error)))) from None
    return f"{checked.ascii_local_part}@{checked.ascii_domain}".lower()


def address_spelling(text: str) -> str:
    """How an address is spelt if it is stored, even if no new account could have it."""
    try:
        return checked_address(text)
    except Invalid:
        if _ONCE_ACCEPTED.fullmatch(address := text.strip().lower()):
            return address
        raise


def usable_address(db: Connection, text: str) -> str:
    """An address that an account already has, or else one that is fit for a new account."""
    address = address_spelling(text)
    return address if account_by_address(db, address) else checked_address(text)


def checked_name(text: str, what: str = _A_NAME, most: int = MAX_NAME_LENGTH) -> str:
    name = " ".join(text.split())
    if not 1 <= len(name) <= most:
        raise Invalid(msg("{what} has 1 to {most} characters.", what=what, most=most))
    if any(
        unicodedata.category(char) in ("Cc", "Cs")
        or unicodedata.bidirectional(char) in _DIRECTION_OVERRIDES
        for char in name
    ):
        raise Invalid(msg("{what} cannot hold control characters.", what=what))
    return name


def account_by_id(db: Connection, account_id: str) -> Account | None:
    return _find(db, _BY_ID, account_id)


def require_account(db: Connection, account_id: str) -> Account:
    # PostgreSQL would take a NUL for an error.
    if account_id.isprintable() and (account := account_by_id(db, account_id)):
        return account
    raise NotFound(msg("There is no such account."))


def account_by_address(db: Connection, address: str) -> Account | None:
    return _find(db, _BY_ADDRESS, address)


def ensure_account(db: Connection, address: str, now: datetime) -> Account:
    """The account that has this address, opened unconfirmed if there is none."""
    address = usable_address(db, address)
    if account := account_by_address(db, address):
        return account
    account = Account(random_key(16), _name_from(address), address, confirmed=False)
    db.execute(accounts.insert(), {"id": account.id, "name": account.name, "created_at": now})
    if attach_address(db, account.id, address, main=True):
        suspend_if_barred(db, account.id, address, now)
        return account
    # Somebody else invited the same address at the same moment.
    delete_account(db, account.id)
    return ensure_account(db, address, now)


def confirm(db: Connection, account_id: str, now: datetime) -> None:
    """Note that the address's owner has acted, and so is no longer a stranger."""
    unconfirmed = accounts.c.id == account_id, accounts.c.confirmed_at.is_(None)
    db.execute(accounts.update().where(*unconfirmed).values(confirmed_at=now))


def rename(db: Connection, account_id: str, name: str) -> None:
    name = checked_name(name)
    db.execute(accounts.update().where(accounts.c.id == account_id).values(name=name))
    _index(db, account_id)
    if directory.is_listed(db, account_id):
        directory.add(db, directory.Member(account_id, name))


def addresses_of(db: Connection, account_id: str) -> list[str]:
    """List an account's addresses, the main one first."""
    mine = select(addresses.c.address).where(addresses.c.account_id == account_id)
    return list(db.scalars(mine.order_by(addresses.c.main.desc(), addresses.c.address)))


def acquaintances(db: Connection, account_id: str) -> dict[str, str]:
    """Map ids to names for earlier opponents who use the site. Their addresses are private."""
    known = accounts.c.id.in_(seats.companions_of(account_id)), IS_MEMBER
    query = select(accounts.c.id, accounts.c.name).where(*known).order_by(accounts.c.name)
    return dict(db.execute(query).all())


def change_name(tx: Transaction, name: str) -> None:
    rename(tx.db, tx.account_id, name)


def attach_address(db: Connection, account_id: str, address: str, *, main: bool = False) -> bool:
    """Give an account an address, and return whether it was free."""
    row = {"address": address, "account_id": account_id, "main": main}
    if free := insert_new(db, addresses, row):
        _index(db, account_id)
    return free


def detach_address(db: Connection, address: str) -> bool:
    """Take an address from its account, unless it is the main one."""
    spare = addresses.delete().filter_by(address=address, main=False)
    if owner := db.scalar(spare.returning(addresses.c.account_id)):
        _index(db, owner)
    return bool(owner)


def set_main_address(db: Connection, account_id: str, address: str) -> None:
    mine = addresses.update().where(addresses.c.account_id == account_id)
    db.execute(mine.values(main=addresses.c.address == address))


def delete_account(db: Connection, account_id: str) -> None:
    db.execute(accounts.delete().where(accounts.c.id == account_id))


def _index(db: Connection, account_id: str) -> None:
    """Let the host's search find an account by its present name and addresses."""
    # Locking the account makes two who change it at once take turns.
    name = select(accounts.c.name).filter_by(id=account_id).with_for_update(key_share=True)
    if found := db.scalar(name):
        texts = found, *addresses_of(db, account_id)
        db.execute(account_words.delete().filter_by(account_id=account_id))
        rows = word_index.rows_for(account_words.c.account_id, account_id, *texts)
        db.execute(account_words.insert(), rows)


def _name_from(address: str) -> str:
    local = address.partition("@")[0]
    return (re.sub(r"[._]+", " ", local.partition("+")[0]).strip() or local).title()[
        :MAX_NAME_LENGTH
    ]


def _find(db: Connection, query: Select[str, str, str, bool], key: str) -> Account | None:
    row = db.execute(query, {"key": key}).first()
    return Account(*row) if row else None
