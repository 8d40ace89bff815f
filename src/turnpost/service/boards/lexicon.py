"""Words to meanings, by the longest match in a table of phrases."""

import re
import sys
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from importlib.resources import files
from itertools import product

from turnpost.service.boards.numbers import with_measures_joined, with_numbers_bound
from turnpost.service.boards.senses import IGNORABLE, Role, Word
from turnpost.service.boards.slips import Spellings
from turnpost.service.boards.writing import writing_of
from turnpost.service.language import ENGLISH

Entries = Iterable[tuple[str, str]]
"""Pairs of a phrase and one of its senses."""

PICK = "pick:"


_ROLES = frozenset(Role)
_PADDING = frozenset(
    {Role.FILLER, Role.PRESENT, Role.ADDING, Role.PRAISE, Role.INTENT, Role.COURTESY, Role.PLEASE}
)
# Kana and ideographs stand alone, so that the longest match needs no spaces between words.
_UNSPACED = "\u3005\u3040-\u30ff\u3105-\u312f\u3400-\u9fff"
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]").match
# A link or a hash is one word, whatever cells and numbers can be made out in it.
_UNIT = re.compile(
    r"(?:https?://|www\.)\S+|[A-Za-z0-9]{20,}|\d+:\d\d"
    rf"|(?<![^\W\d_{_UNSPACED}])[A-Za-z]\d+|\d+|[{_UNSPACED}]"
    rf"|[^\W\d_{_UNSPACED}]+(?:'[a-z]{{1,2}}\b)?|\.{{2,}}|[:;]-?[()DP](?!\w)|--?>|=>| [-/]+ |\S",
    re.IGNORECASE,
)
_LONG_VOWEL_AS_HYPHEN = re.compile("(?<=[A-Za-z0-9])ー")
_LOOKALIKES = str.maketrans(dict(zip("’‘–‐−「」『』〜—", [*"''---“”“”~", " - "], strict=True)))
_ALTERNATIVES = re.compile(r"\{(.*?)\}")
_SHORTEST_SLIP, _LONGEST_SLIP = 4, 20
_SHORTEST_MENDED = 5
_LOOKALIKE = "lookalike"


_Senses = tuple[frozenset[str], frozenset[str], frozenset[str]]


