"""How people word commands and times: a file of patterns for each language, in `phrasebooks/`.

Every language is read for everybody, whatever they have chosen to be written to in.
`phrasebooks/en.toml` explains the format and each key.
"""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from turnpost.domain.notation import tidy
from turnpost.service.language.choice import ENGLISH, LANGUAGES, best_match

PHRASEBOOKS = Path(__file__).parent / "phrasebooks"

_PART = re.compile(r"\{([a-z_]+)\}")
_LINE_BREAK = re.compile(r"^  +|\n *")


class Phrasebook:
    """A key such as `commands.undo` names a pattern or a list of them. Texts are `tidy`."""

    def __init__(self, source: str) -> None:
        self._sections: dict[str, Any] = tomllib.loads(source)
        self._words: dict[str, dict[str, str]] = defaultdict(dict)
        self._compiled: dict[str, list[re.Pattern[str]]] = {}
        for kind, senses in self._sections.get("words", {}).items():
            for sense, words in senses.items():
                self._words[kind] |= {word.strip(): sense for word in words.split(",")}

    def words(self, kind: str) -> dict[str, str]:
        """Return the sense of each word in the table `words.KIND`."""
        return self._words.get(kind, {})

    def patterns(self, key: str) -> list[re.Pattern[str]]:
        """Compile patterns when they are first wanted. A language may have none under a key."""
        if key not in self._compiled:
            section, _, name = key.partition(".")
            written = self._sections.get(section, {}).get(name, [])
            sources = [written] if isinstance(written, str) else written
            self._compiled[key] = [re.compile(self._expanded(each)) for each in sources]
        return self._compiled[key]

    def match(self, key: str, text: str) -> re.Match[str] | None:
        """Find the first pattern that fits the whole text."""
        return next(filter(None, (each.fullmatch(text) for each in self.patterns(key))), None)

    def opening(self, key: str, text: str) -> re.Match[str] | None:
        """Find the first pattern that fits the text's beginning."""
        return next(filter(None, (each.match(text) for each in self.patterns(key))), None)

    def finds(self, key: str, text: str) -> bool:
        return any(each.search(text) for each in self.patterns(key))

    def without(self, key: str, text: str) -> str:
        for each in self.patterns(key):
            text = each.sub("", text)
        return text

    def rewordings(self, section: str) -> Iterator[tuple[re.Pattern[str], str]]:
        """Pair each pattern of a section with its key, which is what to put in its place."""
        for template in self._sections.get(section, {}):
            yield from ((each, template) for each in self.patterns(f"{section}.{template}"))

    def _expanded(self, source: str) -> str:
        return _PART.sub(lambda part: f"(?:{self._part(part[1])})", _LINE_BREAK.sub("", source))

    def _part(self, name: str) -> str:
        if name == "language":
            return _any_of(_language_names())
        if words := self.words(name):
            return _any_of(words)
        return self._expanded(self._sections["parts"][name])


@cache
def phrasebooks() -> dict[str, Phrasebook]:
    """Load each language's, with English first."""
    paths = sorted(PHRASEBOOKS.glob("*.toml"), key=lambda path: (path.stem != ENGLISH, path))
    return {path.stem: Phrasebook(path.read_text("utf-8")) for path in paths}


@lru_cache(maxsize=32)  # Each line is asked about for every command and kind of answer.
def phrasebooks_for(text: str) -> tuple[Phrasebook, ...]:
    """List those in whose letters some of a text is written. English is always among them."""
    return tuple(book for book in phrasebooks().values() if book.finds("line.letters", text))


def matches(key: str, text: str) -> Iterator[tuple[Phrasebook, re.Match[str]]]:
    """Try a whole text in each language that it could be in."""
    return ((book, found) for book in phrasebooks_for(text) if (found := book.match(key, text)))


def language_named(name: str) -> str | None:
    """Return the code of the language that a tidied name or a tag such as `zh-tw` stands for."""
    code = best_match([name])
    is_its_tag = re.split("[-_]", name)[0] == code.partition("-")[0]
    return code if is_its_tag else _language_names().get(name)


def level_named(word: str) -> str | None:
    """Return the bot's level that a tidied word stands for in any language."""
    senses = (book.words("levels").get(word) for book in phrasebooks().values())
    return next(filter(None, senses), None)


def languages_found(text: str) -> set[str]:
    """Return the codes of the languages that a tidied text names."""
    names = _language_names()
    return {names[name] for name in _any_language().findall(text)}


@cache
def _any_language() -> re.Pattern[str]:
    return re.compile(_any_of(_language_names()))


@cache
def _language_names() -> dict[str, str]:
    """Return the code for each name that any of our languages has for one of them."""
    names = {}
    for code in phrasebooks():
        names[tidy(LANGUAGES[code].name)] = code
        for speaker in phrasebooks():
            known = LANGUAGES[speaker].locale.languages
            for tag in (code.replace("-", "_"), code.partition("-")[0]):
                if tag in known:
                    names.setdefault(tidy(known[tag]), code)
    for book in phrasebooks().values():
        names |= book.words("language_names")
    return names


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
