"""Whether a review finds planted blunders, and whether its moments survive a harder look."""

import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random

from benchmarks.measuring import Row, proportion, verdict
from tests.support.blunders import BLUNDERS, with_blunders
from tests.support.games import definition
from turnpost.domain.chance import derive
from turnpost.domain.search.lookahead import Lookahead
from turnpost.domain.search.review import review_game
from turnpost.domain.search.trials import Trial

SEEDS = range(10, 14)
"""A game of each kind for each. They played no part in tuning."""
PLAYERS_BUDGET = 1000
"""The players are the strong bot in a hurry, which makes mistakes of its own too."""
CHECKED = 2
"""The moments of each game, drawn at random, that are judged again."""
SECONDS = {"barenpark": 120, "kanban-ev": 300}
ONE_MOMENT = 70_000
"""About the work that a review of a two-player game spends on a moment that it marks."""


def run(folder, figures):
    with ProcessPoolExecutor() as pool:
        for ruleset in BLUNDERS:
            title = definition(ruleset).rules.title
            seconds, found, vanished = zip(*pool.map(partial(_review, ruleset), SEEDS), strict=True)
            mean, limit = statistics.mean(seconds), SECONDS[ruleset]
            yield Row(
                f"{title}: a review", f"{mean:.0f} s", "", verdict(f"{limit} s", mean <= limit)
            )
            yield _share(f"{title}: planted blunders marked", found, "80%", lambda it: it >= 0.8)
            yield _share(
                f"{title}: moments that vanish", vanished, "under 10%", lambda it: it < 0.1
            )


def _share(work, by_game, target, is_met):
    every = [each for game in by_game for each in game]
    met = is_met(statistics.mean(every))
    return Row(work, proportion(sum(every), len(every)), "", verdict(target, met))


def _review(ruleset, seed):
    game, planted = with_blunders(ruleset, seed, PLAYERS_BUDGET)
    began = time.process_time()
    moments = review_game(game).moments
    seconds = time.process_time() - began
    marked = {moment.seq for moment in moments}
    checked = Random(seed).sample(moments, min(CHECKED, len(moments)))
    return seconds, [seq in marked for seq in planted], [_vanishes(game, it) for it in checked]


def _vanishes(game, moment):
    """Judge a decision again from the start, in other worlds and with ten times the work."""
    lookahead, budget = Lookahead(game.rules, game.components), 10 * ONE_MOMENT
    step = game.entry(moment.seq).position
    trial = Trial(lookahead, step, derive(game.seed, "second opinion", moment.seq), budget)
    if trial.others:
        trial.start_afresh(budget // 3)
        trial.measure(budget)
    return not trial.is_mistake
