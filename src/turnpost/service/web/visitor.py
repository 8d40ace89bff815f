"""Who is at the other end. The cookie holds a key; deleting its row signs that browser out."""

from datetime import timedelta

from flask import g, session
from sqlalchemy import select

from turnpost.domain.events import sha256
from turnpost.service.accounts.people import Account, account_by_id
from turnpost.service.current import current_site
from turnpost.service.keys import random_key
from turnpost.service.store.tables.web import browser_sessions

SESSION_LIFE = timedelta(days=180)


class SignInNeeded(Exception):
    """The page is for players, and the visitor is not signed in."""


def visitor() -> Account | None:
    if "visitor" not in g:
        g.visitor = _look_up(session["key"]) if "key" in session else None
    account: Account | None = g.visitor
    return account


def player() -> Account:
    account = visitor()
    if not account:
        raise SignInNeeded
    return account


def begin_session(account_id: str) -> None:
    site, key = current_site(), random_key(40)
    end_session()
    with site.engine.begin() as db:
        expired = browser_sessions.c.created_at <= site.now() - SESSION_LIFE
        db.execute(browser_sessions.delete().where(expired))
        row = {"digest": sha256(key), "account_id": account_id, "created_at": site.now()}
        db.execute(browser_sessions.insert(), row)
    session["key"] = key
    session.permanent = True


def end_session(*, everywhere: bool = False) -> None:
    if account := visitor():
        here = browser_sessions.c.digest == sha256(session["key"])
        which = browser_sessions.c.account_id == account.id if everywhere else here
        with current_site().engine.begin() as db:
            db.execute(browser_sessions.delete().where(which))
    # The rest may stay: the key to the local mailbox belongs to the browser, not to a player.
    for name in ("key", "csrf_token"):
        session.pop(name, None)
    g.pop("visitor", None)


def _look_up(key: str) -> Account | None:
    site = current_site()
    owner = select(browser_sessions.c.account_id).where(
        browser_sessions.c.digest == sha256(key),
        browser_sessions.c.created_at > site.now() - SESSION_LIFE,
    )
    with site.engine.connect() as db:
        account_id = db.scalar(owner)
        return account_by_id(db, account_id) if account_id else None
