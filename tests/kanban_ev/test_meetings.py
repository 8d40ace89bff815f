"""Meetings, what goals count, and the end of the game."""

import pytest

from tests.kanban_ev.tables import ANN, BOB, COMPONENTS, CY, adjourned, meeting, midgame
from turnpost.domain.chance import Reveal
from turnpost.domain.kanban_ev import RULESET, metrics
from turnpost.domain.pile import Pile


def test_k82_turns_go_round_in_certification_order():
    table = midgame().give(CY, marker=(1, 1)).meet()
    assert table.state.queue == (CY, ANN, BOB)
    assert table.play(f"{table.moves('play')[0]}; end").state.queue == (ANN, BOB, CY)


def test_k83_a_turn_has_at_most_one_goal_and_then_one_token():
    table = meeting()
    table.refuses("end", "K83")
    table.refuses("play P5", "K83")
    table.play("speak P1").refuses("play P2", "K83")
    table.refuses("speak P31", "K83")
    assert table.forced() == "end"


def test_k84_each_player_plays_exactly_one_goal():
    table = meeting().play("play P2; end; play P5; end")
    table.refuses("play P3", "K84")


def test_k85_k86_tokens_take_the_highest_free_multiplier_one_for_each_player():
    table = meeting().play("speak P31; end; speak P31; end")
    assert table.scores == (15 + 6, 15 + 4)
    table.refuses("speak P31", "K85")
    table.refuses("speak P9", "K85")
    table.play("speak P22; end").refuses("speak P22", "K85")
    assert (table.scores, table[ANN].banked_shifts) == ((21, 19), 3)


def test_k75_only_slotted_tokens_speak():
    meeting().give(ANN, slotted=0, generic=2).refuses("speak P1", "K75")


def test_k86_the_goal_for_slotted_tokens_leaves_out_the_one_placed():
    assert meeting().play("speak P32").scores == (15 + 3 * 2, 15)


def test_k101a_in_the_community_reading_a_token_goes_on_the_goal_just_played():
    table = meeting(reading="community").play("play P2")
    assert table.moves() == ["speak P2", "end"]
    table.refuses("speak P1", "K85")
    assert "speak P1" in table.play("end").moves()


def test_k87_a_player_who_passed_may_speak_again_until_all_pass_in_a_row():
    table = meeting().play("play P2; end; play P5; end; pass; speak P1; end; speak P1; end; pass")
    assert table.state.phase == "meeting"
    assert table.play("pass").state.phase == "proposing"


def test_pass_also_ends_a_turn_without_counting_as_a_pass():
    table = meeting().play("play P2; pass; play P5; pass; pass")
    assert (table.state.phase, table.state.meeting.passes) == ("meeting", 1)


def test_a_player_with_nothing_left_to_say_passes_without_being_asked():
    table = meeting().give(ANN, slotted=0)
    assert table.forced() is None
    assert table.play("play P2").forced() == "end"
    assert table.play("end; play P5; end").forced() == "pass"


def test_k88_kept_tokens_fill_the_empty_slots_and_the_cycle_moves_on():
    table = adjourned(meeting().give(ANN, generic=3))
    assert (table[ANN].slotted, table[ANN].reserve, table[ANN].generic) == (4, 1, 2)
    assert (table.state.calendar.cycle, table.state.calendar.meeting_called) == (1, False)


def test_k88_k104_everyone_chooses_a_goal_at_once_and_may_change_it_until_the_last():
    table = adjourned(meeting())
    assert RULESET.to_move(table.state) == (ANN, BOB)
    table.refuses("propose P3", "K88", seat=BOB)
    assert "already" in str(table.play("propose P6", BOB).refuses("propose P6", "K88", seat=BOB))
    assert (RULESET.to_move(table.state), RULESET.may_move(table.state)) == ((ANN,), (ANN, BOB))
    assert RULESET.forced_move(table.state, BOB) is None
    assert table.noted("goal_proposed") == [{"seat": BOB, "changed": False}]
    assert table.play("propose P7", BOB).noted("goal_proposed") == [{"seat": BOB, "changed": True}]
    table.play("propose P3", ANN)
    assert [goal.card for goal in table.state.goals.table[:2]] == ["P3", "P7"]
    assert "P6" in table[BOB].goals.cards


