"""The day, shifts, pending gains, training and speech tokens."""

import pytest

from tests.kanban_ev.tables import ANN, BOB, CY, Table, midgame
from turnpost.domain.kanban_ev.components import DEPARTMENTS
from turnpost.domain.kanban_ev.state import DESK, FactoryGoal, Gains


def test_k24_workstations_give_two_and_three_shifts_but_fewer_in_administration():
    moves = Table().resume("arranging").moves()
    others = [f"go {each} {shifts}" for each in DEPARTMENTS[:4] for shifts in (2, 3)]
    assert moves == [*others, "go admin 1", "go admin 2"]


def test_k23_k76_sandra_does_nothing_on_day_one_and_day_two_follows():
    table = Table(2).resume("arranging").play("go design 2; go logistics 2; end; end")
    assert (table.state.calendar.day, table.state.decision) == (2, "go")
    assert (table.state.calendar.sandra, table.state.calendar.week) == (DESK, 0)
    assert table.scores == (15, 15)


def test_k27_a_player_changes_department_and_needs_an_empty_workstation():
    table = midgame().place("rnd top", "design top", "admin top").end_day()
    table.refuses("go rnd 3", "K27")
    table.refuses("go design 2", "K27")
    table.refuses("go design 1", "K24")


def test_k30_a_player_works_only_in_their_department_and_unused_shifts_are_lost():
    table = midgame().work("design bottom")
    table.refuses("collect motor 1", "K30")
    table.refuses("train rnd", "K30")
    table.refuses("manage rnd", "K66")
    assert table.play("end").noted("turn_ended") == [{"seat": ANN, "unused": 3}]
    assert table[ANN].banked_shifts == 0


def test_k30_work_stops_when_the_shifts_are_spent():
    midgame().work("design top").play("train; train").refuses("train", "K30")


def test_k31_banked_shifts_follow_the_workstations_up_to_four_in_all():
    table = midgame().give(ANN, banked_shifts=5).work("design top").play("train; train")
    assert (table[ANN].banked_shifts, table.view()["turn"]["shifts_left"]) == (5, 2)
    table.play("train space 1; train").refuses("train", "K31")
    assert table[ANN].banked_shifts == 3


def test_k32_the_bank_holds_ten():
    table = midgame().give(ANN, banked_shifts=9, pending=Gains(banked_shifts=3)).work("rnd top")
    assert table.play("end")[ANN].banked_shifts == 10
    assert table.noted("bank_overflowed") == [{"seat": ANN, "lost": 2}]


def test_k33_a_voucher_is_pending_until_the_turn_ends():
    table = midgame().give(ANN, pending=Gains(vouchers=1)).work("assembly top")
    table.refuses("provide city motor voucher", "K33")
    assert table.play("end")[ANN].vouchers == 1


def test_k34_books_cost_no_shift_and_come_before_or_after_the_shifts():
    table = midgame().give(ANN, books=3).work("design bottom").play("book; train; book space 1")
    assert (table[ANN].level("design"), table.state.turn.shifts) == (3, 2)
    table.refuses("train", "K34")
    table.play("book").refuses("book", "K34")


def test_k101a_the_community_reading_allows_books_between_shifts():
    table = midgame(reading="community").give(ANN, books=1).work("design bottom")
    assert table.play("train; book; train")[ANN].level("design") == 3


def test_k36_recycling_needs_the_part_and_is_closed_outside_a_turn():
    table = midgame().set("stock", recycling="motor body battery").give(ANN, parts="autopilot")
    table.work("rnd top").refuses("recycle drivetrain for body", "K36")
    table.refuses("recycle autopilot for drivetrain", "K36")
    table.meet().refuses("recycle autopilot for body", "K83")


def test_k66_administration_does_the_work_of_one_other_department():
    table = midgame().give(ANN, banked_shifts=2).work("admin bottom")
    assert table.moves("manage") == [f"manage {each}" for each in DEPARTMENTS[:4]]
    table.play("train admin; manage design; train design")
    table.refuses("collect motor 1", "K66")
    table.refuses("manage rnd", "K66")
    assert table.moves("take")


