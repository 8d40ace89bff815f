"""A small club of example members, so that each of the club's pages has something on it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from turnpost.domain.clocks import Clock
from turnpost.domain.events import Actor
from turnpost.service.accounts.people import account_by_address
from turnpost.service.accounts.preferences import change_preferences
from turnpost.service.club.examples import EXAMPLES, play_as_the_bot
from turnpost.service.club.leagues import organising, records, rounds, signing_up
from turnpost.service.club.members import set_listed
from turnpost.service.context import Caller, Site, Transaction, run
from turnpost.service.games import seating
from turnpost.service.games.transaction import GameTransaction, act
from turnpost.service.store.game_settings import GameSettings
from turnpost.service.workflows.sign_in import add_member

_CLOCK = Clock(86_400)
_DAYS_AGO = (35, 28, 21, 14)
_EVENTS_TO_WATCH = 16


def has_demo_club(site: Site) -> bool:
    return any(site.read(account_by_address, address) for address in EXAMPLES.values())


def add_demo_club(site: Site, ruleset_id: str) -> None:
    """Add the examples, with ratings and leagues in one game, and an open table in each."""
    ids = [_add_example(site, name, address) for name, address in EXAMPLES.items()]
    *regulars, newcomer = ids
    definition = site.catalogue.newest(ruleset_id)
    fewest, most = rounds.table_limits(definition.rules)
    for number, days in enumerate(_DAYS_AGO):
        then, seated = _days_ago(site, days), (regulars[number:] + regulars[:number])[:most]
        if days == _DAYS_AGO[-1]:
            seated[-1] = newcomer
        settings = GameSettings(f"Club night {number + 1} (example)", "members", rated=True)
        opened = run(then, seating.open_agreed, definition.edition({}), seated, _CLOCK, settings)
        act(then, opened.game.id, play_on)

    then = _days_ago(site, 7)
    plan = organising.LeaguePlan("Winter league (example)", ruleset_id, {}, _CLOCK, fewest, 3)
    league_id = _announce(then.site, plan, regulars)
    run(then._replace(account_id=regulars[0]), organising.start_league, league_id)
    _play_round(then, league_id, 1, None)
    run(Caller(site, "host"), rounds.close_round, league_id, 1)
    _play_round(Caller(site, "host"), league_id, 2, _EVENTS_TO_WATCH)
    # With a seat to spare at its one table, whoever joins it waits for no other game.
    _announce(site, plan._replace(name="Spring league (example)", table_size=most), ids[: most - 1])

    for account_id, offered in zip(reversed(ids), site.catalogue.offered.values(), strict=False):
        guests = [seating.OPEN] * (rounds.table_limits(offered.rules)[0] - 1)
        table = seating.Plan(offered.edition({}), guests, Clock(3 * 86_400), rated=True)
        table = table._replace(name="Beginners welcome (example)", visibility="members")
        run(Caller(site, "api", account_id), seating.open_game, table)


def _add_example(site: Site, name: str, address: str) -> str:
    account_id = run(Caller(site, "host"), add_member, address, name).id
    run(Caller(site, "api", account_id), _be_listed_and_get_no_mail)
    return account_id


def _be_listed_and_get_no_mail(tx: Transaction) -> None:
    set_listed(tx, True)
    change_preferences(tx, unsubscribed=True)


def _days_ago(site: Site, days: int) -> Caller:
    return Caller(replace(site, now=lambda: site.now() - timedelta(days=days)), "host")


def _announce(site: Site, plan: organising.LeaguePlan, players: Sequence[str]) -> str:
    league_id = run(Caller(site, "api", players[0]), organising.create_league, plan)
    for account_id in players:
        run(Caller(site, "api", account_id), signing_up.join_league, league_id)
    return league_id


def _play_round(host: Caller, league_id: str, number: int, events: int | None) -> None:
    for table in host.site.read(records.tables_of, league_id):
        if table.round == number and table.game_id:
            act(host, table.game_id, play_on, events)


def play_on(tx: GameTransaction, events: int | None = None) -> None:
    """Play for everybody, to the end or until the log has so many events."""
    game = tx.game
    while not game.over and not (events and game.seq >= events):
        play_as_the_bot(game, Actor(game.to_move[0], "api", tx.now))
