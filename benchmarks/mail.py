"""From a move to its turn mail at the SMTP server, pictures included; and mails a second."""

import random
import time
from itertools import count

from benchmarks.measuring import Row, duration, percentile, quiet_site, verdict
from tests.support.club import Club
from tests.support.fleet import Fleet, running_redis
from tests.support.games import NEWEST
from tests.support.post import PostOffice
from tests.support.programs import running_postgres, wait_for
from tests.support.served import Served
from turnpost.service.tasks import SEND_MAIL

TURNS = 40
BACKLOG = 30

_people = count()


def run(folder, figures):
    with PostOffice() as office, Served(folder, SMTP_URL=office.url) as served:
        for ruleset, rules in NEWEST.items():
            seconds = latencies(Club(served.site), office, ruleset)
            median, p99 = percentile(seconds, 0.5), percentile(seconds, 0.99)
            measured = f"median {duration(median)}, slowest of {TURNS} {duration(p99)}"
            yield Row(f"Move to turn mail, {rules.title}", measured, "", verdict("1 s", p99 < 1))
    with running_postgres(durable=True) as postgres, running_redis(folder) as redis:
        for ruleset, rules in NEWEST.items():
            one, two = (_rate(folder, postgres, redis, ruleset, workers) for workers in (1, 2))
            figures["mails a second", ruleset] = one
            work = f"Turn mails from two workers, {rules.title}"
            yield Row(work, f"{two:.1f}/s", f"{one:.1f}/s, one worker")


def _start(club, ruleset):
    return club.start(*(club.person(f"P{next(_people)}") for _ in range(3)), ruleset=ruleset)


def latencies(club, office, ruleset):
    """On `turnpost serve`. The first mail, which loads the libraries that draw, is not counted."""
    game_id, seconds, pauses = _start(club, ruleset), [], random.Random(1)
    office.wait_for(lambda mail: (mail.game_id, mail.kind) == (game_id, "turn"))
    while len(seconds) < TURNS:
        # Or each move would come at the same point of the worker's polling.
        time.sleep(pauses.uniform(0.05, 0.15))
        known, before = len(office.mails), club.game(game_id)
        game = club.play_turn(game_id)
        committed = time.perf_counter()
        if game.over:
            return seconds + latencies(club, office, ruleset)[len(seconds) :]
        if any(turn.since > before.seq for turn in game.turns.values()):
            wait_for(lambda known=known: office.mails[known:], "the turn mail")
            seconds.append(time.perf_counter() - committed)
            assert office.mails[known].pictures
    return seconds


def _rate(folder, postgres, redis, ruleset, workers):
    """A backlog of mid-game turn mails on PostgreSQL and Redis, timed once the workers are warm."""
    url = postgres.url(postgres.new_database())
    with quiet_site(folder, url) as site:
        club = Club(site)
        for _ in range(BACKLOG):
            club.play_until(_start(club, ruleset), lambda game: game.seq > 30)
    variables = {"DATABASE_URL": url, "BROKER_URL": redis.url, "LOG_LEVEL": "warning"}
    with PostOffice() as office, Fleet(folder, SMTP_URL=office.url, **variables) as fleet:
        for _ in range(workers):
            fleet.add("worker")

        def arrived(mails):
            fleet.site.wake(SEND_MAIL)
            return len(office.mails) >= mails and time.perf_counter()

        warm = BACKLOG // 5
        began = wait_for(lambda: arrived(warm), "the first mails", 300)
        return (BACKLOG - warm) / (wait_for(lambda: arrived(BACKLOG), "all mails", 300) - began)
