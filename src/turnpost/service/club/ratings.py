"""The projection that turns finished rated games into results and ratings.

Games count in the order in which their logs say that they ended, whichever was stored first. One
that arrives out of that order, as after a clock was set back, has the games that build on it rated
again. So a rebuild, in any order, comes to the same figures as the site did while people played.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, select

from turnpost.domain.events import timestamp
from turnpost.domain.placings import Placing, placings
from turnpost.service.club.skill import Skill, after_a_game, after_leaving
from turnpost.service.games.transaction import GameTransaction, StoredGame
from turnpost.service.keys import random_key
from turnpost.service.store.database import insert_new, upsert
from turnpost.service.store.tables.ratings import competitors, entrants, ratings, results

_SKILL = results.c["mu", "sigma", "games", "rating"]


def update_ratings(tx: GameTransaction) -> None:
    """Note who starts a rated game, and rate them when it is finished."""
    game = tx.game
    goes_on = tx.new_entries and tx.before and tx.before.status == game.status
    # If the rules have failed since, the places that they once gave must stand.
    if not tx.stored.settings.rated or goes_on or game.fault or not game.position:
        return
    entered, placed = _enter(tx.db, tx.stored), placings(game)
    if placed and not any(placing.bot for placing in placed):
        _lock(tx.db, entered)
        _write_results(tx.db, tx.stored, entered, placed)
        _rate_from(tx.db, game.id, game.ruleset_id)


def ending_of(at: datetime, game_id: str) -> str:
    """Return the text by which results are put in order."""
    return f"{timestamp(at)} {game_id}"


def _enter(db: Connection, stored: StoredGame) -> list[str]:
    """Return each seat's competitor. They are noted at the start, before any can be erased."""
    game_id = stored.game.id
    noted = select(entrants.c.competitor_id).filter_by(game_id=game_id).order_by(entrants.c.seat)
    if entered := list(db.scalars(noted)):
        return entered
    entered = [_competitor_of(db, person.account_id) for person in stored.starters]
    rows = [{"game_id": game_id, "seat": n, "competitor_id": id_} for n, id_ in enumerate(entered)]
    db.execute(entrants.insert(), rows)
    return entered


def _competitor_of(db: Connection, account_id: str | None) -> str:
    new_id = random_key(16)
    if insert_new(db, competitors, {"id": new_id, "account_id": account_id}):
        return new_id
    known: str = db.scalars(select(competitors.c.id).filter_by(account_id=account_id)).one()
    return known


def _lock(db: Connection, competitor_ids: Iterable[str]) -> None:
    """Take turns with whoever else is rating one of these people. No other game waits."""
    theirs = select(competitors.c.id).where(competitors.c.id.in_(competitor_ids))
    db.execute(theirs.order_by(competitors.c.id).with_for_update(key_share=True))


def _write_results(
    db: Connection, stored: StoredGame, entered: Sequence[str], placed: Sequence[Placing]
) -> None:
    """Overwrite a game's places. Figures that are there stay, to show whether they change."""
    game, at = stored.game, stored.game.entries[-1].event.at
    shared = {
        "game_id": game.id,
        "ruleset": game.ruleset_id,
        "watchable": stored.settings.visibility == "members",
        "ended_at": at,
        "ending": ending_of(at, game.id),
    }
    for competitor_id, (seat, place, score, _) in zip(entered, placed, strict=True):
        row = shared | {"competitor_id": competitor_id, "place": place, "score": score}
        new = upsert(db, results).values(row | Skill()._asdict() | {"seat": seat, "change": 0})
        db.execute(new.on_conflict_do_update(index_elements=results.primary_key, set_=row))


def _rate_from(db: Connection, game_id: str, ruleset: str) -> None:
    """Rate a game and then, earliest first, every later one whose figures that changes."""
    due = {"": game_id}
    while due:
        due |= _rate(db, due.pop(min(due)), ruleset)


def _rate(db: Connection, game_id: str, ruleset: str) -> dict[str, str]:
    """Rate one game. Return by `ending` the next game of each player whose figures have changed."""
    of_the_game = select(results).filter_by(game_id=game_id).order_by(results.c.seat)
    _lock(db, db.scalars(of_the_game.with_only_columns(results.c.competitor_id)).all())
    rows = db.execute(of_the_game).all()
    before = [_skill_before(db, row.competitor_id, ruleset, row.ending) for row in rows]
    after = after_a_game(before, [row.place for row in rows])
    due = {}
    for row, old, earned in zip(rows, before, after, strict=True):
        new = after_leaving(old, earned) if row.score is None else earned
        figures = new._asdict() | {"change": new.rating - old.rating}
        db.execute(results.update().filter_by(game_id=game_id, seat=row.seat).values(figures))
        later = select(*results.c["ending", "game_id"]).where(
            _of(row.competitor_id, ruleset), results.c.ending > row.ending
        )
        if not (following := db.execute(later.order_by(results.c.ending).limit(1)).first()):
            _set_rating(db, row.competitor_id, ruleset, new)
        elif new != Skill(row.mu, row.sigma, row.games, row.rating):
            due[following.ending] = following.game_id
    return due


def _skill_before(db: Connection, competitor_id: str, ruleset: str, ending: str) -> Skill:
    earlier = select(*_SKILL).where(_of(competitor_id, ruleset), results.c.ending < ending)
    return Skill(*db.execute(earlier.order_by(results.c.ending.desc()).limit(1)).first() or ())


def _set_rating(db: Connection, competitor_id: str, ruleset: str, skill: Skill) -> None:
    figures = skill._asdict()
    new = upsert(db, ratings).values(competitor_id=competitor_id, ruleset=ruleset, **figures)
    db.execute(new.on_conflict_do_update(index_elements=ratings.primary_key, set_=figures))


def _of(competitor_id: str, ruleset: str) -> ColumnElement[bool]:
    return (results.c.competitor_id == competitor_id) & (results.c.ruleset == ruleset)
