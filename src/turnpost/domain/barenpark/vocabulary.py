"""The words of the notation, and how a line that is meant as a move is told from prose."""

import re
from collections.abc import Iterable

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

_PUNCTUATION = "!?.:()'\""
_KINDS = ("green", "house", "enclosure", "tile", "statue")


def words_of(text: str) -> list[str]:
    return text.replace(",", " ").replace("-", " ").split()


def looks_like_move(text: str, tiles: Iterable[str]) -> bool:
    """A verb is not enough, as in "take care": the next word must belong to the game too."""
    words = [word for raw in words_of(text) if (word := raw.strip(_PUNCTUATION))]
    if len(words) <= 1:
        return any(word in VERBS for word in words)
    first, *rest = words
    return any(_could_follow(verb, rest, tiles) for verb in VERBS if _is_slip(first, verb))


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
    return any(resembles(noun, [*things, *_KINDS]) for noun in nouns[:1])
