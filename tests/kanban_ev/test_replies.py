"""Whole replies, played as the service plays them: together, with the forced moves made."""

import pytest

from tests.domain.games import by, play_until, started
from tests.kanban_ev.tables import ANN, BOB, meeting, midgame
from turnpost.domain.playing import play, split_moves


def reply(table, text):
    """Return which of Ann's moves stood, and the state after them."""
    game = play_until(started("kanban-ev", len(table.state.players)), lambda it: ANN in it.to_move)
    game.position.state = table.state
    played = play(game, by(ANN), game.seq, split_moves(text))
    return played, game.position.state


def logistics():
    return midgame().give(ANN, orders="O4 O7").set("stock", warehouses="").work("logistics bottom")


def research(**options):
    table = midgame(**options).train(ANN, rnd=3).track("city")
    return table.give(ANN, desk="city-battery city-plain", parts="battery").work("rnd top")


def test_a_whole_days_work_is_one_reply():
    played, state = reply(logistics(), "order O4 upright-high; collect battery 2; train; end")
    ann = state.players[ANN]
    assert not played.error
    assert (ann.parts, ann.level("logistics"), ann.banked_shifts) == (("battery",) * 2, 1, 1)
    assert ANN not in state.queue


@pytest.mark.parametrize("forced", ["", "; end", "; park 1", "; park 1; done"])
def test_forced_moves_may_be_typed_or_left_out(forced):
    played, state = reply(
        research(planner=True), f"upgrade city-battery 4 double; claim city{forced}"
    )
    assert not played.error
    assert (state.players[ANN].pp, state.players[ANN].tested) == (15 + 9, ["city-battery"])
    assert ANN not in state.queue


def test_speaking_ends_a_meeting_turn():
    played, state = reply(meeting(), "speak P31")
    assert (played.moves, state.queue[0]) == (("speak P31",), BOB)


def test_a_slip_undoes_the_moves_before_it_back_to_the_order_that_drew_a_card():
    played, state = reply(logistics(), "order O4 upright-high; train; collect batery 2; end")
    assert (played.moves, played.failed_index) == (("order O4 upright-high",), 2)
    assert played.error.suggestions[0] == "collect battery 2"
    assert state.players[ANN].level("logistics") == 0
