"""Who is at the other end. The cookie holds the key of a browser session."""

from flask import g, session

from turnpost.service.accounts import browser_sessions
from turnpost.service.accounts.people import Account
from turnpost.service.current import current_site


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
    site = current_site()
    end_session()
    with site.engine.begin() as db:
        session["key"] = browser_sessions.open_session(db, account_id, site.now())
    session.permanent = True


def end_session(*, everywhere: bool = False) -> None:
    if account := visitor():
        with current_site().engine.begin() as db:
            if everywhere:
                browser_sessions.close_sessions_of(db, account.id)
            else:
                browser_sessions.close_session(db, session["key"])
    # The rest may stay: the key to the local mailbox belongs to the browser, not to a player.
    for name in ("key", "csrf_token"):
        session.pop(name, None)
    g.pop("visitor", None)


def _look_up(key: str) -> Account | None:
    site = current_site()
    with site.engine.connect() as db:
        return browser_sessions.session_owner(db, key, site.now())
