"""Mailed links that prove an address. Looking at one changes nothing; using it works once."""

from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select

from turnpost.domain.events import sha256
from turnpost.service.errors import NotFound
from turnpost.service.keys import random_key
from turnpost.service.store.tables.accounts import links

LIFETIME = timedelta(hours=1)
MAX_UNUSED_A_DAY = 10
"""For one address, so that asking for links cannot flood it."""

_GONE = "This link has been used, or is more than an hour old. Please ask for a new one."


class Link(NamedTuple):
    address: str
    account_id: str | None = None
    """The account that the address is to be added to. A sign-in link has none."""
    destination: str = "/"


def issue_link(db: Connection, link: Link, now: datetime, lifetime: timedelta = LIFETIME) -> str:
    token = random_key(40)
    times = {"created_at": now, "expires_at": now + lifetime}
    db.execute(links.insert(), link._asdict() | times | {"digest": sha256(token)})
    return token


def unused_links(db: Connection, which: ColumnElement[bool], now: datetime) -> int:
    recent = links.c.used_at.is_(None), links.c.created_at > now - timedelta(days=1)
    return db.execute(select(func.count()).select_from(links).where(which, *recent)).scalar_one()


def look_at_link(db: Connection, token: str, now: datetime) -> Link:
    row = db.execute(select(*links.c[Link._fields]).where(*_usable(token, now))).first()
    if not row:
        raise NotFound(_GONE)
    return Link(*row)


def use_link(db: Connection, token: str, now: datetime, account_id: str | None = None) -> Link:
    """Use up a sign-in link or, given an account, a link that adds an address to it."""
    mine = links.update().where(*_usable(token, now), links.c.account_id == account_id)
    row = db.execute(mine.values(used_at=now).returning(*links.c[Link._fields])).first()
    if not row:
        raise NotFound(_GONE)
    return Link(*row)


def prune_links(db: Connection, now: datetime) -> None:
    db.execute(links.delete().where(links.c.expires_at < now - timedelta(days=1)))


def _usable(token: str, now: datetime) -> tuple[ColumnElement[bool], ...]:
    return links.c.digest == sha256(token), links.c.used_at.is_(None), links.c.expires_at > now
