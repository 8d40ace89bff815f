import json
from collections import Counter

import pytest

from tests.kanban_ev.playouts import check_things, steps
from tests.kanban_ev.tables import ANN, BOB, COMPONENTS, CY, Table, heap
from turnpost.domain.canonical import canonical_json
from turnpost.domain.kanban_ev import RULESET
from turnpost.domain.kanban_ev.components import MODELS


def test_k4_k5_the_box_holds_40_cars_60_parts_and_35_designs():
    check_things(Table().state)


@pytest.mark.parametrize(
    ("players", "stripe", "tokens", "awards"),
    [(2, 3, [1, 1], 2), (3, 4, [2, 1], 2), (4, 5, [2, 2], 3)],
)
def test_k8_k10_k16_what_depends_on_the_number_of_players(players, stripe, tokens, awards):
    view = Table(players).view()
    assert view["to_meeting"] == stripe
    assert [goal["tokens"] for goal in view["factory_goals"]] == tokens * 3
    assert [(each["awards"], each["token"]) for each in view["tracks"].values()] == [
        (awards, True)
    ] * 5


def test_k10_each_kind_of_factory_goal_has_two_tiles_the_lower_first():
    drawn = set()
    for seed in range(20):
        goals = Table(seed=seed).state.goals.factory
        assert Counter(g.metric for g in goals) == dict.fromkeys(COMPONENTS["factory_goals"], 2)
        assert all(goals[at].at_least < goals[at + 1].at_least for at in (0, 2, 4))
        drawn |= {goal.at_least for goal in goals}
    assert drawn == {2, 3, 4, 5}


def test_k9_k11_to_k15_the_factory_at_the_start():
    table = Table()
    view, last_order = table.view(), table.state.orders.cards[-1]
    assert len(set(view["recycling"])) == 3
    assert (view["test_track"], view["week"], view["cycle"], view["pace"]) == ([], 0, 0, 0)
    assert view["sandra"]["station"]["place"] == "desk"
    assert {part["value"] for part in view["parts"].values()} == {0}
    assert [len(row) for row in view["display"]] == [4, 4]
    assert [(s["size"], bool(s["top"])) for s in view["stacks"].values()] == [(9, True)] * 3
    plates = {"A1": "concept", "A2": "suv", "A3": "city", "A4": "truck", "A5": "sports"}
    assert dict(table.state.line.conveyor) == plates | {model: model for model in MODELS}
    assert [model["supply"] for model in view["models"].values()] == [6] * 5
    tokens = {"city": 3, "suv": 3, "truck": 2, "sports": 1, "concept": 1}
    assert [tile["tokens"] == tokens[tile["model"]] for tile in view["demand"]] == [True, True]
    symbols = [part for row in COMPONENTS["orders"][last_order] for part in row]
    assert list(table.state.stock.warehouses) == sorted(symbols)
    assert len(view["goals"]) == 4
    assert view["piles"] == {"goals": 32 - 4 - 9, "orders": 12 - 6, "demand": 3}


def test_k7_k17_k19_a_player_at_the_start():
    player = Table().view()["players"][BOB]
    expected = {"pp": 15, "banked_shifts": 0, "books": 0, "vouchers": 1, "slotted": 1, "reserve": 4}
    assert player.items() >= (expected | {"goals": 3, "orders": 2}).items()
    assert player["room"] == {"desk": 4, "storage": 5, "slots": 4, "garages": 4}
    assert set(player["levels"].values()) == {0}


@pytest.mark.parametrize(
    ("expert_tuning", "four", "fifth"),
    [
        (
            False,
            [{"speech": 1}, {"banked_shifts": 2}, {"books": 2}, {"vouchers": 2}],
            {"banked_shifts": 1, "books": 1, "vouchers": 1, "speech": 1},
        ),
        (True, [{}, {"banked_shifts": 1}, {"books": 1}, {"vouchers": 1}], {"speech": 1}),
    ],
)
def test_k18_k99_garage_tiles_are_dealt_separately_to_each_player(expert_tuning, four, fifth):
    players = Table(4, expert_tuning=expert_tuning).view()["players"]
    rows = [[garage["reward"] for garage in player["garages"]] for player in players]
    for row in rows:
        assert sorted(row[:4], key=str) == sorted(four, key=str)
        assert row[4] == fifth
    assert len(set(map(str, rows))) > 1


def test_k20_spaces_are_taken_in_random_order_and_only_once():
    assert {Table(seed=seed).seat for seed in range(12)} == {ANN, BOB, CY}
    table = Table().play("certify 2")
    assert table.moves() == ["certify 1", "certify 3", "certify 4"]
    table.refuses("certify 2", "K20")


def oriented(**options):
    table = Table(2, **options).resume("certifying", ANN, BOB).play("certify 3; certify 4")
    return table.set("stock", warehouses="motor motor body")


def test_k21_orientation_gives_one_part_and_one_design_without_a_column_reward():
    table = oriented()
    rightmost, top = table.view()["display"][0][3], table.view()["stacks"]["central"]["top"]
    table.refuses("collect motor 2", "K21")
    table.refuses("collect battery", "K21")
    table.play(f"take {rightmost}").refuses(f"take {top}", "K21")
    table.play("collect motor; collect body").refuses("collect motor", "K21")
    table.play(f"take {top}")
    assert (table[BOB].desk, table[BOB].parts) == ((rightmost,), ("motor",))
    assert (table[BOB].books, table[BOB].pending.books, table[ANN].desk) == (0, 0, (top,))


def pick(table):
    return table.play(f"collect motor; {table.moves('take')[0]}")


def test_k22_only_the_display_is_refilled_and_only_after_the_last_player():
    table = pick(oriented())
    assert table.state.office.display.count("") == 1
    assert all(pick(table).state.office.display)
    assert table.state.stock.warehouses == heap("body")


def test_k100_the_planner_arranges_tiles_in_certification_order_before_day_one():
    table = pick(pick(oriented(planner=True)))
    assert (table.seat, len(table.moves())) == (BOB, 24)
    table.refuses("arrange book book shift speech", "K100")
    table.play("arrange vouchers books speech shifts; arrange speech shift book")
    assert [g.tile for g in table[BOB].garages] == ["voucher", "book", "speech", "shift", "fifth"]
    assert [g.tile for g in table[ANN].garages] == ["speech", "shift", "book", "voucher", "fifth"]
    assert RULESET.stage(table.state) == "Day 1, workstations"


@pytest.mark.parametrize("options", [{}, {"planner": True, "delayed_tuning": True}])
def test_k101_nothing_is_arranged_without_the_planner_or_with_delayed_tuning(options):
    assert pick(pick(oriented(**options))).state.decision == "go"


def test_a_game_is_the_same_from_the_components_as_a_log_pins_them():
    pinned = json.loads(canonical_json(COMPONENTS))
    games = [steps(Table(components=box), [0, 1]) for box in (COMPONENTS, pinned)]
    for ours, theirs in zip(*games, strict=True):
        assert (ours.legal, ours.after, ours.notes) == (theirs.legal, theirs.after, theirs.notes)


def test_a_corrected_component_changes_only_the_games_that_start_with_it():
    corrected = json.loads(canonical_json(COMPONENTS))
    corrected["upgrading"]["part_values"] = [2, 3, 4, 5, 6]
    old, new = Table(), Table(components=corrected)
    assert [table.view()["parts"]["motor"]["next_value"] for table in (old, new)] == [2, 3]


def test_states_are_values():
    assert len({Table().state, Table().state, Table(seed=1).state}) == 2
