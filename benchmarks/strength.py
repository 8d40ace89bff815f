"""The strong bot against the standard one, on deals that the fitting and tuning never saw."""

import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

from benchmarks.measuring import Row, proportion, verdict
from tests.support.games import definition
from turnpost.service.games.archive import selfplay

SECONDS = 2


class Match(NamedTuple):
    ruleset: str
    players: int
    deals: range
    """Each is played once with the strong bot in every seat."""
    wins: int
    lead: int | None = None


MATCHES = (
    Match("barenpark", 2, deals=range(100, 120), wins=90, lead=25),
    Match("kanban-ev", 2, deals=range(8), wins=85, lead=30),
    Match("barenpark", 4, deals=range(100, 104), wins=60),
    Match("kanban-ev", 4, deals=range(2), wins=60),
)


class Result(NamedTuple):
    won: bool
    """Alone: a shared win does not count."""
    lead: int
    """Over the best of the others."""
    seconds: float
    decisions: int


def run(folder, figures):
    with ProcessPoolExecutor() as pool:
        for match in MATCHES:
            seats = range(match.players)
            games = [(match, deal, seat) for deal in match.deals for seat in seats]
            yield from _rows(match, list(pool.map(_play, *zip(*games, strict=True))))


def _play(match, deal, seat):
    levels = ["strong" if each == seat else "standard" for each in range(match.players)]
    began = time.process_time()
    game = selfplay(definition(match.ruleset), match.players, f"strength {deal}", {}, levels)
    seconds = time.process_time() - began
    scores = list(game.recorded_scores())
    decisions = sum(step.seat == seat and step.channel == "bot" for step in game.position.line())
    return Result(game.winners == (seat,), scores.pop(seat) - max(scores), seconds, decisions)


def _rows(match, results):
    name = f"{definition(match.ruleset).rules.title}, {match.players} players"
    wins = sum(each.won for each in results)
    target = verdict(f"{match.wins}%", 100 * wins >= match.wins * len(results))
    yield Row(f"{name}: wins", proportion(wins, len(results)), "", target)
    if match.lead:
        yield _lead(name, match, results)
    seconds = sum(each.seconds for each in results) / sum(each.decisions for each in results)
    target = verdict(f"{SECONDS} s", seconds <= SECONDS)
    yield Row(f"{name}: a decision", f"{seconds:.2f} s", "", target)


def _lead(name, match, results):
    # The games of one deal are not independent, so the interval is that of the deals' means.
    by_deal = [
        statistics.mean(each.lead for each in results[first : first + match.players])
        for first in range(0, len(results), match.players)
    ]
    lead = statistics.mean(by_deal)
    margin = _student(len(by_deal) - 1) * statistics.stdev(by_deal) / len(by_deal) ** 0.5
    target = verdict(match.lead, lead >= match.lead)
    return Row(f"{name}: lead", f"{lead:.1f} ± {margin:.1f}", "", target)


def _student(freedom):
    """The 97.5% point of Student's t, to within 4% from two degrees of freedom on."""
    z = statistics.NormalDist().inv_cdf(0.975)
    terms = (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96
    terms += ((3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,)
    return z + sum(term / freedom**power for power, term in enumerate(terms, 1))
