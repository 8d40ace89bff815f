import json

import pytest

from tests.barenpark.tables import (
    COMPONENTS,
    EAST,
    NORTH,
    NORTH_EAST,
    SEED,
    SQUARE,
    build,
    legal,
    play,
    refusal,
    start,
    step,
    without,
)
from turnpost.domain.barenpark import RULESET
from turnpost.domain.canonical import canonical_json
from turnpost.domain.chance import Chance

GREENS = ["toilet", "playground", "food-street", "river"]


def view(state):
    return RULESET.view(state, 0)


@pytest.mark.parametrize(
    ("players", "greens", "houses", "statues"),
    [(2, [9, 9, 8, 8], 3, 8), (3, [9, 9, 11, 12], 5, 12), (4, [9, 8, 15, 16], 7, 16)],
)
def test_the_supply_suits_the_players_and_gives_the_starting_tiles(
    players, greens, houses, statues
):
    seen = view(start(players))
    assert [len(seen["supply"][name]) for name in GREENS] == greens
    assert (len(seen["supply"]["koala-house"]), len(seen["statues"])) == (houses, statues)
    assert [pile["count"] for pile in seen["area_piles"]] == [6, 6]
    assert len({park["areas"][0]["id"] for park in seen["parks"]}) == players


def test_the_order_of_keys_in_the_component_file_changes_nothing():
    options = {"achievements": True, "pit_variant": False}
    logged = json.loads(canonical_json(COMPONENTS))
    assert RULESET.set_up(logged, options, 3, Chance(SEED))[0] == start(3, achievements=True)


def test_a_game_follows_its_own_components():
    changed = COMPONENTS | {"house_points": {"2": [9, 1]}}
    state, _ = RULESET.set_up(changed, {"achievements": [], "pit_variant": False}, 2, Chance(SEED))
    assert view(state)["supply"]["gobi-house"] == [9, 1]


def test_the_first_tile_goes_anywhere_but_on_the_pit():
    assert legal(build(hand=["toilet"])) == [f"place A{n}" for n in range(1, 17) if n != 11]


def test_a_later_tile_shares_an_edge_and_does_not_wrap_round():
    assert legal(build(hand=["toilet"], tiles=["A4"])) == ["place A3", "place A8"]


def test_a_tile_may_be_flipped_and_may_span_areas():
    moves = legal(build(sites=[EAST], hand=["koala-house"], tiles=["A2"]))
    assert {"place A3 A4 A7 B1", "place A3 A4 B1 B5"} <= set(moves)


def test_the_better_of_two_houses_is_placed():
    state = play(build(hand=[("gobi-house", 2), ("gobi-house", 6)]), "place A1 A2 A5 A6")
    assert RULESET.scores(state) == (6, 0)
    assert view(state)["parks"][0]["hand"] == [{"tile": "gobi-house", "points": 2}]


def test_a_player_who_cannot_place_takes_a_green_tile_and_ends_the_turn():
    state = build(hand=["polar-6"])
    assert legal(state) == [f"pass {name}" for name in GREENS]
    after = play(state, "pass river")
    assert (after.seat, [held.tile for held in after.parks[0].hand]) == (1, ["polar-6", "river"])


def test_with_no_green_tile_left_a_pass_takes_nothing_and_is_forced():
    state = without(build(), "green")
    assert str(RULESET.forced_move(state, 0)) == "pass"
    assert play(state, "pass").seat == 1


@pytest.mark.parametrize(("cell", "choices"), [("B8", 4), ("B3", 8), ("B10", 20)])
def test_a_stronger_icon_reaches_more_of_the_supply(cell, choices):
    assert len(legal(play(build(sites=[EAST], hand=["toilet"]), f"place {cell}"))) == choices


@pytest.mark.parametrize(
    ("tile", "left"),
    [
        ("river", ["cement truck", "excavator"]),
        ("koala-house", ["wheelbarrow", "excavator"]),
        ("gobi-7", ["wheelbarrow", "cement truck"]),
    ],
)
def test_a_tile_uses_the_weakest_icon_that_allows_it(tile, left):
    state = build(sites=[EAST], hand=["gobi-7"])
    state = play(state, "place B3 B6 B7 B8 B10", f"take {tile}")
    assert view(state)["icons"] == left


def test_an_icon_lapses_when_it_has_nothing_to_take():
    state, notes = step(without(build(hand=["toilet"]), "green"), "place A3")
    assert (state.seat, notes[1].key, notes[1].values["icon"]) == (1, "lapsed", "wheelbarrow")


def test_a_second_crew_lapses_with_the_fourth_area():
    state = build(sites=[(-1, 0), (-2, 0)], hand=["panda-6"])
    state = state._replace(icons="cc")
    assert play(state, "area 1 north A").seat == 1


def test_an_area_never_lies_south_of_the_entrance_but_may_lie_south_of_another():
    state = build(sites=[NORTH, NORTH_EAST])._replace(icons="c")
    sites = {move.removeprefix("area 1 ") for move in legal(state) if move.startswith("area 1")}
    assert sites == {"east A", "west A", "north B", "west B", "north C", "east C"}
    assert str(RULESET.parse(state, 0, "area 1 south C")) == "area 1 east A"


