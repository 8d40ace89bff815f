"""Letting people in: by a mailed link, or by the host's word. There are no passwords."""

import hmac

from sqlalchemy import Connection

from turnpost.domain.messages import msg
from turnpost.service.accounts.addresses import clear_bounce
from turnpost.service.accounts.credentials import Link, issue_link, may_issue_link, use_link
from turnpost.service.accounts.membership import make_host
from turnpost.service.accounts.people import (
    Account,
    account_by_address,
    account_by_id,
    confirm,
    ensure_account,
    rename,
    usable_address,
)
from turnpost.service.accounts.preferences import start_in_language
from turnpost.service.context import Site, Transaction
from turnpost.service.errors import NotFound
from turnpost.service.language import current_language
from turnpost.service.store import outbox


def sign_in_link(tx: Transaction, link: Link) -> str:
    """Issue a link, and return its URL."""
    return f"{tx.site.settings.base_url}/sign-in/{issue_link(tx.db, link, tx.now)}"


def ask_for_sign_in(tx: Transaction, address: str, destination: str = "/") -> None:
    """Mail a link if the address may sign in. The caller never learns whether it may.

    The mail is in the account's language or, to a newcomer, in the present reader's. A guest who
    has not joined any game is a newcomer, whose language so far is only the inviter's.
    """
    link = Link(usable_address(tx.db, address), destination=destination)
    account = account_by_address(tx.db, link.address)
    if (account or tx.site.settings.open_sign_up) and may_issue_link(tx.db, link, tx.now):
        letter = {
            "subject": msg("Sign in to Turnpost"),
            "lines": [
                msg("This link signs you in to Turnpost. It works once, within an hour."),
                msg("If you did not ask for it, you need do nothing."),
            ],
            "link": {"label": msg("Sign in"), "url": sign_in_link(tx, link)},
            "secret": True,
        }
        if not (account and account.confirmed):
            letter["language"] = current_language().code
        outbox.add_letter(tx, "sign-in", link.address, account.id if account else None, letter)


def addressed_url(site: Site, path: str, account_id: str) -> str:
    """Return a page's URL for one person's mail. It lets its bearer have them mailed a link."""
    return f"{site.settings.base_url}{path}?to={account_id}.{_signature(site, account_id)}"


def addressee(db: Connection, site: Site, tag: str) -> Account | None:
    """Find the account that an addressed URL's `to` names, if this site has signed that."""
    account_id, _, signature = tag.partition(".")
    signed = hmac.compare_digest(signature.encode(), _signature(site, account_id).encode())
    return account_by_id(db, account_id) if signed else None


def _signature(site: Site, account_id: str) -> str:
    key, text = site.settings.secret_key.encode(), f"addressee {account_id}".encode()
    return hmac.new(key, text, "sha256").hexdigest()[:12]


def sign_in(tx: Transaction, token: str) -> tuple[Account, str]:
    """Use up a link. Return the account as it was (a first visit shows) and where to go."""
    link = use_link(tx.db, token, tx.now)
    is_new = not account_by_address(tx.db, link.address)
    if is_new and not tx.site.settings.open_sign_up:
        raise NotFound(msg("This site is by invitation only, and that address has no account."))
    account = add_member(tx, link.address)
    if not account.confirmed:
        start_in_language(tx.db, account.id, current_language().code)
    clear_bounce(tx, link.address)
    return account, link.destination


def add_member(tx: Transaction, address: str, name: str | None = None) -> Account:
    """Find or open the account of an address, confirm it, and return it as it was."""
    account = ensure_account(tx.db, address, tx.now)
    confirm(tx.db, account.id, tx.now)
    if name is not None:
        rename(tx.db, account.id, name)
    return account


def add_host(tx: Transaction, address: str) -> tuple[Account, str]:
    """Make an address's account a host. Return it, with a link that works before mail does."""
    account = add_member(tx, address)
    make_host(tx.db, account.id)
    return account, sign_in_link(tx, Link(account.address, destination="/host"))
