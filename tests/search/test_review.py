"""The analysis behind a review, on short games and with small budgets."""

from dataclasses import replace
from functools import cache

import pytest

from tests.domain.games import by, legal, move, started
from tests.search.test_search import strong_move
from tests.support.blunders import toilet_for_an_enclosure
from turnpost.domain import commands
from turnpost.domain.chance import Chance
from turnpost.domain.events import sha256
from turnpost.domain.search.findings import Review
from turnpost.domain.search.lookahead import Lookahead
from turnpost.domain.search.review import MOMENTS, decisions, review_game
from turnpost.domain.search.trials import Trial

BUDGET = 200_000
"""Enough for every suspect to be measured in the eight worlds that a mistake needs."""


@cache
def blundered():
    """A game that is given up just after an excavator has been spent on a toilet."""
    game = started("barenpark")
    while True:
        seat, meant = game.to_move[0], strong_move(game, 1)
        view = game.rules.view(game.position.state, seat)
        if blunder := toilet_for_an_enclosure(view, legal(game), meant):
            seq = game.seq + 1
            move(game, blunder)
            commands.resign(game, by(seat))
            return game, seat, seq, review_game(game, BUDGET)
        move(game, meant)


def test_a_blunder_is_marked_with_the_better_move():
    game, seat, seq, review = blundered()
    (moment,) = (each for each in review.moments if each.seq == seq)
    assert (moment.seat, moment.played) == (seat, ("take toilet",))
    assert game.components["tiles"][moment.better[0].split()[1]]["kind"] != "green"
    assert "take toilet" not in moment.also_good


def test_only_a_few_costs_well_beyond_their_error_are_marked():
    game, *_, review = blundered()
    assert all(each.cost >= max(15, 3 * (each.error - 1)) for each in review.moments)
    assert all(sum(each.seat == seat for each in review.moments) <= MOMENTS for seat in (0, 1))
    assert len(review.moments) < len(decisions(game)) / 2
    assert Review.from_json(review.to_json()) == review


def test_the_chances_begin_open_and_end_with_the_winner():
    game, seat, _, review = blundered()
    assert [each.seq for each in review.chances] == [step.seq for step in game.position.line()]
    assert all(abs(sum(each.per_mille) - 1000) <= 1 for each in review.chances)
    assert review.chances[-1].per_mille[seat] == 0
    assert 200 < review.chances[0].per_mille[seat] < 800


def test_a_decision_is_judged_alike_whatever_its_player_could_not_see():
    game = started("kanban-ev")
    while game.position.state.calendar.day < 3:
        move(game)
    move(game, legal(game)[0])
    step = game.position
    state = game.rules.redeal(step.parent.state, Chance(sha256("other")))
    rival = state.players[1 - step.seat]
    hand = replace(rival.goals, cards=state.goals.deck.cards[: len(rival.goals)])
    twin = replace(step.parent, state=state.with_player(rival._replace(goals=hand)))
    costs = []
    for each in (step, replace(step, parent=twin)):
        trial = Trial(Lookahead(game.rules, game.components), each, b"key", 1500)
        trial.start_afresh(3000)
        costs.append((trial.cost, trial.error, trial.others))
    assert costs[0] == costs[1]
    assert costs[0][0]


def test_undone_and_forced_moves_are_not_judged():
    game = started("barenpark")
    move(game)
    undone = game.seq
    commands.undo(game, by(0))
    while not game.over:
        move(game)
    judged = decisions(game)
    assert undone not in [step.seq for step in judged]
    assert {step.channel for step in judged} == {"api"}


def test_a_game_without_an_evaluation_is_reviewed_by_playing_it_out():
    game, told = started("high-card"), []
    while not game.over:
        move(game)
    review = review_game(game, 2000, lambda done, total: told.append(done / total))
    assert review == review_game(game, 2000)
    assert [share > 0 for share in review.chances[-1].per_mille] == [
        s in game.winners for s in (0, 1)
    ]
    assert told == sorted(told)
    assert 0 < told[-1] <= 1


def test_a_review_can_be_stopped():
    def stop(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        review_game(blundered()[0], progress=stop)


def test_a_seat_that_has_resigned_has_no_chance():
    game = started("barenpark", 3)
    move(game)
    commands.resign(game, by(2))
    resigned = game.seq
    while not game.over:
        move(game)
    chances = review_game(game, 100).chances
    assert all(bool(each.per_mille[2]) == (each.seq < resigned) for each in chances)
