"""A whole league, against a calculation that knows only docs/club.md and the games' scores."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations
from statistics import mean

import pytest
from click.testing import CliRunner
from openskill.models import PlackettLuce

from tests.slow_play.passing import pass_time
from tests.support.club import as_player
from tests.support.leagues import open_games, play_at_random, started
from turnpost.service.cli.commands.rebuild import rebuild
from turnpost.service.club.leagues.overview import overview_of
from turnpost.service.club.leagues.signing_up import leave_league
from turnpost.service.club.rating_lists import leaderboard
from turnpost.service.context import run
from turnpost.service.games import seating
from turnpost.service.games.transaction import act
from turnpost.service.store.tables.leagues import league_tables
from turnpost.service.store.tables.ratings import ratings, results
from turnpost.service.workflows.personal_data import erase_account

POINTS = {4: [7, 5, 3, 1], 3: [7, 4, 1]}


def expected_standings(games):
    """Each game maps its players, in the seats' order, to how well they did: None if they left."""
    points, wins, met = defaultdict(Fraction), Counter(), defaultdict(list)
    for game in games:
        stayed = sorted((merit for merit in game.values() if merit), reverse=True)
        for name, merit in game.items():
            shared = [
                each
                for each, other in zip(POINTS[len(game)], stayed, strict=False)
                if other == merit
            ]
            points[name] += Fraction(sum(shared), len(shared) or 1)
            wins[name] += shared == [7]
            met[name] += game.keys() - {name}
    rows = {name: (points[name], wins[name], mean(map(points.get, met[name]))) for name in points}
    return {
        name: (1 + sum(other > row for other in rows.values()), *row) for name, row in rows.items()
    }


def expected_ratings(games):
    model = PlackettLuce()
    known = defaultdict(model.rating)
    for game in games:
        stayed = [merit for merit in game.values() if merit]
        ranks = [
            1 + sum(o > merit for o in stayed) if merit else len(game) for merit in game.values()
        ]
        rated = model.rate([[known[name]] for name in game], ranks=ranks)
        known.update(zip(game, (rating for [rating] in rated), strict=True))
    return {name: (rating.mu, rating.sigma) for name, rating in known.items()}


@pytest.mark.both_databases
def test_a_league_of_thirty_over_five_rounds(site, club, monkeypatch):
    people = {name: club.person(name) for name in (f"P{number}" for number in range(1, 31))}
    stand_in = club.person("Sam")
    league_id = started(site, club.person("Olga"), people.values(), table_size=4, rounds=5)
    games, seated = [], []

    def drop_out(game_id, names):
        run(as_player(site, people[names[0]]), leave_league, league_id)

    def delete_account(game_id, names):
        erase_account(site, people[names[0]].id)
        return names[0]

    def be_replaced(game_id, names):
        [late] = club.game(game_id).to_move
        pass_time(site, hours=25)
        act(
            as_player(site, people[names[late - 1]]),
            game_id,
            seating.hand_over,
            late,
            stand_in.address,
        )
        act(as_player(site, stand_in), game_id, seating.join)
        return names[late]

    for mishap in (None, drop_out, delete_account, be_replaced, None):
        tables = {game_id: club.table(game_id).names for game_id in open_games(site, league_id)}
        seated.append({name for names in tables.values() for name in names})
        for number, (game_id, names) in enumerate(tables.items()):
            left = None
            if mishap and number == 3:
                play_at_random(site, game_id, until=lambda game: game.seq > 60)
                left = mishap(game_id, names)
            game = play_at_random(site, game_id)
            merits = game.rules.standings(game.position.state)
            games.append({n: None if n == left else merits[s] for s, n in enumerate(names)})
            pass_time(site, minutes=1)

    assert site.read(overview_of, league_id).league.status == "finished"
    assert [len(names) for names in seated] == [30, 30, 29, 28, 28]
    assert sum(None in game.values() for game in games) == 2
    meetings = Counter(pair for game in games for pair in combinations(sorted(game), 2))
    assert set(meetings.values()) == {1}
    [erased] = seated[2] - seated[3]
    standings, rated = expected_standings(games), expected_ratings(games)
    standings["Former player"] = standings.pop(erased)
    del rated[erased]

    def shown():
        ranked = site.read(overview_of, league_id).standings()
        return (
            {each.name: (row.rank, row.points, row.wins, row.opposition) for each, row in ranked},
            {row.name: row.skill[:2] for row in site.read(leaderboard, "barenpark", most=50).rows},
        )

    assert shown() == (standings, rated)
    with site.engine.begin() as db:
        db.execute(league_tables.update().values(places=None, abandoned=None))
        db.execute(ratings.delete())
        db.execute(results.delete())
    monkeypatch.setattr("turnpost.service.cli.commands.rebuild.open_site", lambda: site)
    assert CliRunner().invoke(rebuild).exit_code == 0
    assert shown() == (standings, rated)
