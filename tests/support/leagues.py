"""Leagues for tests, and their games played quickly."""

from random import Random

from tests.support.club import as_player
from turnpost.domain.clocks import Clock
from turnpost.domain.events import Actor
from turnpost.domain.playing import play
from turnpost.service.club.leagues.organising import LeaguePlan, create_league, start_league
from turnpost.service.club.leagues.overview import overview_of
from turnpost.service.club.leagues.signing_up import join_league
from turnpost.service.context import Caller, run
from turnpost.service.games.transaction import act

PLAN = LeaguePlan("Spring Cup", "barenpark", {}, Clock(86_400), table_size=2, rounds=2)


def announced(site, organiser, players=(), **plan):
    league_id = run(as_player(site, organiser), create_league, PLAN._replace(**plan))
    for player in players:
        run(as_player(site, player), join_league, league_id)
    return league_id


def started(site, organiser, players, **plan):
    league_id = announced(site, organiser, players, **plan)
    run(as_player(site, organiser), start_league, league_id)
    return league_id


def open_games(site, league_id):
    return [table.game_id for table in site.read(overview_of, league_id).tables if not table.places]


def points(site, league_id):
    return {each.name: row.points for each, row in site.read(overview_of, league_id).standings()}


def play_at_random(site, game_id, until=lambda game: False):
    """Make any legal moves, which is many times quicker than asking the bot."""

    def moves(tx):
        game, chance = tx.game, Random(tx.game.seed)
        while not game.over and not until(game):
            seat = game.to_move[0]
            move = chance.choice(list(game.rules.legal_moves(game.position.state, seat)))
            assert not play(game, Actor(seat, "api", tx.now), game.seq, [str(move)]).error
        return game

    return act(Caller(site), game_id, moves).result
