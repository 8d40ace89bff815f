"""Which games count for whom, and that a rebuild comes to the same figures."""

import random
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier, Event

import pytest
from click.testing import CliRunner
from sqlalchemy import select

from tests.support.club import as_player
from tests.support.ratings import calculated, listed, won_by
from turnpost.domain import commands
from turnpost.domain.creation import continuation
from turnpost.domain.errors import Invalid
from turnpost.domain.export import export
from turnpost.service.cli import main
from turnpost.service.club.rating_lists import rating_news
from turnpost.service.context import Caller, run
from turnpost.service.games import archive, seating
from turnpost.service.games.transaction import act, apply
from turnpost.service.store.events import games_as_they_ended, stored_games
from turnpost.service.store.tables import metadata
from turnpost.service.store.tables.ratings import ratings, results
from turnpost.service.workflows.personal_data import erase_account, personal_data

on_postgresql = pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)


def projected(site):
    with site.engine.connect() as db:
        tables = results, ratings
        return [db.execute(select(each).order_by(*each.primary_key)).all() for each in tables]


def assert_rebuilds(site):
    """In any order, both over the rows that are there and from none."""
    before, game_ids = projected(site), site.read(stored_games)
    for dropped in ((), (results, ratings)):
        with site.engine.begin() as db:
            for table in dropped:
                db.execute(table.delete())
        for game_id in game_ids:
            run(Caller(site, "host"), archive.rebuild, game_id)
        assert projected(site) == before


def news(club, game_id, seat):
    return club.site.read(rating_news, club.table(game_id), seat)


def test_a_game_that_is_played_out_is_rated_by_its_places(site, club, ann, bob, cy):
    game = club.finish(club.start(ann, bob, cy, rated=True))
    standings = game.rules.standings(game.position.state)
    places = [sorted(standings, reverse=True).index(each) + 1 for each in standings]
    assert listed(site) == calculated(dict(zip(("Ann", "Bob", "Cy"), places, strict=True)))
    assert listed(site, "kanban-ev") == {}


def test_each_ruleset_has_its_own_ratings(site, club, clock, ann, bob):
    won_by(club, ann, bob)
    clock.advance(hours=1)
    won_by(club, bob, ann, ruleset="kanban-ev")
    assert listed(site) == calculated({"Ann": 1, "Bob": 2})
    assert listed(site, "kanban-ev") == calculated({"Bob": 1, "Ann": 2})


def test_a_replaced_player_comes_last_and_the_replacement_is_not_rated(site, club, ann, bob, cy):
    game_id = club.start(ann, bob, rated=True)
    act(Caller(site, "host"), game_id, seating.hand_over, 1, cy.address)
    act(as_player(site, cy), game_id, seating.join)
    club.finish(game_id)
    assert listed(site) == calculated({"Ann": 1, "Bob": 2})
    assert "does not change your rating" in news(club, game_id, 1)
    assert_rebuilds(site)


def test_a_seat_that_goes_to_the_bot_leaves_the_game_rated(site, club, ann, bob):
    game_id = club.start(ann, bob, rated=True)
    act(Caller(site, "host"), game_id, seating.hand_over, 0, "bot")
    club.finish(game_id)
    assert listed(site) == calculated({"Ann": 2, "Bob": 1})
    assert news(club, game_id, 0).startswith("Resigning or being replaced counts as last place.")


def test_nobody_gains_by_sharing_the_last_place_with_others_who_left(site, club, clock, ann, bob):
    won_by(club, ann, bob)
    clock.advance(hours=1)
    before, game_id = listed(site), club.start(ann, bob, rated=True)
    for seat in (0, 1):
        act(Caller(site, "host"), game_id, seating.hand_over, seat, "bot")
    assert listed(site)["Bob"] == before["Bob"]
    assert listed(site)["Ann"] == calculated({"Ann": 1, "Bob": 2}, {"Ann": 2, "Bob": 2})["Ann"]
    assert "Your rating stays at 963. It is provisional for 3 more" in news(club, game_id, 1)
    assert_rebuilds(site)


def test_other_games_do_not_count(site, club, ann, bob):
    unrated = club.start(ann, bob)
    club.command(unrated, bob, commands.resign)
    abandoned = club.start(ann, bob, rated=True)
    act(Caller(site, "host"), abandoned, apply, commands.abandon)
    with_a_bot = club.invite(ann, bob, rated=True)
    club.command(with_a_bot, ann, commands.hand_over, 1, "bot")
    club.command(with_a_bot, ann, commands.resign)
    imported = archive.selfplay(site.catalogue.newest("barenpark"), 2, "elsewhere", {})
    run(Caller(site, "host"), archive.import_game, export(imported, []), {0: ann.address})
    played_on = seating.Plan(continuation(club.game(unrated), 4), [bob.address], rated=True)
    with pytest.raises(Invalid, match="cannot be rated"):
        run(as_player(site, ann), seating.open_game, played_on)
    assert_rebuilds(site)
    assert projected(site) == [[], []]
    assert news(club, unrated, 0) is None
    assert news(club, abandoned, 0) == "An abandoned game changes no rating."


