"""Signing in by mailed link. There are no passwords."""

from turnpost.service.accounts.links import (
    MAX_UNUSED_A_DAY,
    Link,
    issue_link,
    unused_links,
    use_link,
)
from turnpost.service.accounts.people import (
    Account,
    account_by_address,
    checked_address,
    confirm,
    ensure_account,
)
from turnpost.service.doorbell import SEND_MAIL
from turnpost.service.errors import NotFound
from turnpost.service.mail.bounces import clear_bounce
from turnpost.service.mail.outbox import post_letter
from turnpost.service.site import Site
from turnpost.service.store.tables.accounts import links


def sign_in_url(site: Site, token: str) -> str:
    return f"{site.settings.base_url}/sign-in/{token}"


def ask_for_sign_in(site: Site, address: str, destination: str = "/") -> None:
    """Mail a link if the address may sign in. The caller never learns whether it may."""
    address, now = checked_address(address), site.now()
    with site.engine.begin() as db:
        account = account_by_address(db, address)
        if not account and not site.settings.open_sign_up:
            return
        if unused_links(db, links.c.address == address, now) >= MAX_UNUSED_A_DAY:
            return
        token = issue_link(db, Link(address, destination=destination), now)
        letter = {
            "subject": "Sign in to Turnpost",
            "lines": [
                "This link signs you in to Turnpost. It works once, within an hour.",
                "If you did not ask for it, you need do nothing.",
            ],
            "link": {"label": "Sign in", "url": sign_in_url(site, token)},
            "secret": True,
        }
        post_letter(db, now, "sign-in", address, account.id if account else None, letter)
    site.wake(SEND_MAIL)


def sign_in(site: Site, token: str) -> tuple[Account, str]:
    """Use up a link. Return the account as it was (a first visit shows) and where to go."""
    now = site.now()
    with site.engine.begin() as db:
        link = use_link(db, token, now)
        if not site.settings.open_sign_up and not account_by_address(db, link.address):
            raise NotFound("This site is by invitation only, and that address has no account.")
        account = ensure_account(db, link.address, now)
        confirm(db, account.id, now)
        clear_bounce(db, link.address, now)
    return account, link.destination
