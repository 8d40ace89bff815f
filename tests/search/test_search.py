"""The strong bot's search. Each game's worlds and its secrecy are checked by the contract."""

import os
import subprocess
import sys
from collections import Counter

import pytest

from tests.domain.games import legal, move, started
from turnpost.domain.chance import derive
from turnpost.domain.evaluation import KNOTS, POINT, Evaluation, Prospects
from turnpost.domain.search.choosing import best_move
from turnpost.domain.search.lookahead import Lookahead
from turnpost.domain.search.worlds import Worlds
from turnpost.sdk.contract.piles import piles_in

GAMES = ("barenpark", "kanban-ev")


def after(ruleset, moves, **kwargs):
    game = started(ruleset, **kwargs)
    for _ in range(moves):
        move(game)
    return game


def strong_move(game, budget):
    seat, rules = game.to_move[0], game.rules
    view, key = rules.view(game.position.state, seat), derive(game.seed, "bot", game.seq)
    return best_move(rules, game.components, view, seat, key, budget)


def worlds_of(game, count):
    seat = game.to_move[0]
    view = game.rules.view(game.position.state, seat)
    worlds = Worlds(game.rules, game.components, view, seat, b"key")
    return [worlds.draw() for _ in range(count)]


def test_the_others_real_hands_are_no_likelier_than_any_other_cards():
    game = after("kanban-ev", 12)
    other = 1 - game.to_move[0]
    real = game.position.state.players[other].goals.cards
    held = Counter(c for w in worlds_of(game, 200) for c in w.state.players[other].goals.cards)
    own = game.position.state.players[1 - other].goals.cards
    table = [goal.card for goal in game.position.state.goals.table]
    assert held.keys() == game.components["goals"].keys() - {*own, *table}
    assert max(held[card] for card in real) < 2 * held.total() / len(held)


@pytest.mark.parametrize("moves", [0, 40, 90, 140])
def test_a_world_has_every_card_of_the_real_game_once(moves):
    game = after("kanban-ev", moves, players=3)

    def cards(state):
        return Counter(c for p in piles_in(state) if "awards" not in p.name for c in p.cards)

    assert cards(worlds_of(game, 1)[0].state) == cards(game.position.state)


@pytest.mark.parametrize("ruleset", GAMES)
def test_even_a_glance_beats_the_standard_bot(ruleset):
    leads = []
    for seed in range(2):
        game, seat = started(ruleset, seed=seed), seed % 2
        while not game.over:
            move(game, strong_move(game, 1) if game.to_move[0] == seat else None)
        scores = game.recorded_scores()
        leads.append(scores[seat] - scores[1 - seat])
    assert sum(leads) > 0


def test_a_game_without_an_evaluation_is_played_out_to_its_end():
    game = started("high-card")
    while not game.over:
        text = strong_move(game, 300)
        assert text in legal(game)
        move(game, text)
    assert sum(game.recorded_scores()) == 3


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_plan_stops_at_the_first_thing_that_it_turns_up(ruleset):
    game, stopped = started(ruleset), 0
    lookahead = Lookahead(game.rules, game.components)
    for _ in range(30):
        (world,), seat = worlds_of(game, 1), game.to_move[0]
        plan = lookahead.plan(world, seat, lookahead.promising(world, seat)[0])
        position = game.position
        for each in plan.moves:
            assert position is game.position or not position.reveals
            assert each in game.rules.legal_moves(position.state, seat)
            position = position.after(game.rules, seat, each, game.chance(), "bot", 0)
        stopped += bool(position.reveals)
        move(game)
    assert stopped


def test_a_seed_gives_the_same_moves_in_another_process():
    program = (
        "from tests.search.test_search import *\n"
        "print([strong_move(after(game, n), 500) for game in GAMES for n in (9, 20)])"
    )
    environ = os.environ | {"PYTHONHASHSEED": "7", "PYTHONPATH": os.pathsep.join(sys.path)}
    ran = subprocess.run(
        [sys.executable, "-c", program], env=environ, capture_output=True, text=True
    )
    here = [strong_move(after(game, n), 500) for game in GAMES for n in (9, 20)]
    assert ran.stdout.strip() == str(here), ran.stderr


@pytest.mark.parametrize("ruleset", GAMES)
def test_every_feature_is_a_whole_number_and_has_been_fitted(ruleset):
    game = started(ruleset, players=3)
    evaluation = game.rules.evaluation
    while not game.over:
        left, features = evaluation.prospects(game.position.state, game.seq % 3)
        assert 0 <= left <= KNOTS[-1]
        assert all(isinstance(amount, int) for amount in features.values())
        assert features.keys() <= evaluation.weights.keys()
        move(game)


def test_weights_are_blended_between_the_knots():
    weights = {"cars.owned": (0, 400, 1000, 1000, 1000, 1000), "shifts.banked": (7,) * 6}
    evaluation = Evaluation(
        lambda left, seat: Prospects(left, {"cars.owned": 2, "shifts.banked": 1, "new.one": 5}),
        lambda left, seat: {"cars": 3},
        weights,
        doubt=(1,) * 6,
        horizon=1,
    )
    assert [evaluation.to_come(left, 0) for left in (0, 1, 7, 60)] == [7, 207, 1407, 2007]
    assert +evaluation.by_theme(7, 0, over=False) == {"cars": 3 * POINT + 1400, "shifts": 7}
    assert evaluation.by_theme(7, 0, over=True) == {"cars": 3 * POINT}