def test_k67_the_first_task_names_the_department_and_tomorrow_it_is_open():
    table = midgame().set("stock", warehouses="motor").work("admin bottom").play("collect motor")
    assert table.noted("managed") == [{"seat": ANN, "department": "logistics"}]
    table.give(BOB, station=8).resume("choosing", ANN)
    assert table.moves("go logistics")
    table.refuses("go admin 2", "K27")


def test_a_turn_with_nothing_left_to_do_ends_by_itself():
    table = midgame().work("admin top")
    assert table.forced() is None
    assert table.play("train").forced() == "end"


def test_k66_a_department_is_not_named_with_nothing_left_to_spend_there():
    table = midgame().work("admin top").play("train")
    table.refuses("manage design", "K66")
    assert table.give(ANN, books=1).moves("manage design")


def test_k68_the_later_marker_ranks_ahead_and_level_five_is_the_top():
    table = midgame().train(BOB, rnd=1).train(CY, rnd=2).work("rnd top").play("train")
    assert table.view()["tracks"]["rnd"]["ranking"] == [CY, ANN, BOB]
    table.train(ANN, rnd=5).give(ANN, books=1).refuses("train", "K68")
    table.refuses("book", "K68")


@pytest.mark.parametrize(
    ("department", "place", "room"),
    [
        ("assembly", "garages", 5),
        ("logistics", "storage", 6),
        ("design", "desk", 5),
        ("admin", "slots", 5),
    ],
)
def test_k69_certification_unlocks_room_at_once(department, place, room):
    table = midgame().train(ANN, **{department: 2}).work(f"{department} top")
    before = table.view()["players"][ANN]["room"]
    assert table.play("train").view()["players"][ANN]["room"] == before | {place: room}
    assert before[place] == room - 1


def test_k70_k71_a_certification_takes_an_empty_space_and_frees_the_old_one():
    table = midgame().train(BOB, rnd=3).train(CY, rnd=2).work("rnd top", CY).play("train")
    assert table.moves() == ["certify 1", "certify 2", "certify 4"]
    table.refuses("certify 3", "K70")
    table.refuses("end", "K70")
    assert table.play("certify 1")[CY].pp == 15 + 3
    assert table.state.certification_order == (BOB, CY, ANN)
    table.train(BOB, design=3).train(ANN, rnd=2).work("rnd top").play("train")
    assert table.moves() == ["certify 2", "certify 3", "certify 4"]


def test_k72_an_expert_chooses_among_the_tiles_that_are_left():
    table = midgame().awards("rnd", "shift voucher").train(ANN, rnd=4).work("rnd top").play("train")
    assert table.moves() == ["award shift", "award voucher"]
    table.refuses("award pp", "K72")
    assert table.play("award voucher")[ANN].pending == Gains(vouchers=1, speech=1)
    assert table.view()["tracks"]["rnd"] == {"ranking": [0, 1, 2], "awards": 1, "token": False}


def test_k73_a_factory_goal_pays_each_player_once_while_it_has_tokens():
    table = midgame().set("goals", factory=(FactoryGoal("upgraded_designs", 2, 2),))
    for seat, model, tokens in ((ANN, "city", 1), (BOB, "suv", 1), (CY, "truck", 0)):
        table.give(seat, desk=f"{model}-motor {model}-body {model}-battery", vouchers=3)
        table.work("rnd bottom", seat)
        pending = [
            table.play(f"upgrade {model} {part} {space}")[seat].pending.speech
            for space, part in enumerate(("motor", "body", "battery"), 1)
        ]
        assert pending == [0, tokens, tokens]


def test_k73_a_factory_goal_counts_only_its_own_kind():
    table = midgame().set("goals", factory=(FactoryGoal("cars", 2, 2),)).upgrade(ANN, "suv-body")
    table.give(ANN, desk="city-motor", parts="motor").work("rnd top").play("upgrade 1")
    assert (len(table[ANN].upgraded), table[ANN].pending.speech) == (2, 0)


def test_k74_k75_a_kept_token_waits_for_a_meeting_even_when_a_slot_opens():
    table = midgame().give(ANN, slotted=3, reserve=2, pending=Gains(speech=2)).work("rnd top")
    ann = table.play("end")[ANN]
    assert (ann.slotted, ann.reserve, ann.generic) == (4, 1, 1)
    ann = table.train(ANN, admin=2).work("admin top").play("train space 2; end")[ANN]
    assert (ann.slotted, ann.reserve, ann.generic) == (4, 1, 1)
