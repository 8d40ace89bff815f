"""The arithmetic of ratings: OpenSkill's Plackett-Luce model, with its own defaults."""

from collections.abc import Sequence
from typing import NamedTuple

FIRST_RATING = 1000
PROVISIONAL_GAMES = 5
"""A rating from fewer games is provisional."""

_SCALE = 20


class Skill(NamedTuple):
    """What somebody's games in one ruleset say of them."""

    mu: float = 25
    sigma: float = 25 / 3
    games: int = 0
    rating: int = FIRST_RATING
    """The cautious estimate `mu - 3 * sigma`, scaled. One lucky game does not top the list."""

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


def after_leaving(old: Skill, new: Skill) -> Skill:
    """Take back what somebody would gain by leaving, from a tie with others who left."""
    if new.mu <= old.mu and new.rating <= old.rating:
        return new
    mu = min(old.mu, new.mu)
    return Skill(mu, old.sigma, new.games, _rating(mu, old.sigma))


def after_a_game(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    from openskill.models import PlackettLuce  # Few processes ever see a rated game end.

    model = PlackettLuce()
    teams = [[model.rating(skill.mu, skill.sigma)] for skill in skills]
    rated = model.rate(teams, ranks=list(places))
    return [
        Skill(new.mu, new.sigma, old.games + 1, _rating(new.mu, new.sigma))
        for old, [new] in zip(skills, rated, strict=True)
    ]


def _rating(mu: float, sigma: float) -> int:
    return round(FIRST_RATING + _SCALE * (mu - 3 * sigma))
