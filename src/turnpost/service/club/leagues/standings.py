"""A league's points and tie-breaks, from the places that its players took."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

FOR_FIRST, FOR_LAST, FOR_A_BYE = 7, 1, 4
LEFT = 0
"""Stands for the place of a player who did not stay to the end of their game."""

Result = dict[int, int]
"""The place of each player at one table, by their number. A table of one is a bye."""


class Standing(NamedTuple):
    rank: int
    player: int
    points: Fraction
    games: int
    wins: int
    opposition: Fraction
    """The average points of the opponents met, each counted as often as they were met."""


def points_at(result: Result) -> dict[int, Fraction]:
    """Give points for each opponent beaten, and half as many for each that was tied with."""
    if len(result) == 1:
        return dict.fromkeys(result, Fraction(FOR_A_BYE))
    step = Fraction(FOR_FIRST - FOR_LAST, len(result) - 1)
    points = {}
    for player, place in result.items():
        tied = sum(other == place for other in result.values()) - 1
        earned = FOR_LAST + step * (_beaten(place, result) + Fraction(tied, 2))
        points[player] = Fraction(0) if place == LEFT else earned
    return points


def standings(players: Iterable[int], results: Sequence[Result]) -> list[Standing]:
    """Rank by points, then wins, then opposition. Those who are still level share a rank."""
    points = dict.fromkeys(players, Fraction(0))
    games, wins = dict.fromkeys(points, 0), dict.fromkeys(points, 0)
    opponents: dict[int, list[int]] = defaultdict(list)
    for result in results:
        for player, earned in points_at(result).items():
            points[player] += earned
            if others := result.keys() - {player}:
                games[player] += 1
                wins[player] += earned == FOR_FIRST
                opponents[player] += others
    merit = {
        player: (total, wins[player], _mean([points[other] for other in opponents[player]]))
        for player, total in points.items()
    }
    ranked: list[Standing] = []
    for player in sorted(merit, key=merit.__getitem__, reverse=True):
        level = ranked and merit[ranked[-1].player] == merit[player]
        rank = ranked[-1].rank if level else len(ranked) + 1
        total, won, opposition = merit[player]
        ranked.append(Standing(rank, player, total, games[player], won, opposition))
    return ranked


def _beaten(place: int, result: Result) -> int:
    return sum(other == LEFT or other > place for other in result.values())


def _mean(values: Sequence[Fraction]) -> Fraction:
    return sum(values, Fraction(0)) / max(1, len(values))
