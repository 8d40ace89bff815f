"""The chat channels, and how each last fared. An owner is an account's id, or none for the club."""

from dataclasses import dataclass, field, fields
from datetime import datetime
from typing import Literal

from sqlalchemy import Connection, bindparam, select

from turnpost.service.store.database import upsert
from turnpost.service.store.tables.chat_channels import chat_channels

Failure = Literal["rejected", "busy", "unreachable", "disallowed"]
Status = Literal["testing", "working", "failing"]


@dataclass(frozen=True)
class ChatChannel:
    account_id: str | None
    url: str = field(repr=False)
    service: str
    """Its name, such as "Discord", which is all that is ever shown of the URL."""
    instead_of_mail: bool = False
    language: str | None = None
    testing: bool = False
    failure: Failure | None = None
    delivered_at: datetime | None = None

    @property
    def status(self) -> Status:
        return "testing" if self.testing else "failing" if self.failure else "working"


_CLUB = "club"
_READ = select(*(chat_channels.c[each.name] for each in fields(ChatChannel))).filter_by(
    owner=bindparam("owner")
)


def channel_of(db: Connection, owner: str | None) -> ChatChannel | None:
    row = db.execute(_READ, {"owner": owner or _CLUB}).first()
    return ChatChannel(*row) if row else None


def put(db: Connection, channel: ChatChannel) -> None:
    """Store a channel in place of any that its owner has."""
    insert = upsert(db, chat_channels).values(owner=channel.account_id or _CLUB, **vars(channel))
    db.execute(insert.on_conflict_do_update(index_elements=["owner"], set_=vars(channel)))


def update(db: Connection, channel: ChatChannel, **columns: object) -> bool:
    """Change a channel, unless it has been removed or replaced since it was read."""
    same = chat_channels.update().filter_by(owner=channel.account_id or _CLUB, url=channel.url)
    return bool(db.execute(same.values(columns)).rowcount)


def remove(db: Connection, owner: str | None) -> None:
    db.execute(chat_channels.delete().filter_by(owner=owner or _CLUB))