@pytest.mark.both_databases
def test_games_count_as_their_logs_are_dated_however_the_clock_runs(site, club, clock, ann, bob):
    """It stands still, goes on and is set back."""
    chance, people = random.Random(1), [ann, bob, *map(club.person, ("Cy", "Di", "Ed"))]
    played = {}
    for hours in (0, 0, 5, 0, 1, -4, 0, 9, -20, 1):
        clock.advance(hours=hours)
        winner, *losers = chance.sample(people, chance.choice((2, 3)))
        places = {winner.name: 1} | {each.name: len(losers) + 1 for each in losers}
        played[clock(), won_by(club, winner, *losers)] = places
        assert listed(site) == calculated(*(played[ending] for ending in sorted(played)))
    assert site.read(games_as_they_ended) == [game_id for _, game_id in sorted(played)]
    assert_rebuilds(site)


@pytest.mark.both_databases
def test_erasing_an_account_changes_no_other_rating(site, club, clock, ann, bob, cy):
    for winner, loser in ((bob, ann), (bob, cy)):
        won_by(club, winner, loser)
        clock.advance(hours=1)
    running = club.start(ann, bob, cy, rated=True)
    exported = site.read(personal_data, site, bob)["rated_results"]
    assert [each["place"] for each in exported] == [1, 1]
    assert (exported[-1]["mu"], exported[-1]["sigma"]) == listed(site)["Bob"]
    erase_account(site, bob.id)
    club.command(running, cy, commands.resign)
    games = {"Bob": 1, "Ann": 2}, {"Bob": 1, "Cy": 2}, {"Ann": 1, "Bob": 3, "Cy": 3}
    assert listed(site) | {"Bob": None} == calculated(*games) | {"Bob": None}
    assert "Bob" not in listed(site)
    assert_rebuilds(site)
    with site.engine.connect() as db:
        for table in metadata.tables.values():
            assert bob.id not in repr(db.execute(select(table)).all())


def test_the_command_mends_wrong_figures(site, environ, club, clock, ann, bob, cy):
    for winner, loser in ((ann, bob), (bob, cy), (cy, ann)):
        won_by(club, winner, loser)
        clock.advance(hours=1)
    before = projected(site)
    with site.engine.begin() as db:
        db.execute(results.update().values(place=1, mu=1, change=1))
        db.execute(ratings.update().values(rating=1))
    assert CliRunner().invoke(main, ["rebuild"], env=environ).exit_code == 0
    assert projected(site) == before


@on_postgresql
def test_games_that_share_players_can_end_at_one_moment(site, club, ann, bob, cy):
    pairs = [(ann, bob), (bob, cy), (cy, ann), (bob, ann), (ann, cy)]
    games = {club.start(*pair, rated=True): pair for pair in pairs}
    together = Barrier(len(games))

    def resign(game_id):
        together.wait(30)
        club.command(game_id, games[game_id][1], commands.resign)

    with ThreadPoolExecutor(len(games)) as threads:
        list(threads.map(resign, games))
    in_order = (games[game_id] for game_id in sorted(games))
    assert listed(site) == calculated(*({won.name: 1, lost.name: 2} for won, lost in in_order))
    assert_rebuilds(site)


@on_postgresql
def test_a_game_that_is_being_rated_holds_up_no_other_peoples(site, club, ann, bob, cy):
    di, rated, done = club.person("Di"), Event(), Event()
    slow, shared = club.start(ann, bob, rated=True), club.start(ann, cy, rated=True)

    def linger():
        rated.set()
        assert done.wait(30)

    def resign_slowly(tx):
        apply(tx, commands.resign)
        tx.before_commit.append(linger)

    with ThreadPoolExecutor(1) as thread:
        ending = thread.submit(act, as_player(site, bob), slow, resign_slowly)
        assert rated.wait(30)
        won_by(club, cy, di)
        club.play_move(shared)
        assert listed(site).keys() == {"Cy", "Di"}
        done.set()
        ending.result()
    assert listed(site) == calculated({"Ann": 1, "Bob": 2}, {"Cy": 1, "Di": 2})
