"""How evenly a league's plans share opponents, seats, byes and short tables."""

import time

from benchmarks.measuring import Row
from tests.leagues.test_pairing import spreads
from turnpost.service.club.leagues.pairing import plan_rounds

ROUNDS = 5


def run(folder, figures):
    for size in (2, 3, 4):
        counts, uneven, slowest = range(size, 41), {}, 0
        for count in counts:
            players, began = range(count), time.process_time()
            plan = plan_rounds(players, size, 2, ROUNDS, [], "benchmark")
            slowest = max(slowest, time.process_time() - began)
            for what, spread in spreads(plan, players, size).items():
                if spread > 1:
                    uneven.setdefault(what, []).append(count)
        short = "; ".join(f"{what} for {', '.join(map(str, at))}" for what, at in uneven.items())
        yield Row(
            f"A league's plan, {ROUNDS} rounds at tables of {size}, {size} to 40 players",
            f"slowest {slowest:.1f} s; " + (f"less even in {short}" if short else "all even"),
            "shares that differ by one at most",
        )
