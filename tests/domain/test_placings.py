"""Who takes which place."""

import pytest

from tests.domain.games import by, cold, finish, invited, started
from turnpost.domain import commands
from turnpost.domain.placings import placings

HOST = by(None, "host")


def places(game):
    assert placings(cold(game)) == placings(game)
    return [placing.place for placing in placings(game)]


def test_places_follow_the_scores_and_ties_share_the_better_one():
    tied = 0
    for seed in range(30):
        game = finish(started("high-card", 3, seed=seed))
        standings = game.rules.standings(game.position.state)
        best_first = sorted(standings, reverse=True)
        assert places(game) == [best_first.index(standing) + 1 for standing in standings]
        assert tuple(each.seat for each in placings(game) if each.place == 1) == game.winners
        assert [each.score for each in placings(game)] == game.entries[-1].event.data["scores"]
        tied += len(set(standings)) < 3
    assert tied


def test_only_a_finished_game_has_places():
    game = started("high-card")
    assert placings(game) == []
    commands.abandon(game, HOST)
    assert placings(game) == []


def test_all_who_resign_come_last():
    game = started("high-card", 3)
    commands.resign(game, by(0))
    commands.resign(game, by(2))
    assert places(game) == [3, 1, 3]
    assert [each.left for each in placings(game)] == [True, False, True]


@pytest.mark.parametrize("to", ["bot", "invited"])
def test_whoever_is_replaced_comes_last_even_if_the_seat_wins(to):
    won = 0
    for seed in range(8):
        game = started("high-card", seed=seed)
        commands.hand_over(game, HOST, 1, to)
        if to == "invited":
            commands.join(game, by(1))
        assert places(finish(game)) == [1, 2]
        assert not any(each.bot for each in placings(game))
        won += game.winners == (1,)
    assert won


def test_a_hand_over_before_the_start_only_changes_who_starts():
    game = invited("high-card")
    commands.hand_over(game, by(0), 1, "bot")
    found = placings(finish(game))
    assert [(each.bot, each.left) for each in found] == [(False, False), (True, False)]