class Lexicon:
    """The phrases of one language, for one game or for none."""

    def __init__(
        self, entries: Entries, language: str = ENGLISH, base: "Lexicon | None" = None
    ) -> None:
        """It also has the phrases of `base`, and shares them with it: they take megabytes."""
        self.writing = writing_of(language)
        self._phrases: dict[tuple[str, ...], _Senses] = dict(base._phrases) if base else {}
        self._lookalikes: set[str] = set(base._lookalikes) if base else set()
        for phrase, sense in entries:
            units = _units(self.writing.folded(phrase))
            if sense == _LOOKALIKE:
                self._lookalikes.update(units)
                continue
            self._add(units, sense)
            if len(units) > 1:  # Apostrophes are often left out, but "we'll" alone is not "well".
                self._add(tuple(unit.replace("'", "") or unit for unit in units), sense)
        self._openings: set[tuple[str, ...]] = base._openings.copy() if base else set()
        self._openings.update(units[:n] for units in self._phrases for n in range(1, len(units)))

    def _add(self, units: tuple[str, ...], sense: str) -> None:
        known = self._phrases.get(units, ())
        self._phrases[units] = _sorted_out(frozenset({sense}).union(*known))

    def scan(
        self, text: str, names: Mapping[str, Role] | None = None, *, mending: bool = False
    ) -> list[Word]:
        """The words of a `normalised` text. `names` gives roles to words that are unknown.

        With `mending`, a slip that can only be for one word of the game is read as that word.
        """
        found = [unit for unit in _UNIT.finditer(self.writing.folded(text)) if unit[0] != "-"]
        units = [_folded(unit[0]) for unit in found]
        for at, unit in enumerate(units if mending else ()):
            # A capital with no word after it may be a signature.
            signed = found[at][0].istitle() and not "".join(units[at + 1 : at + 2]).isalnum()
            if not (signed or unit in (names or ()) or _IS_UNSPACED(unit)):
                units[at] = self.mended(unit, units[at - 1] if at else "")
        words: list[Word] = []
        at, unspaced = 0, not text.isascii() and any(map(_IS_UNSPACED, units))
        cuts = self._best_cuts(units, names or {}) if unspaced else None
        while at < len(units):
            length, senses = cuts[at] if cuts else self._longest(units, at)
            start, end = found[at].start(), found[at + length - 1].end()
            if at and text[found[at - 1].end() : start] == "-" and (dash := self._dash):
                words.append(Word(start, start, *dash))
            if senses:
                words.append(Word(start, end, *senses))
            elif names and units[at] in names:
                words.append(Word(start, end, frozenset({names[units[at]]})))
            elif units[at][0].isalnum():
                if unspaced and words and not words[-1].known and words[-1].end == start:
                    start = words.pop().start
                words.append(Word(start, end, known=False))
            at += length
        return with_numbers_bound(with_measures_joined(words) if unspaced else words)

    def mended(self, typed: str, previous: str = "") -> str:
        """The word of the game that `typed` is beyond doubt a slip for, or else `typed` itself."""
        if typed in self._vocabulary or typed in self._lookalikes or not typed.isalpha():
            return typed
        near = sorted(self._spellings.near(typed))
        for each in near:  # The word before it may leave no doubt: "food steet".
            if len(each) >= _SHORTEST_MENDED and self._names_a_thing(previous, each):
                return each
        near = [each for each in near if not self._is_padding(each)]
        senses = [self._phrases.get((each,)) for each in near]
        if not senses or not senses[0] or len({each and each[:2] for each in senses}) > 1:
            return typed
        word = Word(0, 0, *senses[0])
        inflected = word.is_verb and typed[:-1] in near  # "Traind" is more likely "trained".
        plain = [each for each in near if _is_plain_slip(typed, each)]
        return plain[0] if plain and word.binding and not inflected else typed

    def _names_a_thing(self, *units: str) -> bool:
        return Word(0, 0, *self._phrases.get(units, ())).is_thing

    def _is_padding(self, unit: str) -> bool:
        """Whether a word could be left out of a move, and so is no rival to one that could not."""
        word = Word(0, 0, *self._phrases.get((unit,), ()))
        return bool(word.roles) and word.roles <= _PADDING and not word.meanings

    def corrected(self, word: Word, text: str) -> Word:
        """An unknown word, with the meanings of those that are a slip of the thumb away."""
        typed = text[word.start : word.end].casefold()
        if len(typed) > _LONGEST_SLIP or not typed.isalpha():
            return word
        near = (self._slips.get(key, ()) for key in _slip_keys(typed))
        return word._replace(meanings=frozenset(each for found in near for each in found))

    def _longest(self, units: list[str], at: int) -> tuple[int, _Senses | None]:
        return [(1, None), *self._phrases_at(units, at)][-1]

    def _best_cuts(
        self, units: list[str], names: Mapping[str, Role]
    ) -> list[tuple[int, _Senses | None]]:
        """The phrase to take at each unit, to leave the least unknown in the fewest words.

        Without spaces, the longest phrase may end within the next word, and a name may be spelt
        with words of the game.
        """
        named = {
            _units(self.writing.folded(name)): _sorted_out(frozenset({role}))
            for name, role in names.items()
            if len(name) > 1 and _IS_UNSPACED(name)
        }
        cuts: list[tuple[int, _Senses | None]] = [(1, None)] * len(units)
        costs = [(0, 0)] * (len(units) + 1)
        for at in reversed(range(len(units))):
            costs[at] = costs[at + 1][0] + 1, costs[at + 1][1] + 1
            people = [(len(n), e) for n, e in named.items() if tuple(units[at : at + len(n)]) == n]
            for length, senses in (*people, *self._phrases_at(units, at)):
                unknown, count = costs[at + length]
                if (unknown, count + 1) <= costs[at]:
                    costs[at], cuts[at] = (unknown, count + 1), (length, senses)
        return cuts

    def _phrases_at(self, units: list[str], at: int) -> Iterator[tuple[int, _Senses]]:
        for end in range(at + 1, len(units) + 1):
            if (phrase := tuple(units[at:end])) in self._phrases:
                yield end - at, self._phrases[phrase]
            if phrase not in self._openings:
                return

    @cached_property
    def _dash(self) -> _Senses | None:
        """A hyphen never parts a phrase, but between two it can have a sense of its own."""
        return self._phrases.get(())

    @cached_property
    def _vocabulary(self) -> frozenset[str]:
        return frozenset(unit for units in self._phrases for unit in units)

    @cached_property
    def _spellings(self) -> Spellings:
        return Spellings(filter(str.isalpha, self._vocabulary))

    @cached_property
    def _slips(self) -> dict[str, frozenset[str]]:
        index: dict[str, frozenset[str]] = {}
        for units, (roles, meanings, _) in self._phrases.items():
            if meanings and (spelling := "".join(units)).isalpha() and not roles & IGNORABLE:
                for key in _slip_keys(spelling):
                    # Most keys have one phrase, and need no set of their own.
                    index[key] = index[key] | meanings if key in index else meanings
        return index


