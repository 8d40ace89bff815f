"""R&D: claims, garages and upgrades."""

import pytest

from tests.kanban_ev.tables import ANN, midgame
from turnpost.domain.kanban_ev.state import Gains

TILES = "shift book speech voucher"


def claiming(**options):
    table = midgame(**options).track("city suv truck sports")
    table.give(ANN, desk="city-plain suv-body truck-plain sports-plain", banked_shifts=4)
    return table.give(ANN, tiles=None if options.get("delayed_tuning") else TILES).work("rnd top")


def test_k56_a_claim_needs_the_car_a_design_of_its_model_and_an_empty_garage():
    table = claiming().give(ANN, desk="suv-body concept-plain")
    assert table.moves("claim") == ["claim 2 suv-body"]
    for text in ("claim 1", "claim 1 suv-body", "claim concept", "claim 5", "claim 2 suv-plain"):
        table.refuses(text, "K56")
    table.give(ANN, cars="city city city city").refuses("claim 2 suv-body", "K56")


@pytest.mark.parametrize(
    ("reading", "costs"), [("summary", [1, 2, 3, 4]), ("community", [1, 2, 2, 3])]
)
def test_k57_a_claim_costs_shifts_by_position(reading, costs):
    paid = [claiming(reading=reading).play(f"claim {n}").state.turn.worked for n in (1, 2, 3, 4)]
    assert paid == costs
    claiming(reading=reading).give(ANN, banked_shifts=0).refuses("claim 4", "K57")


def test_k58_cars_keep_their_positions_until_the_turn_ends():
    table = claiming().play("claim 1 garage 1")
    assert table.view()["test_track"] == [None, "suv", "truck", "sports"]
    table.refuses("claim 1", "K56")
    table.refuses("claim sports", "K31")


def test_k59_parking_pays_the_tile_of_any_empty_unlocked_garage():
    table = claiming().give(ANN, cars="- suv").play("claim 1")
    assert table.moves() == ["park 1", "park 3", "park 4"]
    table.refuses("park 2", "K56")
    table.refuses("park 5", "K69")
    table.refuses("park 4 book", "K59")
    assert table.play("park 4")[ANN].pending == Gains(vouchers=2)
    assert table[ANN].garages[3] == ("voucher", "city", True)
    table.train(ANN, assembly=3).play("claim 2 garage 5")
    assert table[ANN].pending == Gains(1, 1, 3, 1)


@pytest.mark.parametrize(
    ("pace", "called", "left"), [(1, False, 1), (2, True, 4), (3, True, 3), (4, False, 2)]
)
def test_k60_the_pace_car_calls_a_meeting_on_reaching_or_passing_a_stripe(pace, called, left):
    table = claiming().set("calendar", pace=pace).play("claim 1 garage 1; claim 2 garage 2")
    assert table.view()["pace"] == pace
    view = table.play("end").view()
    assert (view["meeting_called"], view["to_meeting"]) == (called, left)


def test_k60_a_meeting_once_called_stays_called_and_is_called_once():
    table = claiming().set("calendar", meeting_called=True).play("claim 1 garage 1; end")
    assert (table.view()["meeting_called"], table.noted("meeting_called")) == (True, [])


def test_k61_an_upgrade_needs_a_design_that_shows_a_part_and_that_part():
    table = midgame().give(ANN, desk="city-plain city-body suv-motor", parts="motor", vouchers=0)
    table.work("rnd top").refuses("upgrade city-plain 1", "K61")
    table.refuses("upgrade city-body 1", "K61")
    table.refuses("upgrade city-motor 1", "K61")
    ann = table.play("upgrade suv-motor 3")[ANN]
    assert (ann.pp, ann.parts, ann.upgraded, len(ann.desk)) == (17, (), ("suv-motor",), 2)


@pytest.mark.parametrize(
    ("model", "rewards"),
    [
        ("city", "S S S 4 3 B"),
        ("suv", "S S 0 3 2 B"),
        ("truck", "S S 0 2 0 B"),
        ("sports", "S 0 0 1 0 B"),
        ("concept", "S 0 0 0 0 B"),
    ],
)
def test_k62_each_upgrade_space_pays_its_reward_once(model, rewards):
    for space, reward in enumerate(rewards.split(), 1):
        table = midgame().give(ANN, desk=f"{model}-body {model}-motor", vouchers=2).work("rnd top")
        ann = table.play(f"upgrade {model}-body {space}")[ANN]
        assert ann.pp == 17 + (int(reward) if reward.isdigit() else 0)
        assert ann.pending == Gains(banked_shifts=reward == "S", books=reward == "B")
        table.refuses(f"upgrade {model}-motor {space}", "K62")


def test_spaces_that_pay_the_same_are_listed_once():
    table = midgame().give(ANN, desk="concept-body", parts="body").work("rnd top")
    assert table.moves("upgrade") == [f"upgrade concept-body {space}" for space in (1, 2, 6)]


def upgrading(step):
    table = midgame().value(body=step).train(ANN, rnd=3)
    return table.give(ANN, desk="concept-body suv-motor", parts="body motor").work("rnd top")


@pytest.mark.parametrize(
    ("step", "single", "double"), [(0, 2, 3), (1, 3, 4), (2, 4, 5), (3, 5, 6), (4, 6, 6), (5, 6, 6)]
)
def test_k63_k64_a_part_rises_one_step_or_two_up_to_six(step, single, double):
    assert upgrading(step).play("upgrade body 2").view()["parts"]["body"]["value"] == single
    table = upgrading(step).play("upgrade body 2 double")
    assert (table.view()["parts"]["body"]["value"], table[ANN].pp) == (double, 17 + double)


def test_k64_the_double_upgrade_needs_certification_and_comes_once():
    upgrading(0).train(ANN, rnd=2).refuses("upgrade concept-body 2 double", "K64")
    upgrading(0).play("upgrade body 2 double").refuses("upgrade suv-motor 2 double", "K64")


def test_k65_a_car_tests_the_designs_upgraded_before_it():
    table = claiming().upgrade(ANN, "city-body city-motor suv-motor").play("claim 1 garage 1")
    assert table.noted("designs_tested") == [{"seat": ANN, "designs": ["city-body", "city-motor"]}]
    assert table[ANN].tested == ["city-body", "city-motor"]


def test_k100_the_planner_fills_garages_in_order():
    table = claiming(planner=True).give(ANN, cars="suv").play("claim 1")
    table.refuses("park 3", "K100")
    assert table.forced() == "park 2"


def test_k101_delayed_tuning_lays_a_chosen_tile_that_pays_in_a_later_turn():
    table = claiming(delayed_tuning=True).play("claim 1")
    assert len(table.moves()) == 16
    table.play("park 2 books").refuses("flip 2", "K101")
    assert table[ANN].pending == Gains()
    table.play("claim 2").refuses("park 1 book", "K101")
    table.play("park 1 speech; end").work("design top").play("flip 2").refuses("flip 2", "K101")
    assert (table[ANN].pending, table.state.turn.worked) == (Gains(books=2), 0)


def test_k101_garage_five_pays_at_once_with_delayed_tuning():
    table = claiming(delayed_tuning=True).train(ANN, assembly=3).play("claim 1 garage 5")
    assert table[ANN].pending == Gains(1, 1, 1, 1)
