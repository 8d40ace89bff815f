from datetime import timedelta

import pytest

from tests.domain.games import START, by, end_turn, later, move, passes_audit, started, types
from turnpost.domain import commands
from turnpost.domain.clocks import Clock
from turnpost.domain.errors import Conflict, Invalid

TWO_DAYS = Clock(2 * 86_400)


@pytest.fixture
def game():
    return started(players=3, clock=TWO_DAYS)


@pytest.fixture
def overdue(game):
    commands.enforce_deadlines(game, later(days=2))
    return game


def test_each_turn_has_its_own_time(game):
    assert game.turns[0].deadline == later(days=2)
    assert end_turn(game, hours=30).turns[1].deadline == later(days=2, hours=30)


def test_time_runs_out_once_and_not_a_second_early(game):
    seq = game.seq
    for now in (later(days=2, seconds=-1), later(days=2), later(days=3)):
        commands.enforce_deadlines(game, now)
    assert types(game, seq) == ["ran_out"]
    assert game.entries[-1].event.at == later(days=2)


def test_without_a_clock_the_others_may_step_in_after_fourteen_silent_days():
    game = started()
    commands.enforce_deadlines(game, later(days=13))
    with pytest.raises(Conflict, match="not run out"):
        commands.call_bot(game, by(1, days=13), 0)
    commands.enforce_deadlines(game, later(days=14))
    commands.abandon(game, by(1, days=14))
    assert game.entries[-1].event.data["reason"] == "silence"
    assert passes_audit(game)


def test_the_others_may_give_more_time(overdue):
    with pytest.raises(Conflict, match="other players"):
        commands.extend(overdue, by(0, days=3), 0, timedelta(days=1))
    commands.extend(overdue, by(1, days=3), 0, timedelta(days=1))
    assert (overdue.turns[0].deadline, overdue.turns[0].overdue) == (later(days=4), False)
    assert passes_audit(overdue)


def test_the_others_may_have_the_bot_play_just_that_turn(overdue):
    commands.call_bot(overdue, by(2, days=2), 0)
    assert overdue.to_move == (1,)
    assert not commands.undo(overdue.copy(), by(0, days=2))
    assert end_turn(end_turn(overdue)).to_move == (0,)
    assert passes_audit(overdue)


def test_the_others_may_hand_the_seat_to_a_replacement_whose_time_starts_on_joining(overdue):
    commands.hand_over(overdue, by(1, days=2), 0, "invited")
    with pytest.raises(Conflict, match="not joined"):
        move(overdue, seat=0)
    state = overdue.position.state
    commands.join(overdue, by(0, days=3), "f" * 64)
    assert (overdue.turns[0].deadline, overdue.nonces[0]) == (later(days=5), None)
    assert overdue.position.state is state
    assert passes_audit(move(overdue))


def test_a_late_player_may_still_move(overdue):
    assert end_turn(overdue, days=5).to_move == (1,)


def test_the_bot_can_be_set_to_play_by_itself():
    game = started(clock=TWO_DAYS._replace(bot_plays=True))
    commands.enforce_deadlines(game, later(days=2))
    assert game.turns[1].deadline == later(days=4)
    assert passes_audit(game)


def test_being_away_pauses_the_clock_and_coming_back_restarts_it(game):
    commands.go_away(game, by(0, days=1), later(days=10))
    assert game.turns[0].deadline == later(days=11)
    commands.come_back(game, by(0, days=4))
    assert game.turns[0].deadline == later(days=5)
    assert passes_audit(game)


def test_absences_in_a_row_pause_one_turn_for_half_a_year_at_most(game):
    for day in (1, 81, 161):
        commands.go_away(game, by(0, days=day), later(days=day + 90))
    assert game.turns[0].deadline == later(days=181)
    commands.enforce_deadlines(game, later(days=181))
    assert game.turns[0].overdue
    assert passes_audit(game)


def test_a_turn_that_begins_during_an_absence_waits_for_its_end(game):
    commands.go_away(game, by(1), later(days=10))
    assert end_turn(game, days=1).turns[1].deadline == later(days=12)


@pytest.mark.parametrize("until", [START, later(days=91)])
def test_an_absence_is_in_the_future_and_limited(game, until):
    with pytest.raises(Invalid):
        commands.go_away(game, by(0), until)


def test_an_outage_is_given_back_once(game):
    for _ in range(2):
        commands.excuse_outage(game, later(days=4), later(days=1), later(days=4))
    commands.enforce_deadlines(game, later(days=4))
    assert (game.turns[0].deadline, game.turns[0].overdue) == (later(days=5), False)
    assert passes_audit(game)


def test_undoing_ones_turn_does_not_buy_fresh_time(game):
    move(game, "place A2", hours=40)
    assert game.to_move == (1,)
    commands.undo(game, by(0, hours=60))
    assert game.turns[0].deadline == later(hours=68)


def test_the_logs_times_never_run_backwards(game):
    end_turn(end_turn(game, hours=5), hours=1)
    assert game.entries[-1].event.at == later(hours=5)


def test_more_time_for_a_late_player_who_is_away_starts_on_their_return(overdue):
    commands.go_away(overdue, by(0, days=3), later(days=10))
    commands.extend(overdue, by(1, days=3), 0, timedelta(days=1))
    assert overdue.turns[0].deadline == later(days=11)


def test_a_clock_that_runs_out_lets_nobody_abandon_against_a_player_who_is_on_time(overdue):
    commands.abandon(overdue, by(1, days=2))
    assert overdue.status == "running"
    commands.abandon(overdue, by(2, days=2))
    assert overdue.entries[-1].event.data["reason"] == "silence"
    assert passes_audit(overdue)


def test_a_replacement_who_joins_during_an_undo_request_is_asked_too(game):
    end_turn(end_turn(game))
    commands.hand_over(game, by(None, "host"), 2, "invited")
    commands.undo(game, by(0), to=5)
    request = game.seq
    commands.join(game, by(2))
    commands.answer_undo(game, by(1), request, accept=True)
    assert game.undo_request.waiting_for == {2}
    commands.answer_undo(game, by(2), request, accept=True)
    assert types(game)[-1] == "undone"
