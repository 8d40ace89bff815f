"""The members who have chosen to be listed, indexed by their names. It holds no address."""

import unicodedata
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Exists, exists, select, tuple_

from turnpost.service.store.tables.accounts import accounts
from turnpost.service.store.tables.club import directory
from turnpost.service.store.tables.membership import suspensions

TAG_LENGTH = 4

_LAST_CHARACTER = "\U0010ffff"
_HIRAGANA = {katakana: katakana - 0x60 for katakana in range(ord("ァ"), ord("ヶ") + 1)}
_ORDER = directory.c["key", "account_id"]
_IN_GOOD_STANDING = ~exists().where(suspensions.c.account_id == accounts.c.id)
_SHOWN = (
    select(accounts.c.id, accounts.c.name)
    .join(directory)
    .where(_IN_GOOD_STANDING)
    .order_by(*_ORDER)
)


class Member(NamedTuple):
    id: str
    name: str

    @property
    def tag(self) -> str:
        """What tells namesakes apart."""
        return self.id[:TAG_LENGTH]

    @property
    def handle(self) -> str:
        return f"{self.name}#{self.tag}"

    @property
    def reference(self) -> str:
        """A handle for programs, which outlasts a change of name and holds none."""
        return f"#{self.id}"


def listed(account_id: ColumnElement[str] | str) -> Exists:
    return exists().where(directory.c.account_id == account_id).correlate_except(directory)


def is_listed(db: Connection, account_id: str) -> bool:
    return bool(db.scalar(select(listed(account_id))))


def add(db: Connection, member: Member) -> None:
    """List a member, or list them again under a new name."""
    # Locking the account makes two who list it at once take turns.
    db.execute(select(accounts.c.id).filter_by(id=member.id).with_for_update(key_share=True))
    remove(db, member.id)
    whole = _folded(member.name)
    keys = {whole} | {whole[at:] for at in range(1, len(whole)) if _begins_a_word(whole, at)}
    rows = [{"key": key, "account_id": member.id, "whole": key == whole} for key in keys]
    db.execute(directory.insert(), rows)


def remove(db: Connection, account_id: str) -> None:
    db.execute(directory.delete().filter_by(account_id=account_id))


def search(db: Connection, words: str, limit: int, after: str | None = None) -> list[Member]:
    """List those in whose name a word begins with `words`, from the one after a member's id."""
    start = _folded(words)

    def fits(key: ColumnElement[str], whole: ColumnElement[bool]) -> ColumnElement[bool]:
        return (key >= start) & (key < start + _LAST_CHARACTER) if start else whole

    other = directory.alias()
    others = select(other.c.key, other.c.account_id).where(fits(other.c.key, other.c.whole))
    # A name that fits in two places is listed at the first.
    earlier = others.where(other.c.account_id == accounts.c.id, other.c.key < directory.c.key)
    query = _SHOWN.where(fits(directory.c.key, directory.c.whole), ~earlier.exists())
    if after:
        mark = others.where(other.c.account_id == after).order_by(other.c.key).limit(1)
        query = query.where(tuple_(*_ORDER) > mark.scalar_subquery())
    return [Member(*row) for row in db.execute(query.limit(limit))]


def named(db: Connection, name: str, tag: str, limit: int) -> list[Member]:
    """List those who have this whole name, and whose id begins with `tag`. One may be empty."""
    query = _SHOWN.where(directory.c.whole)
    if name or not tag:
        query = query.where(directory.c.key == _folded(name))
    if tag:
        query = query.where(directory.c.account_id.between(tag, tag + "z" * 32))
    return [Member(*row) for row in db.execute(query.limit(limit))]


def _folded(name: str) -> str:
    """Spell a name without what a searcher may type otherwise: case, accents, width and kana."""
    apart = unicodedata.normalize("NFKD", name).casefold().translate(_HIRAGANA)
    bare = "".join(char for char in apart if not "\u0300" <= char <= "\u036f")
    return " ".join(unicodedata.normalize("NFC", bare).split())


def _begins_a_word(name: str, at: int) -> bool:
    """Japanese and Chinese have no spaces, so there any character may begin one."""
    wide = unicodedata.east_asian_width(name[at]) == "W"
    return name[at].isalnum() and (wide or not name[at - 1].isalnum())
