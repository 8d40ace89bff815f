import pytest

from tests.domain.games import (
    by,
    can,
    end_turn,
    finish,
    first,
    later,
    move,
    passes_audit,
    play_until,
    started,
    types,
)
from turnpost.domain import commands
from turnpost.domain.errors import Conflict, Invalid, Stale
from turnpost.domain.perspective import Perspective


@pytest.fixture
def asked():
    """Three players have had a turn each, and seat 0 asks to go back to the start."""
    game = started(players=3)
    start = game.position
    for _ in range(3):
        end_turn(game)
    assert not commands.undo(game, by(0), game.seq, start.seq)
    return game


def test_ones_own_move_is_taken_back_at_once_and_stays_in_the_log():
    game = started()
    start = game.position
    moved = move(game, "place A1").entries[start.seq]
    assert commands.undo(game, by(0), game.seq)
    assert (game.position, game.to_move) == (start, (0,))
    assert types(game, start.seq) == ["moved", "undone"]
    assert Perspective(game, 1).is_undone(moved)


def test_after_another_player_has_moved_everyone_must_agree(asked):
    request = asked.undo_request
    assert request.waiting_for == {1, 2}
    commands.answer_undo(asked, by(2), request.id, accept=True)
    assert asked.position is not request.target
    commands.answer_undo(asked, by(1), request.id, accept=True)
    assert (asked.position, asked.undo_request) == (request.target, None)
    assert passes_audit(asked)


@pytest.mark.parametrize("seat", [0, 1])
def test_one_no_closes_a_request_and_so_whoever_asked_can_withdraw_it(asked, seat):
    position, request = asked.position, asked.undo_request.id
    commands.answer_undo(asked, by(seat), request, accept=False)
    assert (asked.position, asked.undo_request) == (position, None)
    with pytest.raises(Conflict, match="no longer open"):
        commands.answer_undo(asked, by(2), request, accept=True)


def test_nobody_can_agree_to_their_own_request(asked):
    with pytest.raises(Conflict):
        commands.answer_undo(asked, by(0), asked.undo_request.id, accept=True)


def test_one_request_is_open_at_a_time(asked):
    with pytest.raises(Conflict, match="still open"):
        commands.undo(asked, by(1))


def test_any_move_cancels_a_request(asked):
    assert move(asked).undo_request is None


def test_a_request_can_expire(asked):
    commands.expire_undo_request(asked, later(days=7))
    assert asked.undo_request is None
    assert passes_audit(asked)


def test_a_reveal_needs_consent_and_the_request_says_who_saw():
    game = play_until(started(), can("area"))
    seat = game.to_move[0]
    assert not commands.undo(move(game, first(game, "area")), by(seat))
    assert game.undo_request.seen_by == {"everyone"}


def test_an_undo_never_deals_again():
    game = play_until(started("kanban-ev"), lambda game: game.seq > 120)
    line = game.position.line()
    assert any(reveal.kind == "shuffle" for step in line[1:] for reveal in step.reveals)
    commands.undo(game, by(0), to=line[0].seq)
    commands.answer_undo(game, by(1), game.undo_request.id, accept=True)
    for step in line[1:]:
        if step.channel != "auto":
            move(game, step.move, step.seat)
    assert game.position.state == line[-1].state


def test_bots_and_those_who_have_resigned_are_not_asked():
    game = started(players=2, bots=1)
    start = game.position
    end_turn(end_turn(game))
    commands.resign(game, by(1))
    assert commands.undo(game, by(0), to=start.seq)


def test_a_forced_move_goes_with_the_move_that_caused_it():
    game = started("kanban-ev")
    while True:
        before, seat = game.position, game.to_move[0]
        steps = [entry.position for entry in move(game).entries[before.seq :]]
        if len(steps) > 1 and not any(step.reveals for step in steps):
            break
    with pytest.raises(Conflict, match="No move"):
        commands.undo(game, by(seat), to=steps[0].seq)
    assert commands.undo(game, by(seat))
    assert game.position is before


def test_an_undo_from_an_old_board_is_refused():
    game = end_turn(started())
    seq = game.seq
    with pytest.raises(Stale):
        commands.undo(move(game), by(0), seq)


def test_there_must_be_something_to_undo():
    game = started()
    with pytest.raises(Conflict, match="no move"):
        commands.undo(game, by(0))
    undone = move(game, "place A1").seq
    commands.undo(game, by(0))
    for to, why in ((1, "before the start"), (99, "no event 99"), (undone, "itself been undone")):
        with pytest.raises(Invalid, match=why):
            commands.undo(game, by(0), to=to)


def test_a_finished_game_is_final():
    with pytest.raises(Conflict, match="over"):
        commands.undo(finish(started()), by(0))