def normalised(text: str) -> str:
    """Undo what keyboards do to width, apostrophes and dashes. Capitals are kept."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)
        text = "".join(char for char in text if unicodedata.category(char) != "Cf")
        text = _LONG_VOWEL_AS_HYPHEN.sub("-", text)
    return " ".join(text.split())


def entries_in(package: str, language: str) -> Iterator[tuple[str, str]]:
    """Read `lexicons/LANGUAGE.toml`: each key is senses, and its value phrases, between commas.

    `{a|b|}` in a phrase stands for "a", "b" or nothing. A kind with no value, such as `cell:`,
    takes each phrase for its value. A missing file has no entries.
    """
    source = files(package) / "lexicons" / f"{language}.toml"
    table = tomllib.loads(source.read_text("utf-8")) if source.is_file() else {}
    for senses, phrases in table.items():
        for phrase in phrases if isinstance(phrases, list) else phrases.split(","):
            if phrase.strip():
                for each, sense in product(_spelt_out(phrase.strip("\n")), senses.split()):
                    yield each, sense + each.strip() if sense.endswith(":") else sense


def _spelt_out(phrase: str) -> list[str]:
    if "{" not in phrase:
        return [phrase]
    choices = (piece.split("|") for piece in _ALTERNATIVES.split(phrase))
    return [each for each in map("".join, product(*choices)) if each.strip()]


def with_english(language: str) -> tuple[str, ...]:
    """Every lexicon has the English one in it, since people mix the two."""
    return tuple(dict.fromkeys((ENGLISH, language)))


@cache
def pick_lexicon(language: str) -> Lexicon:
    return Lexicon((entry for entry in _shared(language) if entry[1].startswith(PICK)), language)


@cache
def common_lexicon(language: str) -> Lexicon:
    """The words that are the same in every game."""
    entries = (entry for entry in _shared(language) if not entry[1].startswith(PICK))
    return Lexicon(entries, language)


def _shared(language: str) -> Iterator[tuple[str, str]]:
    for each in with_english(language):
        yield from entries_in(__name__.rpartition(".")[0], each)


def _units(phrase: str) -> tuple[str, ...]:
    found = _UNIT.findall(phrase if phrase == " - " else normalised(phrase))
    return tuple(sys.intern(_folded(unit)) for unit in found if unit != "-")


def _folded(unit: str) -> str:
    return " - " if unit[0] == " " else "..." if unit.startswith("..") else unit.casefold()


@cache  # Thousands of phrases have the same senses, and share them.
def _sorted_out(senses: frozenset[str]) -> _Senses:
    hints = frozenset(each for each in senses if each.startswith("hint:"))
    return frozenset(senses & _ROLES), frozenset(senses - _ROLES - hints), hints


def _is_plain_slip(typed: str, word: str) -> bool:
    """In a short word, only two letters that have changed places, or one that is doubled."""
    same_letters = set(typed) == set(word) and len(word) == _SHORTEST_MENDED - 1
    return len(word) >= _SHORTEST_MENDED or same_letters


def _slip_keys(word: str) -> set[str]:
    """Two words share a key if a letter is missing, added, wrong or out of place."""
    keys = {word, word[:1] + "/" + "".join(sorted(word))}
    if len(word) >= _SHORTEST_SLIP:
        keys |= {word[:at] + word[at + 1 :] for at in range(1, len(word))}
    return keys if len(word) > 2 else set()
