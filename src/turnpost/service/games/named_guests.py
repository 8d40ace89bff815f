"""Guests who are invited by their name in the directory, so that no address is seen."""

import re
import unicodedata

from sqlalchemy import Connection

from turnpost.domain.errors import Invalid
from turnpost.domain.messages import listing, msg
from turnpost.domain.wording import cited, printable
from turnpost.service.store import directory
from turnpost.service.store.directory import TAG_LENGTH, Member

_HANDLE = re.compile(rf"(?P<name>.*?) ?#(?P<tag>[0-9a-z]{{{TAG_LENGTH},32}})")
_MOST_NAMESAKES_LISTED = 5


class NoSuchMember(Invalid):
    """Nobody who is listed has that name."""


def is_a_name(guest: str) -> bool:
    """Say whether a guest, who is no bot or open seat, is named other than by address."""
    text = _tidied(guest)
    return "@" not in text or bool(_HANDLE.fullmatch(text))


def member_named(db: Connection, guest: str) -> Member:
    """Find the one listed member meant by "Ann Lee", "Ann Lee#k4v7" or "#k4v7"."""
    text = _tidied(guest)
    found = directory.named(db, text, "", _MOST_NAMESAKES_LISTED)
    if handle := _HANDLE.fullmatch(text):
        # A handle comes first, or somebody could take another's for a name and get their games.
        found = directory.named(db, handle["name"], handle["tag"], _MOST_NAMESAKES_LISTED) or found
    if not found:
        raise NoSuchMember(
            msg(
                "{text} is not an email address such as ann@example.org, nor a listed member.",
                text=cited(guest, 80),
            )
        )
    if found[1:]:
        raise Invalid(
            msg(
                "Several members are called {text}. Say which one you mean: {handles}.",
                text=cited(guest, 80),
                handles=listing((each.handle for each in found), "or"),
            )
        )
    return found[0]


def _tidied(guest: str) -> str:
    return " ".join(printable(unicodedata.normalize("NFKC", guest)).lower().split())
