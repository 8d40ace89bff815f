"""Reading what a member asks about open tables and the directory, and a new game's settings."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from turnpost.domain.notation import tidy
from turnpost.service.language.phrasebook import matches
from turnpost.service.mail.incoming.commands import bare
from turnpost.service.store.game_settings import PLAIN, GameSettings

_COLON = re.compile("[:：]")
_QUOTED = re.compile(r'["“「『](.+)["”」』]')


class ListTables:
    """Which tables have an open seat?"""


class JoinTable(NamedTuple):
    name: str | None
    """The start of the game's id, unless the mail that is answered shows only one table."""


class FindMembers(NamedTuple):
    words: str


class BeListed(NamedTuple):
    listed: bool


ClubRequest = ListTables | JoinTable | FindMembers | BeListed


def asks(request: str, line: str) -> re.Match[str] | None:
    """Try a line as one of the phrasebooks' requests to the site."""
    readings = (matches(f"site.{request}", words) for words in (tidy(line), bare(line)))
    return next((found for reading in readings for _, found in reading), None)


def read_club_request(line: str) -> ClubRequest | None:
    if asks("tables", line):
        return ListTables()
    if found := asks("join_table", line):
        return JoinTable(found.groupdict().get("id"))
    if asks("list_me", line) or asks("unlist_me", line):
        return BeListed(not asks("unlist_me", line))
    if found := asks("members", line):
        return FindMembers(found.groupdict().get("words") or "")
    return None


def read_settings(lines: Sequence[str]) -> tuple[GameSettings, list[str]]:
    """Return what the lines say of a new game's name, watchers and rating, and the other lines."""
    settings, others = PLAIN, []
    for line in lines:
        label, *rest = _COLON.split(line, maxsplit=1)
        if rest and asks("game_name", label):
            name = rest[0].strip()
            quoted = _QUOTED.fullmatch(name)
            settings = settings._replace(name=quoted[1] if quoted else name)
        elif asks("watchable", line):
            settings = settings._replace(visibility="members")
        elif asks("rated", line):
            settings = settings._replace(rated=True)
        else:
            others.append(line)
    return settings, others
