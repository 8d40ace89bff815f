import pytest

from tests.domain.games import (
    by,
    can,
    end_turn,
    first,
    legal,
    move,
    passes_audit,
    play_until,
    started,
)
from turnpost.domain import commands, recording
from turnpost.domain.errors import Conflict, Illegal, Invalid, NotYourTurn, Stale, Unreadable
from turnpost.domain.perspective import Perspective
from turnpost.domain.playing import MAX_MOVES, play, preview, split_moves
from turnpost.domain.table.moving import has_seen_board


def whole_turn(game):
    """The moves of the turn that the bot would play."""
    return [step.move for step in end_turn(game.copy()).position.line() if step.seq > game.seq]


def long_quiet_turn(game):
    return len(turn := whole_turn(game)) > 1 and not any("area" in text for text in turn)


def test_a_turn_of_several_moves_is_played_in_one_go():
    game = play_until(started(), long_quiet_turn)
    seat, turn = game.to_move[0], whole_turn(game)
    played = play(game, by(seat), game.seq, [text.upper() for text in turn])
    assert played == (tuple(turn), None, None)
    assert game.to_move == (1 - seat,)


def test_moves_sent_together_fall_together():
    game = play_until(started(), long_quiet_turn)
    seq = game.seq
    played = play(game, by(game.to_move[0]), seq, [whole_turn(game)[0], "take dragon"])
    assert (played.moves, played.failed_index, game.seq) == ((), 1, seq)


def test_an_error_after_a_reveal_does_not_buy_a_free_look():
    game = play_until(started(), can("area"))
    area = first(game, "area")
    played = play(game, by(game.to_move[0]), game.seq, [area, "nonsense"])
    assert (played.moves, played.failed_index) == ((area,), 1)
    assert area in [step.move for step in game.position.line()]


def test_moves_never_run_on_into_the_next_turn():
    game = started(players=1, bots=1)
    turn = whole_turn(started())
    played = play(game, by(0), game.seq, [*turn, "pass toilet"])
    assert isinstance(played.error, Illegal)
    assert played.failed_index == len(turn)


def test_a_move_out_of_turn_is_refused():
    game = started()
    with pytest.raises(NotYourTurn):
        play(game, by(1), game.seq, ["place A1"])


@pytest.mark.parametrize("seq", [0, 1, 4, 999])
def test_a_move_on_an_old_or_unknown_board_is_refused(seq):
    game = end_turn(started())
    with pytest.raises(Stale):
        play(game, by(1), seq, legal(game)[:1])


def test_a_seq_is_current_again_when_the_moves_since_are_undone():
    game = started()
    seq = game.seq
    commands.undo(move(game), by(0))
    commands.go_away(game, by(1), by(1, days=3).at)
    assert not play(game, by(0), seq, legal(game)[:1]).error


def test_a_mail_outlasts_ones_own_moves_but_only_within_the_turn():
    game = play_until(started(), long_quiet_turn)
    seat, seq = game.to_move[0], game.seq
    move(game)
    assert not has_seen_board(game, seat, seq)
    assert has_seen_board(game, seat, seq, own_moves_aside=True)
    end_turn(end_turn(game))
    assert game.to_move == (seat,)
    assert not has_seen_board(game, seat, seq, own_moves_aside=True)


def test_simultaneous_choices_do_not_make_each_other_stale():
    game = started("high-card", 3)
    seq = game.seq
    for seat in (2, 0, 1):
        assert not play(game, by(seat), seq, legal(game, seat)[:1]).error
    with pytest.raises(Stale):
        play(game, by(0), seq, legal(game, 0)[:1])


def test_a_face_down_move_is_masked_for_others_until_the_game_is_over():
    game = started("high-card")
    text = legal(game, 0)[0]
    entry = move(game, text, 0).entries[-1]
    assert Perspective(game, 0).data(entry)["move"] == text
    assert Perspective(game, 1).data(entry)["move"] == "lay (face down)"
    commands.undo(game, by(0))
    assert Perspective(game, 1).data(entry)["move"] == "lay (face down)"
    commands.resign(game, by(0))
    assert Perspective(game, 1).data(entry)["move"] == text
    assert Perspective(game, 1, as_it_was=True).data(entry)["move"] == "lay (face down)"


def test_a_forced_move_is_made_for_the_player_even_if_they_type_it():
    def about_to_speak_last(game):
        if not can("speak")(game):
            return False
        step = move(game.copy(), first(game, "speak")).entries[game.seq + 1 :]
        return bool(step) and step[0].event.data["move"] == "end"

    game = play_until(started("kanban-ev"), about_to_speak_last)
    seat, speak, typed = game.to_move[0], first(game, "speak"), game.copy()
    play(game, by(seat), game.seq, [speak])
    assert play(typed, by(seat), typed.seq, [speak, "end"]).moves == (speak, "end")
    assert typed.head == game.head
    assert game.entries[-1].event.channel == "auto"


def test_a_preview_changes_nothing_and_reports_its_error():
    game = play_until(started(), long_quiet_turn)
    head, text = game.head, whole_turn(game)[0]
    tried = preview(game, game.to_move[0], [text, "fly"])
    assert (tried.moves, tried.position.move, game.head) == ((text,), text, head)
    assert isinstance(tried.error, Unreadable)


def test_the_number_and_length_of_moves_are_limited():
    game = started()
    with pytest.raises(Invalid, match="50"):
        play(game, by(0), game.seq, ["pass"] * (MAX_MOVES + 1))
    assert "200" in str(play(game, by(0), game.seq, ["place " + "A1 " * 99]).error)


def test_a_game_at_its_limit_of_events_can_only_be_left(monkeypatch):
    game = started()
    monkeypatch.setattr(recording, "MAX_EVENTS", game.seq)
    with pytest.raises(Conflict, match="limit"):
        move(game)
    commands.resign(game, by(0))
    assert game.winners == (1,)
    assert passes_audit(game)


def test_moves_are_split_at_lines_and_semicolons():
    assert split_moves(" place A1;take river \r\n\n;end") == ["place A1", "take river", "end"]
