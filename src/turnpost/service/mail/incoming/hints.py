"""Requests in ordinary words. None is carried out: the answer names the command for it."""

import re
from collections.abc import Iterable, Iterator

from turnpost.domain.errors import Invalid
from turnpost.domain.messages import msg
from turnpost.domain.notation import tidy
from turnpost.service.boards.senses import Role
from turnpost.service.language import LANGUAGES, speaking, translate
from turnpost.service.language.phrasebook import languages_found, phrasebooks_for
from turnpost.service.mail.incoming.answering import quoted
from turnpost.service.mail.incoming.commands import COMMANDS, Command
from turnpost.service.mail.incoming.language_requests import turned_down
from turnpost.service.reading.clauses import Clause
from turnpost.service.reading.grammar import OUR_MARK, Grammar
from turnpost.service.store.outbox_rows import Passage
from turnpost.service.times import read_zone

_BY_NAME = {command.name: command for command in COMMANDS}
_MOST_NAMED = 5
_BETWEEN_SENTENCES = re.compile(r"(?<=[.!?;])\s+|(?<=[。！？；])(?![。！？])\s*")
_LONGEST_SENTENCE = 400


def requests_in(lines: Iterable[str]) -> dict[str, Command]:
    """The sentences that probably ask for a command, each with that command."""
    return {each: command for each in _sentences(lines) if (command := _meant_by(each))}


def moves_for_later(lines: Iterable[str], grammar: Grammar) -> dict[str, Command]:
    """The sentences that name a move of the writer's for a later turn, each with `queue`."""
    return {
        sentence: _BY_NAME["queue"]
        for sentence in _sentences(lines)
        if _finds("orders.later", _words(sentence))
        and any(map(_is_own_move, grammar.clauses(sentence)))
    }


def name_requests(requests: dict[str, Command]) -> Passage:
    named = list(requests)[:_MOST_NAMED]
    lines = [
        msg("Not taken for a command, and not passed on: {texts}.", texts=quoted(*named)),
        msg("If you meant one, write it like this, on a line of its own:"),
    ]
    offers = (offer for sentence in named for offer in _offers(sentence, requests[sentence]))
    return {"lines": lines, "offers": list(dict.fromkeys(offers))}


def _sentences(lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        yield from () if OUR_MARK.match(line) else _BETWEEN_SENTENCES.split(line)


def _words(sentence: str) -> str:
    return tidy(sentence[:_LONGEST_SENTENCE]).replace("’", "'")


def _finds(key: str, words: str) -> bool:
    return any(book.finds(key, words) for book in phrasebooks_for(words))


def _meant_by(sentence: str) -> Command | None:
    words = _words(sentence)
    if meant := next((each for each in COMMANDS if _finds(f"clues.{each.name}", words)), None):
        return meant
    if turned_down(words):
        return _BY_NAME["language"]
    patterns = (each for book in phrasebooks_for(words) for each in book.patterns("line.place"))
    places = (found["place"] for each in patterns if (found := each.search(words)))
    return _BY_NAME["time zone"] if any(map(_has_a_zone, places)) else None


def _has_a_zone(place: str) -> bool:
    try:
        read_zone(place)
    except Invalid:
        return False
    return True


def _is_own_move(clause: Clause) -> bool:
    things = [word for word in clause.words if word.is_thing]
    acts = any(word.is_verb for word in clause.words)
    return bool(things) and acts and not clause.roles & {Role.OTHER, Role.DENIAL}


def _offers(sentence: str, command: Command) -> Iterator[tuple[str, str]]:
    """A language is offered in its own words, and never one that the sentence turns down."""
    if command.name != "language":
        yield command.usage, command.meaning
        return
    named, refused = languages_found(_words(sentence)), turned_down(sentence)
    for code in sorted(named - refused or LANGUAGES.keys() - refused):
        with speaking(code):
            meaning = str(translate(command.meaning))
        yield LANGUAGES[code].name, meaning
