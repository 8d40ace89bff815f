"""Rated games that end at once, and what OpenSkill makes of a list of them."""

from collections import defaultdict

from openskill.models import PlackettLuce

from turnpost.domain import commands
from turnpost.service.club.rating_lists import leaderboard


def won_by(club, winner, *losers, **plan):
    """Return the id of a rated game that everyone else has resigned."""
    game_id = club.start(winner, *losers, rated=True, **plan)
    for loser in losers:
        club.command(game_id, loser, commands.resign)
    return game_id


def listed(site, ruleset="barenpark"):
    rows = site.read(leaderboard, ruleset).rows
    return {row.name: (row.skill.mu, row.skill.sigma) for row in rows}


def shown(mu, sigma):
    return round(1000 + 20 * (mu - 3 * sigma))


def calculated(*games):
    """Rate games in the order given. Each is its players' places by name, in the seats' order."""
    model = PlackettLuce()
    known = defaultdict(model.rating)
    for game in games:
        before = [(known[name].mu, known[name].sigma) for name in game]
        rated = model.rate([[known[name]] for name in game], ranks=list(game.values()))
        for (name, place), (mu, sigma), [new] in zip(game.items(), before, rated, strict=True):
            gains = new.mu > mu or shown(new.mu, new.sigma) > shown(mu, sigma)
            # Only those who left can share the very last place.
            left = place == len(game)
            known[name] = model.rating(min(mu, new.mu), sigma) if left and gains else new
    return {name: (rating.mu, rating.sigma) for name, rating in known.items()}
