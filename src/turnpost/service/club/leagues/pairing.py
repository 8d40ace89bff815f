"""Who plays whom, and in which seat, in all of a league's remaining rounds.

Rounds are planned together, since the best choice for one round can leave no good one for the
next. Each search swaps two players at a time, and stops when nothing could be more even or its
steps are spent. The same arguments give the same plan.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations
from math import exp
from random import Random
from typing import NamedTuple

# Evenness is measured by sums of squared counts. An even share of byes matters most, then one of
# short tables, and then opponents, where a pair's meeting weighs one.
_BYE, _SHORT_TABLE = 1_000, 20
_SWAPS_TRIED = 250_000
_SEAT_SWAPS_TRIED = 100_000
_WARMTH = 0.6
"""How readily a swap for the worse is made, to get out of a dead end."""


class Round(NamedTuple):
    tables: list[list[int]]
    """The players' numbers, in the order of their seats."""
    byes: list[int]

    @property
    def players(self) -> set[int]:
        return set(self.byes).union(*self.tables)


def table_sizes(players: int, size: int, fewest: int) -> list[int]:
    """Seat as many as can be at the fewest tables of `fewest` to `size`, filled evenly."""
    for seated in range(players, fewest - 1, -1):
        count = -(-seated // size)
        each, larger = divmod(seated, count)
        if each >= fewest:
            return [each + 1] * larger + [each] * (count - larger)
    return []


def plan_rounds(
    players: Sequence[int], size: int, fewest: int, count: int, played: Sequence[Round], key: str
) -> list[Round]:
    """Plan `count` rounds to follow those `played`. `key` decides whatever is left to chance."""
    chance = Random(key)
    order = chance.sample(sorted(players), len(players))
    sizes = table_sizes(len(order), size, fewest)
    rounds = [_dealt(_turned(order, number), sizes) for number in range(count)]
    _Mixer(order, size, played, rounds).mix(chance)
    _spread_seats(order, played, rounds, chance)
    return rounds


def _turned(players: list[int], turns: int) -> list[int]:
    """Order the players by the circle method, which for tables of two cannot be bettered."""
    ring = players[: len(players) - 1 + len(players) % 2]
    turns %= len(ring)
    first, *others = ring[turns:] + ring[:turns]
    facing = zip(others[: len(others) // 2], reversed(others), strict=False)
    return [*(player for pair in facing for player in pair), first, *players[len(ring) :]]


def _dealt(players: list[int], sizes: list[int]) -> Round:
    waiting = iter(players)
    return Round([[next(waiting) for _ in range(size)] for size in sizes], list(waiting))


def _least_squares(counts: Sequence[int], more: int) -> int:
    """Return the least sum of squares that the counts can have after `more` are added to them."""
    tally = Counter(counts)
    while more:
        lowest = min(tally)
        raised = min(more, tally[lowest])
        tally, more = (
            tally + Counter({lowest + 1: raised}) - Counter({lowest: raised}),
            more - raised,
        )
    return sum(count * count * times for count, times in tally.items())


class _Mixer:
    """Moves players between the tables and byes of each round, in place."""

    def __init__(
        self, players: list[int], size: int, played: Sequence[Round], rounds: list[Round]
    ) -> None:
        self.players, self.size, self.rounds = players, size, rounds
        known = set(players).union(*(each.players for each in played))
        self.met = {player: dict.fromkeys(known, 0) for player in known}
        self.byes, self.short = dict.fromkeys(known, 0), dict.fromkeys(known, 0)
        self._count(played)
        before = self._tallies()
        self._count(rounds)
        self.excess = sum(
            weight * (sum(n * n for n in now) - _least_squares(was, sum(now) - sum(was)))
            for weight, was, now in zip(
                (_BYE, _SHORT_TABLE, 1), before, self._tallies(), strict=True
            )
        )
        """How far the plan is from one in which everything is shared evenly."""

    def mix(self, chance: Random) -> None:
        best, least = self._copy(), self.excess
        for _ in range(_SWAPS_TRIED // len(self.players)):
            if not least:
                break
            self._step(chance.choice(self.rounds), chance)
            if self.excess < least:
                best, least = self._copy(), self.excess
        self.rounds[:] = best

    def _step(self, round_: Round, chance: Random) -> None:
        """Find one player's best swap, and make it unless it does too much harm."""
        groups = [*round_.tables, round_.byes] if round_.byes else round_.tables
        here = chance.choice(groups)
        player = chance.choice(here)
        staying = self._cost(player, here, player, round_)
        swaps = [
            (
                self._cost(player, there, other, round_)
                + self._cost(other, here, player, round_)
                - self._cost(other, there, other, round_)
                - staying,
                chance.random(),
                other,
                there,
            )
            for there in groups
            if there is not here
            for other in there
        ]
        if not swaps:
            return
        change, _, other, there = min(swaps)
        if change <= 0 or chance.random() < exp(-change / _WARMTH):
            for group, old, new in ((here, player, other), (there, other, player)):
                self._count_one(old, group, round_, -1)
                group[group.index(old)] = new
                self._count_one(new, group, round_, 1)
            self.excess += change

    def _cost(self, player: int, group: list[int], instead_of: int, round_: Round) -> int:
        """Return what a player adds to the squares by having somebody's place, or their own."""
        rise = -1 if player == instead_of else 1
        if group is round_.byes:
            return _BYE * (2 * self.byes[player] + rise)
        met = self.met[player]
        cost = 2 * (sum(map(met.__getitem__, group)) - met[instead_of]) + rise * (len(group) - 1)
        if len(group) < self.size:
            cost += _SHORT_TABLE * (2 * self.short[player] + rise)
        return cost

    def _count_one(self, player: int, group: list[int], round_: Round, by: int) -> None:
        if group is round_.byes:
            self.byes[player] += by
            return
        self.short[player] += by * (len(group) < self.size)
        for other in group:
            if other != player:
                self.met[player][other] += by
                self.met[other][player] += by

    def _count(self, rounds: Sequence[Round]) -> None:
        for tables, byes in rounds:
            for player in byes:
                self.byes[player] += 1
            for table in tables:
                for player in table:
                    self.short[player] += len(table) < self.size
                for player, other in permutations(table, 2):
                    self.met[player][other] += 1

    def _tallies(self) -> list[list[int]]:
        players = self.players
        pairs = [self.met[one][other] for one in players for other in players if one < other]
        return [[self.byes[p] for p in players], [self.short[p] for p in players], pairs]

    def _copy(self) -> list[Round]:
        return [Round([*map(list, tables)], list(byes)) for tables, byes in self.rounds]


def _spread_seats(
    players: list[int], played: Sequence[Round], rounds: list[Round], chance: Random
) -> None:
    """Reorder each table in place, so that everybody has each seat about as often."""
    tables = [table for each in rounds for table in each.tables]
    earlier = [table for each in played for table in each.tables]
    had = Counter(place for table in earlier for place in enumerate(table))
    has = had + Counter(place for table in tables for place in enumerate(table))
    excess = sum(
        sum(has[seat, player] ** 2 for player in players)
        - _least_squares([had[seat, p] for p in players], sum(len(t) > seat for t in tables))
        for seat in range(max(map(len, tables)))
    )
    for _ in range(_SEAT_SWAPS_TRIED):
        if not excess:
            return
        table = chance.choice(tables)
        one, two = chance.randrange(len(table)), chance.randrange(len(table))
        old, new = ((one, table[one]), (two, table[two])), ((one, table[two]), (two, table[one]))
        change = 2 * (has[new[0]] + has[new[1]] - has[old[0]] - has[old[1]] + 2)
        if change <= 0:
            has.subtract(old)
            has.update(new)
            table[one], table[two] = table[two], table[one]
            excess += change
