"""What a position is worth: the points scored, and a weighted sum of what the game counts in it.

All of it is in whole numbers, since a sum of floats differs between versions of Python.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from operator import mul
from typing import Any, Generic, NamedTuple, TypeVar

State = TypeVar("State")

POINT = 1000
"""Worths and weights are in thousandths of a point."""

KNOTS = (0, 4, 10, 20, 36, 60)
"""The values of `Prospects.left` at which weights are given. Between them, they are blended."""


class Prospects(NamedTuple):
    """What one seat has that may yet bring points."""

    left: int
    """How much of the game lies ahead: 60 at most, and 0 at the end."""
    features: dict[str, int]
    """Amounts, each named `theme.detail`. A review explains a move's cost by the themes."""


@dataclass(frozen=True)
class Evaluation(Generic[State]):
    """A game's estimate of how each seat stands against the others."""

    prospects: Callable[[State, int], Prospects]
    scored: Callable[[State, int], Mapping[str, int]]
    """A seat's points so far, by theme."""
    weights: Mapping[str, Sequence[int]]
    """Each feature's worth, at each of `KNOTS`."""
    doubt: Sequence[int]
    """At each of `KNOTS`, the estimated lead that makes a win e times as likely."""
    horizon: int
    """How many turns of each player a rollout plays before it trusts the estimate."""
    effort: int = 1
    """How many times the usual work a decision gets, in a game whose positions are quick to try."""
    sensible: Callable[[State, int, Any], bool] = lambda state, seat, move: True
    """Whether a legal move is worth a look. Those that are must never lead in a circle."""

    def to_come(self, state: State, seat: int) -> int:
        """Return the points that a seat can still expect, but for any that all seats can."""
        left, features = self.prospects(state, seat)
        return sum(map(mul, map(self._rows[left].__getitem__, features), features.values()))

    def by_theme(self, state: State, seat: int, *, over: bool) -> Counter[str]:
        """Return a seat's points, scored and to come."""
        themes = Counter({name: POINT * each for name, each in self.scored(state, seat).items()})
        if not over:
            left, features = self.prospects(state, seat)
            for name, amount in features.items():
                themes[name.partition(".")[0]] += self._rows[left][name] * amount
        return themes

    def doubt_in(self, state: State, seats: int) -> int:
        return _blend(self.doubt, min(self.prospects(state, seat).left for seat in range(seats)))

    @cached_property
    def _rows(self) -> list[Counter[str]]:
        """For each value of `left`, every weight. A feature that was never fitted weighs 0."""
        return [
            Counter({name: _blend(weights, left) for name, weights in self.weights.items()})
            for left in range(KNOTS[-1] + 1)
        ]


def _blend(values: Sequence[int], left: int) -> int:
    knots = pairwise(zip(KNOTS, values, strict=True))
    (low, first), (high, second) = next(pair for pair in knots if left <= pair[1][0])
    return first + (second - first) * (left - low) // (high - low)
