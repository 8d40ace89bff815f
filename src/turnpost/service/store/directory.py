"""The members who have chosen to be listed, indexed by their names. It holds no address."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Exists, exists, select

from turnpost.service.store import word_index
from turnpost.service.store.tables.accounts import accounts
from turnpost.service.store.tables.club import directory
from turnpost.service.store.tables.membership import suspensions

TAG_LENGTH = 4

_IN_GOOD_STANDING = ~exists().where(suspensions.c.account_id == accounts.c.id)
_MEMBERS = select(accounts.c.id, accounts.c.name).where(_IN_GOOD_STANDING)
_SHOWN = _MEMBERS.join(directory)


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
    rows = word_index.rows_for(directory.c.account_id, member.id, member.name)
    db.execute(directory.insert(), rows)


def remove(db: Connection, account_id: str) -> None:
    db.execute(directory.delete().filter_by(account_id=account_id))


def search(db: Connection, words: str, limit: int, after: str | None = None) -> list[Member]:
    """List those in whose name a word begins with `words`, from the one after a member's id."""
    query = word_index.search(_SHOWN, directory.c.account_id, words, after)
    return [Member(*row) for row in db.execute(query.limit(limit))]


def named(db: Connection, name: str, tag: str, limit: int) -> list[Member]:
    """List those who have this whole name, and whose id begins with `tag`. One may be empty."""
    wanted = word_index.folded(name)
    if tag:
        query = _MEMBERS.where(accounts.c.id.between(tag, tag + "z" * 32), listed(accounts.c.id))
    else:
        query = _SHOWN.where(directory.c.whole, directory.c.key == wanted)
    found = (Member(*row) for row in db.execute(query.order_by(accounts.c.id).limit(limit)))
    return [member for member in found if wanted in ("", word_index.folded(member.name))]
