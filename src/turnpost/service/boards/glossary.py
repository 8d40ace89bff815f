"""What a game tells the reader: its words, and what may be said of each legal move."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from turnpost.service.boards.board import Scene
from turnpost.service.boards.lexicon import (
    Entries,
    Lexicon,
    common_lexicon,
    with_english,
)
from turnpost.service.boards.senses import Word
from turnpost.service.boards.writing import languages_of
from turnpost.service.language import speaking, translate

OPENING = "opening:move"
"""A meaning that counts as said of the first move of a text."""


@dataclass(frozen=True)
class Wording:
    """The meanings by which one legal move can be named."""

    move: str
    needs: Sequence[frozenset[str]]
    """To be played, a clause has a meaning from each of these. To be proposed, from one."""
    details: frozenset[str] = frozenset()
    """What tells the move from others of its kind, and need not be said if nothing else fits."""
    allows: frozenset[str] = frozenset()
    """What else is true of the move. Whatever its offer says of it is added by the reader."""
    repeats: Mapping[str, int] = field(default_factory=dict)
    """Meanings that ask for the move several times, such as `shift=2`."""
    followed_by: Sequence[str] = ()
    """Other moves that the same words ask for: "both panda enclosures"."""
    only_whole: bool = False
    """Whether nothing is proposed for less than all of `needs`."""
    gathers: bool = False
    """Whether a count asks for as many moves that fit alike: "both trucks"."""
    order: Sequence[str] = ()
    """Meanings that must be said in this order."""
    shares: str = ""
    """A meaning that may be said once for a list: "a motor and a battery for the truck"."""
    rank: int = 0
    """Of the moves that fit a clause, only those of the lowest rank can be meant."""
    likely: bool = False
    """Whether to propose this move, when others fit as well."""
    named_by_effect: bool = False
    """Whether what its offer says meets the last of `needs`: "the one with the book"."""
    earned: bool = False
    """Whether the move before it earns it, and so may be said to be "for" it."""
    gives_up: bool = False
    """Whether it forgoes the rest of a turn, so that all before it must have been understood."""
    implied: bool = False
    """Whether it goes without saying, when a move is named that it makes legal."""


@dataclass(frozen=True, eq=False)
class Glossary:
    """A game's part in reading. Without one, a game is read by its own parser alone."""

    entries: Callable[[str], Entries]
    """The game's phrases in a language. If it has none in one, its English ones are still read."""
    wordings: Callable[[Scene], Iterable[Wording]]
    """One or more for each of the scene's moves."""
    spell: Callable[[Sequence[Word]], list[str]]
    """The words for one move, or for its repeats, in notation and without regard to any board."""
    refine: Callable[[list[Word]], list[Word]] = list
    """Settle the meanings that depend on the words around them."""

    @cached_property
    def _lexicons(self) -> dict[str, Lexicon]:
        return {}

    def lexicon(self, language: str) -> Lexicon:
        if language not in self._lexicons:
            own = (entry for each in with_english(language) for entry in self.entries(each))
            self._lexicons[language] = Lexicon(own, language, common_lexicon(language))
        return self._lexicons[language]


def translated(names: Entries, language: str) -> list[tuple[str, str]]:
    """Entries whose phrases are messages, each as the language's catalogue has it."""
    with speaking(language):
        return [(translate(name), sense) for name, sense in names]


def lexicon_of(glossary: Glossary | None, language: str) -> Lexicon:
    return glossary.lexicon(language) if glossary else common_lexicon(language)


def language_of(text: str, glossary: Glossary | None = None) -> str:
    """Tell a text's language by its letters, then by its words, and last by who is reading."""

    def unknown(language: str) -> int:
        words = lexicon_of(glossary, language).scan(text)
        return sum(word.end - word.start for word in words if not word.known)

    languages = languages_of(text)
    return min(languages, key=unknown) if languages[1:] else languages[0]
