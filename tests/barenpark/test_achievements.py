import pytest

from tests.barenpark.tables import EAST, SQUARE, build, legal, play, start
from turnpost.domain.barenpark import RULESET
from turnpost.domain.barenpark.achievements import KINDS
from turnpost.domain.barenpark.grid import shape_of

ROW = (EAST, (2, 0), (3, 0))
HOUSES = ["A1 A2 A3 A6", "A5 A9 A13 A14", "A4 A8 B1 B5"]
RIVERS = ["A1 A5 A6", "A7 A8 A12"]
STREETS = ["A1 A2 A3", "A4 B1 B2"]


def game_with(kind):
    return start(achievements=[kind, *[other for other in KINDS if other != kind][:2]])


def finish_turn(state, cells):
    """Hand the player the tile for `cells`, place it, and use its icons."""
    tile = state.box.by_shape[shape_of(state.park.land.plan.mask(cells.split()))]
    park = state.park._replace(hand=build(hand=[tile.name]).park.hand)
    parks = tuple(park if seat == state.seat else old for seat, old in enumerate(state.parks))
    state = play(state._replace(parks=parks), f"place {cells}")
    while state.icons:
        state = play(state, legal(state)[0])
    return state


def earned(state, seat=0):
    return RULESET.view(state, seat)["parks"][seat]["achievements"]


@pytest.mark.parametrize(
    ("kind", "sites", "tiles", "points"),
    [
        ("gobi", ROW, ["A1 A2 A5 A6", "C1 C2 C5 C6 C9", "A3 A4 A7 A8"], 8),
        ("gobi", ROW, ["A1 A2 A5 A6", "C1 C2 C3 C6", "A3 A4 A7 A8"], None),
        ("houses", ROW, [*HOUSES, "B2 B6 B7 B11"], 8),
        ("houses", ROW, [*HOUSES, "B2 B3 B6 B7"], None),
        ("greens", ROW, ["A1", "A2", "A3", "B1", "B2", "A4"], 9),
        ("greens", ROW, ["A1", "A2", "A3", "B1", "B6", "A4"], None),
        ("enclosures", ROW, ["A1 A2 A5 A6 A9", "B1 B2 B5 B6 B9", "A3 A4 A7 A8 A12"], 9),
        ("enclosures", ROW, ["A1 A2 A5 A6 A9", "C1 C2 C5 C6 C9", "A3 A4 A7 A8 A12"], None),
        ("food-street", ROW, ["A5 A6 A7", "B7 B8 C5", "A8 B5 B6"], 9),
        ("food-street", ROW, [*STREETS, "B6 B7 B8"], None),
        ("food-street", ROW, ["A1 A5 A9", "B3 B7 B11", "A3", "A4 A8 A12"], None),
        ("food-street", [(0, -1), (0, -2)], ["A5 A9 A13", "A1 B9 B13", "B1 B5 C13"], 9),
        ("river", SQUARE, [*RIVERS, "C9 C10 C13"], 10),
        # The third river has an end at C13, where the first one points, but it points elsewhere.
        ("river", SQUARE, [*RIVERS, "C10 C13 C14"], None),
        ("river", SQUARE, [*RIVERS, "C9 C13 C14"], None),
    ],
)
def test_an_achievement_is_earned_by_just_what_it_asks(kind, sites, tiles, points):
    state = build(game_with(kind), sites=sites, tiles=tiles[:-1])
    assert earned(finish_turn(state, tiles[-1])).get(kind) == points


@pytest.mark.parametrize(("free", "points"), [("A4 B1 A11 B4", 10), ("A4 B1 A11 B4 B9", None)])
def test_twin_statues_are_two_in_one_turn(free, points):
    state = build(game_with("statues"), sites=[EAST], free=free)
    assert earned(finish_turn(state, "A4 B1")).get("statues") == points


def test_each_player_takes_a_kind_once_and_the_next_gets_less():
    state = game_with("greens")
    for seat in (0, 1):
        state = build(state, seat=seat, tiles=["A1", "A2", "A3", "A4", "A5"])
    for cells in ("A6", "A6", "A7"):
        state = finish_turn(state, cells)
    assert (earned(state, 0), earned(state, 1)) == ({"greens": 9}, {"greens": 6})
    assert RULESET.view(state, 0)["achievements"]["greens"] == [3]


@pytest.mark.parametrize(("option", "count"), [(False, 0), ([], 0), (True, 3)])
def test_achievements_are_off_or_three_at_random(option, count):
    assert len(RULESET.view(start(achievements=option), 0)["achievements"]) == count
