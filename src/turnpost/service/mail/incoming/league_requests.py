"""Reading what a member asks about leagues, and finding the league that they mean."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from turnpost.domain.notation import tidy
from turnpost.service.language.phrasebook import matches
from turnpost.service.mail.incoming.commands import bare

Verb = Literal["join", "leave", "standings", "list"]
"""In this order of precedence, since a subject such as "Leagues" only announces the body."""


class LeagueRequest(NamedTuple):
    verb: Verb
    league: str
    """An id or a name, tidied. It may be left out."""


def read_league_request(lines: Sequence[str]) -> LeagueRequest | None:
    for verb in get_args(Verb):
        if named := [name for line in lines if (name := _named(verb, line)) is not None]:
            return LeagueRequest(verb, next(filter(None, named), ""))
    return None


def _named(verb: Verb, line: str) -> str | None:
    """Return the league that a line names, which may be empty, if the line is this request."""
    for words in (bare(line), tidy(line)):
        for _, found in matches(f"leagues.{verb}", words):
            return (found.groupdict().get("league") or "").strip(" \"'“”‘’「」『』")
    return None
