"""The club's and the host's pages with 100,000 games and 10,000 members, and with a hundredth."""

from contextlib import ExitStack
from functools import partial

from benchmarks.club_stock import GAMES_EACH, stock
from benchmarks.measuring import medians, quiet_site, timed, within
from tests.support.programs import running_postgres
from tests.support.sites import HandClock
from tests.web.tabs import Tab
from turnpost.service.app import create_app

FEW, MANY, REPEATS = 100, 10_000, 50

PAGES = {
    "Open tables": "/club",
    "An open table": "/games/{open}",
    "Games to watch": "/club/watch",
    "Finished games to watch": "/club/watch?finished=yes",
    "A watched game": "/games/{running}",
    "The directory": "/club/members",
    "The directory, searched": "/club/members?q=mem",
    "Ratings": "/club/ratings/barenpark",
    "Ratings, second page": "/club/ratings/barenpark?start=25",
    "A member's page": "/club/members/{member}",
    "Leagues": "/club/leagues",
    "A league of 30": "/club/leagues/{league}",
    "The form for a league": "/club/leagues/new",
    "The form for a game": "/new",
    "The host's members": "/host",
    "The host's members, searched": "/host?q=example",
    "The host's members, only invited": "/host?only=invited",
    "The host's members, only suspended": "/host?only=suspended",
    "The host's page of a member": "/host/members/{member}",
    "The host's invitations": "/host/invitations",
    "The host's games": "/host/games",
    "The host's games, only running": "/host/games?only=running",
    "The host's games, searched": "/host/games?q=m00042",
    "The host's page of a game": "/host/games/{running}",
    "Stalled games": "/host/stalled-games",
    "Bounces": "/host/bounces",
}


class Visitor:
    """A host who plays as much as any member."""

    def __init__(self, site, members):
        host, self.ids = stock(site, members)
        self.client = Tab(create_app(site)).sign_in(host).client

    def open(self, path):
        page = self.client.get(path.format_map(self.ids), follow_redirects=True)
        assert page.status_code == 200, path
        return page.text


def run(folder, figures):
    with running_postgres() as postgres:
        for database in ("SQLite", "PostgreSQL"):
            with ExitStack() as stack:
                visitors = []
                for members in (MANY, FEW):
                    url = "" if database == "SQLite" else postgres.url(postgres.new_database())
                    site = quiet_site(folder / str(members), url, HandClock())
                    visitors.append(Visitor(stack.enter_context(site), members))
                yield from (_compare(visitors, name, database) for name in PAGES)


def _compare(visitors, name, database):
    opening = [partial(visitor.open, PAGES[name]) for visitor in visitors]
    large, small = (len(each()) for each in opening)
    assert 0.9 < large / small < 1.1, f"{name}: the two sites show different amounts"
    seconds = medians(REPEATS, *(partial(timed, each) for each in opening))
    work = f"{name}, {MANY * GAMES_EACH:,} games, {database}"
    return within(work, *seconds, f"{FEW * GAMES_EACH:,} games", 1.5)