@pytest.mark.parametrize("players", [2, 3, 4])
def test_k89_the_table_fills_to_four_and_an_empty_deck_is_made_from_the_discards(players):
    table = adjourned(meeting(players)).set("goals", deck=Pile.face_down("goal deck", ["P30"]))
    table.set("goals", discards=" ".join(f"P{n}" for n in range(15, 30)))
    for _ in range(players):
        table.play(table.moves()[0])
    view = table.view()
    assert (len(view["goals"]), view["discards"]) == (4, [])
    assert [player["goals"] for player in view["players"]] == [3] * players
    assert Reveal("shuffle", "goal deck", "nobody") in table.reveals
    assert view["piles"]["goals"] == 16 - (4 - players) - 2 * players


def test_k89_meetings_go_on_after_the_third_cycle_and_the_last_has_no_agenda():
    table = adjourned(meeting().set("calendar", cycle=3))
    assert (table.state.calendar.cycle, table.state.phase) == (3, "proposing")
    assert adjourned(meeting().set("calendar", week=2, cycle=2)).state.phase == "over"


def collector():
    table = midgame().train(ANN, rnd=5, assembly=3, admin=4, design=2)
    table.upgrade(ANN, "city-battery city-motor suv-battery truck-body sports-battery")
    table.give(ANN, cars="city - city truck suv", parts="motor motor drivetrain body", slotted=3)
    return table.give(ANN, desk="city-plain", books=2, vouchers=6, banked_shifts=7)


def test_k86_what_each_of_the_32_goals_counts():
    table = collector()
    counts = [metrics.count(table.state, table[ANN], goal) for goal in COMPONENTS["goals"].values()]
    assert counts[:7] == [4, 3, 1, 2, 0, 0, 1]
    assert counts[7:15] == [3, 0, 1, 0, 0, 1, 5, 4]
    assert counts[15:21] == [0, 1, 3, 1, 1, 2]
    assert counts[21:] == [1, 1, 0, 0, 1, 1, 2, 3, 6, 7, 2]


@pytest.mark.parametrize(
    ("tile", "counts", "pp"),
    [
        ("F1", [2, 3, 3], 6),
        ("F2", [4, 5, 3], 6),
        ("F3", [3, 3, 1], 7),
        ("F4", [7, 2, 1], 6),
        ("F5", [2, 3, 2], 21),
        ("F6", [1, 0, 0], 0),
        ("F7", [1, 0, 1], 0),
        ("F8", [0, 5, 1], 14),
        ("F9", [0, 1, 1], 0),
        ("F10", [2, 4, 3], 7),
        ("F11", [3, 3, 1], 8),
    ],
)
def test_k91_what_each_final_goal_counts_and_pays(tile, counts, pp):
    table = collector().set("goals", final=tile)
    assert [each["counts"][ANN] for each in table.view()["achievements"]] == counts
    assert table.finish().view()["players"][ANN]["points"]["final_goal"] == pp


def test_k91_k93_a_generic_token_buys_the_best_achievement_and_reserve_tokens_nothing():
    table = collector().set("goals", final="F8").give(ANN, slotted=0, generic=1).finish()
    points = table.view()["players"][ANN]["points"]
    assert (points["final_goal"], points["leftovers"]) == (8, 2 + 6)


def test_k91_an_upper_limit_can_be_missed():
    table = collector().train(ANN, design=3).set("goals", final="F10").finish()
    assert table.view()["players"][ANN]["points"]["final_goal"] == 0


def test_k93_k94_unspent_tokens_and_every_car_score():
    table = (
        midgame().set("goals", final="F2").give(ANN, slotted=2, generic=3, cars="suv sports suv")
    )
    points = table.finish().view()["players"][ANN]["points"]
    assert (points["leftovers"], points["cars"]) == (5, 3 + 5 + 3)


def test_k95_the_fourth_on_a_track_scores_nothing():
    table = midgame(4)
    for seat in range(4):
        table.train(seat, rnd=1)
    assert [each["points"]["training"] for each in table.finish().view()["players"]] == [0, 1, 3, 5]
