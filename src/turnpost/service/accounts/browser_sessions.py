"""Browsers that are signed in. Each holds a key, of which only the hash is stored."""

from datetime import datetime, timedelta

from sqlalchemy import Connection, select

from turnpost.domain.events import sha256
from turnpost.service.accounts.people import Account, account_by_id
from turnpost.service.keys import random_key
from turnpost.service.store.tables.web import browser_sessions

SESSION_LIFE = timedelta(days=180)


def open_session(db: Connection, account_id: str, now: datetime) -> str:
    """Return the new session's key. Everybody's expired sessions are cleared away."""
    key = random_key(40)
    db.execute(browser_sessions.delete().where(browser_sessions.c.created_at <= now - SESSION_LIFE))
    row = {"digest": sha256(key), "account_id": account_id, "created_at": now}
    db.execute(browser_sessions.insert(), row)
    return key


def session_owner(db: Connection, key: str, now: datetime) -> Account | None:
    owner = select(browser_sessions.c.account_id).where(
        browser_sessions.c.digest == sha256(key),
        browser_sessions.c.created_at > now - SESSION_LIFE,
    )
    account_id = db.scalar(owner)
    return account_by_id(db, account_id) if account_id else None


def close_session(db: Connection, key: str) -> None:
    db.execute(browser_sessions.delete().filter_by(digest=sha256(key)))


def close_sessions_of(db: Connection, account_id: str) -> None:
    db.execute(browser_sessions.delete().filter_by(account_id=account_id))
