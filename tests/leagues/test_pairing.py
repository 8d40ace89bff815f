"""Plans of rounds, against the best that counting allows."""

from collections import Counter
from itertools import combinations, combinations_with_replacement

import pytest

from turnpost.service.club.leagues.pairing import plan_rounds, table_sizes


def spread(things, among):
    """The difference between the most and the least that any of `among` comes up."""
    counts = Counter(things)
    return max(counts[each] for each in among) - min(counts[each] for each in among)


def spreads(rounds, players, size):
    tables = [table for each in rounds for table in each.tables]
    pairs = [pair for table in tables for pair in combinations(sorted(table), 2)]
    return {
        "opponents": spread(pairs, list(combinations(players, 2))),
        "byes": spread((player for each in rounds for player in each.byes), players),
        "short": spread((p for table in tables if len(table) < size for p in table), players),
        "seats": max(
            spread((t[seat] for t in tables if t[seat:]), players) for seat in range(size)
        ),
    }


@pytest.mark.parametrize(
    ("players", "size", "fewest", "sizes"),
    [
        (30, 4, 2, [4, 4, 4, 4, 4, 4, 3, 3]),
        (5, 4, 2, [3, 2]),
        (5, 4, 3, [4]),
        (7, 2, 2, [2, 2, 2]),
        (2, 4, 2, [2]),
        (1, 4, 2, []),
    ],
)
def test_tables_are_few_and_even(players, size, fewest, sizes):
    assert table_sizes(players, size, fewest) == sizes


@pytest.mark.parametrize(
    ("count", "size", "rounds"),
    [(30, 4, 5), (16, 4, 4), (9, 3, 4), (20, 3, 5), (7, 2, 7), (12, 2, 11), (6, 2, 12), (3, 4, 3)],
)
def test_nothing_could_be_shared_more_evenly(count, size, rounds):
    players = list(range(10, 10 + count))
    plan = plan_rounds(players, size, 2, rounds, [], "key")
    assert len(plan) == rounds
    for tables, byes in plan:
        assert sorted([*byes, *(player for table in tables for player in table)]) == players
    assert max(spreads(plan, players, size).values()) <= 1


def unevenness(rounds, size):
    """The sums of squares of each player's short tables, and of each pair's meetings."""
    tables = [sorted(table) for tables in rounds for table in tables]
    short = Counter(player for table in tables if len(table) < size for player in table)
    met = Counter(pair for table in tables for pair in combinations(table, 2))
    return [sum(times * times for times in counts.values()) for counts in (short, met)]


@pytest.mark.parametrize(("count", "size", "rounds"), [(5, 3, 5), (6, 3, 4), (7, 4, 3), (8, 4, 3)])
def test_where_no_plan_is_even_none_is_better(count, size, rounds):
    everybody = set(range(count))
    ways = [(table, everybody - {*table}) for table in combinations(everybody, size)]
    # The players are alike, so any first round will do.
    plans = ((ways[0], *rest) for rest in combinations_with_replacement(ways, rounds - 1))
    planned = [each.tables for each in plan_rounds(range(count), size, 2, rounds, [], "key")]
    assert unevenness(planned, size) == min(unevenness(plan, size) for plan in plans)


@pytest.mark.parametrize("size", [2, 4])
def test_a_new_plan_takes_the_rounds_that_were_played_into_account(size):
    played = plan_rounds(range(30), size, 2, 5, [], "key")[:2]
    staying = list(range(3, 30))
    rounds = [*played, *plan_rounds(staying, size, 2, 3, played, "key")]
    found = spreads(rounds, staying, size)
    assert max(found["opponents"], found["byes"], found["short"]) == 1


def test_only_the_key_decides_the_draw():
    def plan(key, players):
        return plan_rounds(players, 4, 2, 2, [], key)

    assert plan("a", range(24)) == plan("a", range(23, -1, -1)) != plan("b", range(24))
