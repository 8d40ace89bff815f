"""Reading ratings: a ruleset's list, and what one game did to one player's."""

from typing import NamedTuple

from sqlalchemy import Connection, func, select

from turnpost.domain.canonical import Json
from turnpost.domain.events import timestamp
from turnpost.domain.messages import listing, msg, nmsg, sentences
from turnpost.domain.ruleset import AnyRuleset
from turnpost.domain.wording import cited
from turnpost.service.accounts.membership import IS_MEMBER
from turnpost.service.boards.definition import Catalogue
from turnpost.service.club.skill import PROVISIONAL_GAMES, Skill
from turnpost.service.context import Site
from turnpost.service.errors import NotFound
from turnpost.service.games.transaction import StoredGame
from turnpost.service.store.directory import Member
from turnpost.service.store.tables.accounts import accounts
from turnpost.service.store.tables.ratings import competitors, ratings, results

PAGE = 25

_SKILL = ratings.c["mu", "sigma", "games", "rating"]
_RATED = (
    select(accounts.c.id, accounts.c.name, ratings.c.competitor_id, *_SKILL)
    .select_from(ratings.join(competitors).join(accounts))
    .where(IS_MEMBER)
)


class Ranked(NamedTuple):
    rank: int
    """Equal ratings share one."""
    account_id: str
    name: str
    skill: Skill


class Leaderboard(NamedTuple):
    rows: list[Ranked]
    more: bool

    def label(self, row: Ranked) -> str:
        """Return a row's name, with its tag if a namesake is listed too."""
        shared = sum(each.name == row.name for each in self.rows) > 1
        return Member(row.account_id, row.name).handle if shared else row.name


class Movement(NamedTuple):
    """What one game did to one player's rating."""

    before: int
    after: Skill
    left: bool

    @property
    def words(self) -> str:
        old, new = self.before, self.after.rating
        if new == old:
            moved = msg("Your rating stays at {new}.", new=new)
        elif new > old:
            moved = msg("Your rating rose from {old} to {new}.", old=old, new=new)
        else:
            moved = msg("Your rating fell from {old} to {new}.", old=old, new=new)
        to_go = nmsg(
            "It is provisional for one more game.",
            "It is provisional for {n} more games.",
            PROVISIONAL_GAMES - self.after.games,
        )
        why = msg("Resigning or being replaced counts as last place.")
        return sentences(why if self.left else "", moved, to_go if self.after.provisional else "")


def rated_rules(catalogue: Catalogue, ruleset: str) -> AnyRuleset:
    if ruleset not in catalogue.offered:
        unknown = msg("There is no game called {text} here. This site has {games}.")
        raise NotFound(unknown.filled(text=cited(ruleset), games=listing(catalogue.offered)))
    return catalogue.offered[ruleset].rules


def ratings_url(site: Site, ruleset: str) -> str:
    return f"{site.settings.base_url}/club/ratings/{ruleset}"


def leaderboard(db: Connection, ruleset: str, start: int = 0, most: int = PAGE) -> Leaderboard:
    """List members best first, leaving out the first `start`. Each has joined a rated game."""
    listed = _RATED.where(ratings.c.ruleset == ruleset)
    best_first = listed.order_by(ratings.c.rating.desc(), ratings.c.competitor_id.desc())
    found = db.execute(best_first.offset(start).limit(most + 1)).all()
    ranks: dict[int, int] = {}
    if start and found:  # A tie may have begun on the page before.
        first = found[0]
        tied = listed.with_only_columns(func.count()).where(
            ratings.c.rating == first.rating, ratings.c.competitor_id > first.competitor_id
        )
        ranks[first.rating] = start + 1 - db.scalars(tied).one()
    rows = [
        Ranked(ranks.setdefault(row.rating, number), row.id, row.name, Skill(*row[3:]))
        for number, row in enumerate(found[:most], start + 1)
    ]
    return Leaderboard(rows, len(found) > most)


def skills_of(db: Connection, account_id: str) -> dict[str, Skill]:
    """Return an account's skill in each ruleset in which it has a result."""
    theirs = select(ratings.c.ruleset, *_SKILL).join(competitors).filter_by(account_id=account_id)
    return {row.ruleset: Skill(*row[1:]) for row in db.execute(theirs.order_by(ratings.c.ruleset))}


def movement(db: Connection, stored: StoredGame, account_id: str) -> Movement | None:
    """Return what a game did to an account's rating, if it counted for them."""
    if not stored.settings.rated or stored.game.status != "finished":
        return None
    theirs = select(results).filter_by(game_id=stored.game.id).join(competitors)
    if not (row := db.execute(theirs.filter_by(account_id=account_id)).first()):
        return None
    after = Skill(row.mu, row.sigma, row.games, row.rating)
    return Movement(row.rating - row.change, after, row.score is None)


def rating_news(db: Connection, stored: StoredGame, seat: int) -> str | None:
    """Tell the holder of a seat what a rated game that has been played means for their rating."""
    game, account_id = stored.game, stored.seats[seat].account_id
    if not (stored.settings.rated and game.over and game.position and account_id):
        return None
    if moved := movement(db, stored, account_id):
        return moved.words
    if game.status == "abandoned":
        return msg("An abandoned game changes no rating.")
    return msg("You did not start this game, so it does not change your rating.")


def results_to_export(db: Connection, account_id: str) -> list[Json]:
    columns = results.c["ruleset", "place", "score", "mu", "sigma", "rating"]
    theirs = select(results.c.game_id.label("game"), results.c.ended_at, *columns)
    query = theirs.join(competitors).filter_by(account_id=account_id).order_by(results.c.ending)
    return [{**row, "ended_at": timestamp(row["ended_at"])} for row in db.execute(query).mappings()]
