"""The words of the notation, and how a line that is meant as a move is told from prose."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile

from turnpost.domain.barenpark.grid import SIDE
from turnpost.domain.barenpark.plan import DIRECTIONS
from turnpost.domain.notation import resembles

VERBS = ("place", "take", "area", "pass")
ARTICLES = frozenset({"a", "an", "the"})
BEARINGS = {name: name for name in DIRECTIONS} | {
    "up": "north",
    "right": "east",
    "down": "south",
    "left": "west",
}
CELL = re.compile(r"[a-z][0-9]+")
REAL_CELL = re.compile(r"[a-d](?:[1-9]|1[0-6])")

_ROW = re.compile(r".1 .2 .3 .4|.5 .6 .7 .8|.9 .10 .11 .12|.13 .14 .15 .16")
_PUNCTUATION = "!?.:()'\""
_KINDS = ("green", "house", "enclosure", "tile", "statue")
_SAYINGS = (
    *("care", "that", "this", "it", "note", "notes", "heart", "cover", "two", "five", "turns"),
    *("time", "aim", "charge", "over", "off", "on", "by", "out", "away"),
)
"""What follows "take" or "pass" in a line of prose that has no third word."""


def words_of(text: str) -> list[str]:
    return text.replace(",", " ").replace("-", " ").split()


def looks_like_move(text: str, tiles: Iterable[str]) -> bool:
    """A verb is not enough, as in "take care": what follows must be able to make a move of it."""
    words = [word for raw in words_of(text) if (word := raw.strip(_PUNCTUATION))]
    if lists_cells(words):
        return True
    if len(words) <= 1:
        return any(word in VERBS for word in words)
    first, *rest = words
    if first in ("take", "pass") and len(rest) == 1:
        return rest[0] not in _SAYINGS
    return any(_could_follow(verb, rest, tiles) for verb in VERBS if _is_slip(first, verb))


def lists_cells(words: Sequence[str]) -> bool:
    """Whether a line is a placement but for its verb: "A1 A2", "river A1 A2 A5", "put A1 A2"."""
    cells = list(takewhile(REAL_CELL.fullmatch, reversed(words)))
    lead = words[: len(words) - len(cells)]
    if lead:
        return len(cells) >= 2 and len(lead) <= 2 and all(word.isalpha() for word in lead)
    # A reply may quote the board without marking it. No tile has the shape of whole rows.
    return bool(cells) and not (len(cells) % SIDE == 0 and _ROW.match(" ".join(words)))


def _is_slip(word: str, verb: str) -> bool:
    """Whether `word` is `verb`, perhaps with letters swapped, dropped or added."""
    return word != "are" and (sorted(word) == sorted(verb) or resembles(word, [verb]))


def _could_follow(verb: str, rest: list[str], tiles: Iterable[str]) -> bool:
    if verb == "area":
        return any(word[0].isdigit() or resembles(word, BEARINGS) for word in rest[:2])
    if verb == "place" and any(CELL.match(word) or word.isdigit() for word in rest[:4]):
        return True
    things = {word for tile in tiles for word in (tile, *words_of(tile)) if not word.isdigit()}
    nouns = [word for word in rest if word not in ARTICLES]
    # The second of just two, for "take zebra house".
    named = nouns if len(nouns) == 2 and verb == "take" else nouns[:1]
    return any(resembles(noun, [*things, *_KINDS]) for noun in named)
