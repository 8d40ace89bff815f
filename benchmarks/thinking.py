"""From a move to its turn mail, while strong bots think in ten other games."""

from itertools import cycle, islice

from benchmarks.mail import TURNS, latencies
from benchmarks.measuring import Row, duration, percentile, verdict
from tests.support.club import Club
from tests.support.games import NEWEST
from tests.support.post import PostOffice
from tests.support.programs import wait_for
from tests.support.served import WORKER, Served, thinker_among
from turnpost.service.context import Caller
from turnpost.service.games import seating
from turnpost.service.games.transaction import act

GAMES = 10


def run(folder, figures):
    with PostOffice() as office, Served(folder, SMTP_URL=office.url) as served:
        club = Club(served.site)
        alone = {ruleset: latencies(club, office, ruleset) for ruleset in NEWEST}
        games = [_among_strong_bots(club, ruleset) for ruleset in islice(cycle(NEWEST), GAMES)]
        wait_for(lambda: thinker_among([served.child(WORKER)]), "a search")
        office.wait_for(lambda mail: (mail.game_id, mail.kind) == (games[-1], "notice"))
        for ruleset, rules in NEWEST.items():
            before = sum(club.game(game_id).seq for game_id in games)
            seconds = latencies(club, office, ruleset)
            assert all(club.game(game_id).thinking for game_id in games)
            assert sum(club.game(game_id).seq for game_id in games) > before
            yield Row(
                f"Move to turn mail, {rules.title}, with strong bots thinking in {GAMES} games",
                _spread(seconds),
                f"{_spread(alone[ruleset])}, without them",
                verdict("1 s", max(seconds) < 1),
            )


def _among_strong_bots(club, ruleset):
    """Start a game in which every seat is a strong bot's, so that one is always thinking."""
    game_id = club.start(club.person("Ann"), "bot:strong", ruleset=ruleset, creator_seat=1)
    act(Caller(club.site, "host"), game_id, seating.hand_over, 1, "bot:strong")
    return game_id


def _spread(seconds):
    median, slowest = duration(percentile(seconds, 0.5)), duration(max(seconds))
    return f"median {median}, slowest of {TURNS} {slowest}"
