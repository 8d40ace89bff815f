"""Whole games from a separate referee.

A step is [seat, move, n, digest, scores]: before the move there were n legal moves, the digest
starts the SHA-256 of those moves sorted and joined by newlines, and the scores stand after it.
"""

from hashlib import sha256

import pytest

from tests.barenpark.tables import GAMES, legal, positions
from turnpost.domain.barenpark import RULESET

each_game = pytest.mark.parametrize("number", range(len(GAMES)))


@each_game
def test_every_step_has_the_same_legal_moves_and_scores(number):
    states = positions(number)
    for at, (seat, move, count, digest, scores) in enumerate(GAMES[number]["steps"]):
        moves = sorted(legal(states[at]))
        assert RULESET.to_move(states[at]) == (seat,)
        assert (len(moves), sha256("\n".join(moves).encode()).hexdigest()[:8]) == (count, digest)
        assert list(RULESET.scores(states[at + 1])) == scores
        forced = RULESET.forced_move(states[at], seat)
        assert (forced and str(forced)) == (move if count == 1 else None)


@each_game
def test_the_game_ends_with_the_same_winners(number):
    end = positions(number)[-1]
    standings = RULESET.standings(end)
    winners = [seat for seat, standing in enumerate(standings) if standing == max(standings)]
    assert RULESET.to_move(end) == ()
    assert winners == GAMES[number]["winners"]


@each_game
def test_canonical_text_parses_back_to_the_same_move(number):
    for state in positions(number)[:-1:3]:
        for move in RULESET.legal_moves(state, state.seat):
            assert RULESET.parse(state, state.seat, str(move)) == move
