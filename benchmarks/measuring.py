"""What the benchmarks share.

Each has `run(folder, figures)`, which yields rows and notes in `figures` what `sizing` needs.
"""

import math
import statistics
import time
from contextlib import contextmanager
from typing import NamedTuple

from tests.support import sites
from tests.support.club import bot_choice
from turnpost.domain.events import Actor
from turnpost.domain.playing import play
from turnpost.service.context import system_clock
from turnpost.service.settings import Settings
from turnpost.service.store.database import migrate


class Row(NamedTuple):
    work: str
    measured: str
    baseline: str = ""
    target: str = ""


def verdict(target, met):
    return f"{target}: {'met' if met else '**missed**'}"


def within(work, seconds, baseline, what, factor):
    ratio = seconds / baseline
    target = verdict(f"within {factor:g}×", ratio <= factor)
    return Row(work, f"{duration(seconds)} ({ratio:.2f}×)", f"{duration(baseline)}, {what}", target)


def duration(seconds):
    return f"{seconds * 1e6:.0f} µs" if seconds < 1e-3 else f"{seconds * 1e3:.1f} ms"


def percentile(samples, share):
    return sorted(samples)[math.ceil(share * len(samples)) - 1]


def timed(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def medians(repeats, *trials):
    """Trials return their seconds. They take turns, so that the machine's moods hit all alike."""
    rounds = [[trial() for trial in trials] for _ in range(repeats)]
    return [statistics.median(samples) for samples in zip(*rounds, strict=True)]


@contextmanager
def quiet_site(folder, database_url="", clock=system_clock):
    """A site in this process that wakes nobody."""
    variables = {"DATA": str(folder / "data"), "DATABASE_URL": database_url, "RATE_LIMITS": "off"}
    settings = Settings.read({f"TURNPOST_{name}": value for name, value in variables.items()})
    site = sites.quiet_site(settings, clock)
    migrate(site.engine)
    try:
        yield site
    finally:
        site.engine.dispose()


def script(game, limit=None):
    """The seat, `seq` and text of the moves that the bot would make from here, in every seat."""
    game, moves = game.copy(), []
    while not game.over and len(moves) != limit:
        seat = game.to_move[0]
        moves.append((seat, game.seq, bot_choice(game, seat)))
        assert not play(game, Actor(seat, "api", system_clock()), game.seq, moves[-1][2:]).error
    return moves


def proportion(count, total):
    """A share with Wilson's 95% interval."""
    z, share = statistics.NormalDist().inv_cdf(0.975), count / total
    centre = share + z**2 / (2 * total)
    margin = z * math.sqrt(share * (1 - share) / total + z**2 / (4 * total**2))
    low, high = ((centre + side * margin) / (1 + z**2 / total) for side in (-1, 1))
    return f"{count} of {total}, {share:.0%} ({low:.0%} to {high:.0%})"
