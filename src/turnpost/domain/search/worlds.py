"""Worlds: whole states that agree with one seat's view. The search is never given the real one."""

from typing import Any, NamedTuple

from turnpost.domain.canonical import Json
from turnpost.domain.chance import Stream, derive
from turnpost.domain.ruleset import AnyRuleset, Searchable


def can_search(rules: AnyRuleset) -> bool:
    return isinstance(rules, Searchable)


class World(NamedTuple):
    state: Any
    seed: str
    """For later shuffles and players' whims, which are thus the same whichever move is tried."""


class Worlds:
    """As many different worlds as are asked for. The same key gives the same ones."""

    def __init__(self, rules: AnyRuleset, components: Json, view: Json, seat: int, key: bytes):
        assert isinstance(rules, Searchable)
        self._imagine, self._known = rules.imagine, (components, view, seat)
        self._key, self._drawn = key.hex(), 0

    def draw(self) -> World:
        self._drawn += 1
        seed = derive(self._key, "world", self._drawn).hex()
        return World(self._imagine(*self._known, Stream(derive(seed, "deal"))), seed)
