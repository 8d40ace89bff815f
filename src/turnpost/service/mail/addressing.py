"""One random token names each mail: in its reply address, its bounce address and its Message-ID."""

import re
from collections.abc import Iterable
from email.headerregistry import Address
from email.utils import parseaddr
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from turnpost.domain.canonical import Json
from turnpost.service.keys import random_key
from turnpost.service.settings import Settings
from turnpost.service.store.tables.outbox import outbox

TOKEN_LENGTH = 24

_TOKEN = f"([a-z2-7]{{{TOKEN_LENGTH}}})"
_REPLY_ADDRESS = re.compile(rf"\+{_TOKEN}@")
_BOUNCE_ADDRESS = re.compile(rf"\+b-{_TOKEN}@")
_MESSAGE_ID = re.compile(rf"\bturnpost\.{_TOKEN}@")
_MOST_TOKENS_TRIED = 50


class SentMail(NamedTuple):
    id: int
    token: str
    kind: str
    address: str
    account_id: str | None
    game_id: str | None
    seat: int | None
    about: int | None
    details: Json
    seq: int
    """The event after which it showed the board; 0, which is never current, if it showed none."""

    @property
    def topic(self) -> str:
        return topic_of(self.kind, self.details)


def topic_of(kind: str, details: Json) -> str:
    """What a mail asks about: its kind, or the kind of mail that it repeats."""
    return str(details.get("of", "turn" if kind == "reminder" else kind))


def new_token() -> str:
    return random_key(TOKEN_LENGTH)


def our_address(settings: Settings) -> Address:
    name, address = parseaddr(settings.mail_from)
    local, _, domain = address.rpartition("@")
    return Address(name, local, domain)


def reply_address(settings: Settings, token: str) -> str:
    return _tagged(settings, token)


def bounce_address(settings: Settings, token: str) -> str:
    return _tagged(settings, f"b-{token}")


def message_id(settings: Settings, token: str) -> str:
    return f"<turnpost.{token}@{our_address(settings).domain}>"


def reply_tokens(addresses: str) -> list[str]:
    """The tokens in an envelope recipient, or in a header such as To."""
    return _REPLY_ADDRESS.findall(addresses.lower())


def bounce_tokens(addresses: str) -> list[str]:
    return _BOUNCE_ADDRESS.findall(addresses.lower())


def message_id_tokens(text: str) -> list[str]:
    """The tokens in a header such as References, the last (and so the newest) first."""
    return _MESSAGE_ID.findall(text.lower())[::-1]


def find_sent(db: Connection, tokens: Iterable[str]) -> SentMail | None:
    """The mail named by the first of these tokens that is one of ours."""
    wanted = list(dict.fromkeys(tokens))[:_MOST_TOKENS_TRIED]
    columns = [outbox.c[name] for name in SentMail._fields[:-1]]
    query = select(*columns, func.coalesce(outbox.c.seq, 0)).where(outbox.c.token.in_(wanted))
    found = {row.token: SentMail._make(row) for row in db.execute(query)}
    return next((found[token] for token in wanted if token in found), None)


def was_given_out(db: Connection, address: str) -> bool:
    """Whether this is some mail's reply or bounce address, whatever the settings have become."""
    tokens = reply_tokens(address) + bounce_tokens(address)
    untagged = _BOUNCE_ADDRESS.sub("@", _REPLY_ADDRESS.sub("@", address.lower()))
    sender = db.scalar(select(outbox.c.sender).where(outbox.c.token.in_(tokens)).limit(1))
    return sender is not None and sender.lower() == untagged


def without_tokens(text: str) -> str:
    return _BOUNCE_ADDRESS.sub("+b-TOKEN@", _REPLY_ADDRESS.sub("+TOKEN@", text))


def _tagged(settings: Settings, tag: str) -> str:
    """Without plus-addressing, only the Message-ID carries the token."""
    ours = our_address(settings)
    return f"{ours.username}+{tag}@{ours.domain}" if settings.plus_addressing else ours.addr_spec