def test_a_second_crew_may_take_the_area_that_the_first_uncovered():
    state = build()._replace(icons="cc")
    expected = RULESET.view(state, 0, opened=True)["area_piles"][0]["areas"][:2]
    state = play(state, "area 1 north A", "area 1 north B")
    assert [area["id"] for area in view(state)["parks"][0]["areas"][1:]] == expected


def test_only_an_area_that_uncovers_another_reveals_anything():
    state, reveals = build(hand=["toilet"]), []
    for move in ("place A10", "area 1 north A"):
        state, _ = step(state, move, chance := Chance(SEED))
        reveals.append(len(chance.reveals))
    while len(state.supply.piles[0]) > 1:
        state = play(build(state)._replace(turn=0, icons="c"), "area 1 north A")
    step(build(state)._replace(turn=0, icons="c"), "area 1 north A", chance := Chance(SEED))
    assert [*reveals, len(chance.reveals)] == [0, 1, 0]


def test_dealing_again_changes_the_hidden_areas_and_no_view():
    state = start()
    again = RULESET.redeal(state, Chance("77" * 32))
    assert view(again) == view(state)
    assert RULESET.view(again, 0, opened=True) != RULESET.view(state, 0, opened=True)


def test_statues_come_after_the_icons_and_a_turn_may_earn_two():
    state = build(sites=[EAST], hand=["playground"], free="A16 B13 A11 B4")
    state = play(state, "place A16 B13", "take river")
    assert RULESET.scores(state) == (0, 0)
    statues = view(play(state, "take river"))["parks"][0]["statues"]
    assert statues == [{"points": 16, "cell": "A11"}, {"points": 14, "cell": "B4"}]


def test_a_tile_may_touch_a_statue_alone():
    state = build(hand=["toilet", "toilet"], sites=[EAST, (2, 0)], free="B1 B4 C1 C2 C5")
    assert "place C1" in legal(play(state, "place B1")._replace(turn=0))


def test_after_a_full_park_each_other_player_has_one_turn_and_a_second_adds_none():
    state = start(3)._replace(turn=1)
    for seat in (1, 2):
        state = build(state, seat=seat, sites=SQUARE, hand=["toilet"], free="A1 A11")
    state = play(build(state, hand=["toilet"]), "place A1", "place A1")
    assert RULESET.to_move(state) == (0,)
    assert RULESET.to_move(play(state, "place A1")) == ()


def test_a_finished_park_of_three_areas_is_not_full():
    state = play(build(sites=[EAST, NORTH], hand=["toilet"], free="A1 A11"), "place A1")
    assert view(state)["first_full"] is None


@pytest.mark.parametrize(("other_hand", "to_move"), [(["polar-6"], ()), (["river"], (1,))])
def test_the_game_ends_when_greens_are_gone_and_nobody_can_place(other_hand, to_move):
    state = build(build(hand=["toilet"]), seat=1, hand=other_hand)
    assert RULESET.to_move(play(without(state, "green"), "place A1")) == to_move


@pytest.mark.parametrize(("points", "standings"), [(6, [(0, 6), (0, 6)]), (7, [(0, 6), (0, 7)])])
def test_unplaced_points_break_a_tie_or_else_the_win_is_shared(points, standings):
    state = build(build(hand=[("polar-6", 6)]), seat=1, hand=[("polar-7", points)], free="A1")
    end = play(without(state, "green"), "pass")
    assert (RULESET.to_move(end), list(RULESET.standings(end))) == ((), standings)


def test_the_placement_that_finishes_four_areas_may_cover_a_pit_and_loses_that_statue():
    state = build(start(pit_variant=True), sites=SQUARE, hand=["river"], free="A6 A7 A11 B4")
    seen = view(play(state, "place A6 A7 A11"))
    assert seen["parks"][0]["statues"] == [{"points": 16, "cell": "B4"}]
    assert seen["first_full"] == 0


@pytest.mark.parametrize(
    ("sites", "free"), [((EAST, NORTH), "A7 A11"), (SQUARE, "A7 A11 D1")], ids=["three", "gap"]
)
def test_a_pit_stays_open_unless_the_placement_finishes_four_areas(sites, free):
    state = build(start(pit_variant=True), sites=sites, hand=["playground"], free=free)
    assert refusal(state, "place A7 A11").rule == "B16"
    assert all(move.startswith("pass") for move in legal(state))


def test_in_the_last_round_a_tile_that_fits_only_over_a_pit_must_be_placed():
    state = build(start(pit_variant=True), hand=["playground"], free="A1 A7 A11")
    state = state._replace(first_full=1)
    assert str(RULESET.forced_move(state, 0)) == "place A7 A11"
    assert refusal(state, "pass river").rule == "B6"


@pytest.mark.parametrize(("pit_variant", "to_move"), [(True, (1,)), (False, ())])
def test_a_placement_over_a_pit_keeps_a_game_without_greens_going(pit_variant, to_move):
    state = build(start(pit_variant=pit_variant))
    state = build(state, seat=1, sites=SQUARE, hand=["playground"], free="A7 A11")
    assert RULESET.to_move(play(without(state, "green"), "pass")) == to_move
