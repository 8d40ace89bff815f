import pytest

from turnpost.service.club.leagues.standings import LEFT, points_at, standings


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ([1, 2, 3, 4], [7, 5, 3, 1]),
        ([3, 1, 2], [1, 7, 4]),
        ([2, 1], [1, 7]),
        ([1, 1, 3], [5.5, 5.5, 1]),
        ([1, 1, 1, 1], [4, 4, 4, 4]),
        ([LEFT, 1, 2, LEFT], [0, 7, 5, 0]),
        ([LEFT, LEFT], [0, 0]),
        ([1], [4]),
    ],
)
def test_points(places, points):
    assert list(points_at(dict(enumerate(places))).values()) == points


def test_ties_go_to_wins_and_then_to_the_opponents_points():
    results = [{1: 1, 2: 2}, {3: 1, 4: 1}, {5: 1}, {1: 2, 6: 1}, {3: 1, 7: 1}, {5: 1}]
    ranked = [(each.rank, each.player, each.points) for each in standings(range(1, 8), results)]
    assert ranked == [(1, 1, 8), (2, 3, 8), (3, 5, 8), (4, 6, 7), (5, 4, 4), (5, 7, 4), (7, 2, 1)]
