"""A member's ratings and results, as far as another member may know it.

A rating is open to the club, and so is how it stood on each day. A game is shown only if members
could watch it, or the reader played in it.
"""

from collections import defaultdict
from datetime import date, datetime, tzinfo
from typing import Any, NamedTuple

from sqlalchemy import Connection, ScalarSelect, Select, select

from turnpost.domain.audit import GAME_ID
from turnpost.domain.messages import msg
from turnpost.service.accounts.membership import is_member
from turnpost.service.accounts.people import account_by_id
from turnpost.service.club.rating_lists import skills_of
from turnpost.service.club.ratings import ending_of
from turnpost.service.club.skill import Skill
from turnpost.service.club.unrated_games import Unrated, unrated_games
from turnpost.service.errors import NotFound
from turnpost.service.games.watching import GUEST
from turnpost.service.store import directory, seats
from turnpost.service.store.directory import Member
from turnpost.service.store.seats import FORMER_PLAYER
from turnpost.service.store.summaries import Mark
from turnpost.service.store.tables.accounts import accounts
from turnpost.service.store.tables.club import game_settings
from turnpost.service.store.tables.ratings import competitors, results

PAGE = 20
HISTORY = 100
"""A rating is followed back through this many games."""


class Course(NamedTuple):
    """One rating over time."""

    ruleset: str
    skill: Skill
    start: int
    """What it was before the first of `days`."""
    days: dict[date, int]
    """What it was at the end of each day on which it moved, earliest first."""


class Result(NamedTuple):
    game_id: str
    name: str | None
    ruleset: str
    ended_at: datetime
    place: int
    score: int | None
    """None if the member resigned or was replaced."""
    rating: int | None
    change: int | None
    """Both are None if the game was not rated."""
    opponents: list[str]


class HeadToHead(NamedTuple):
    """How often the reader was placed ahead of the member, level with them, and behind them."""

    ahead: int
    level: int
    behind: int


class Record(NamedTuple):
    member: Member
    courses: list[Course]
    head_to_head: HeadToHead | None
    """None on the reader's own page."""
    results: list[Result]
    """The latest first."""
    more: bool


def record_of(
    db: Connection, account_id: str, reader_id: str, zone: tzinfo, after: str | None = None
) -> Record:
    """Return a member's record, with the results that follow the game `after`."""
    own = account_id == reader_id
    account = account_by_id(db, account_id) if account_id.isalnum() else None
    skills = skills_of(db, account.id) if account else {}
    if not account or not (own or _appears(db, account.id, rated=bool(skills))):
        raise NotFound(msg("No member with that id has chosen to appear here."))
    unrated = unrated_games(db, account_id, reader_id)
    found = _results(db, account_id, reader_id, unrated, after)
    return Record(
        Member(account.id, account.name),
        [_course(db, account_id, ruleset, skill, zone) for ruleset, skill in skills.items()],
        None if own else _head_to_head(db, account_id, reader_id, unrated),
        found[:PAGE],
        more=len(found) > PAGE,
    )


def _appears(db: Connection, account_id: str, *, rated: bool) -> bool:
    return is_member(db, account_id) and (rated or directory.is_listed(db, account_id))


def _course(db: Connection, account_id: str, ruleset: str, skill: Skill, zone: tzinfo) -> Course:
    theirs = select(*results.c["ended_at", "rating", "change"]).filter_by(
        competitor_id=_competitor(account_id), ruleset=ruleset
    )
    rows = db.execute(theirs.order_by(results.c.ending.desc()).limit(HISTORY)).all()
    days = {row.ended_at.astimezone(zone).date(): row.rating for row in reversed(rows)}
    return Course(ruleset, skill, rows[-1].rating - rows[-1].change if rows else skill.rating, days)


def _results(
    db: Connection, account_id: str, reader_id: str, unrated: list[Unrated], after: str | None
) -> list[Result]:
    """Return a page of rated and unrated games together, and one more if there is one."""
    shown = _rated_games(account_id, reader_id)
    if after:
        mark = _mark(db, shown, unrated, after)
        shown = shown.where(results.c.ending < ending_of(*mark))
        unrated = [game for game in unrated if (game.ended_at, game.game_id) < mark]
    rows = db.execute(shown.order_by(results.c.ending.desc()).limit(PAGE + 1)).all()
    opponents = _opponents(db, account_id, [row.game_id for row in rows])
    found = [Result._make((*row, opponents[row.game_id])) for row in rows]
    names = seats.names_in(db, [game.game_id for game in unrated[: PAGE + 1]])
    found += (_unrated_result(game, names[game.game_id]) for game in unrated[: PAGE + 1])
    return sorted(found, key=lambda each: (each.ended_at, each.game_id), reverse=True)[: PAGE + 1]


def _rated_games(account_id: str, reader_id: str) -> Select[*tuple[Any, ...]]:
    own = results.alias()
    # Somebody who lost their seat before the start has not played.
    started = select(own.c.game_id).where(own.c.competitor_id == _competitor(reader_id))
    played = seats.games_of(reader_id).union(started)
    name = select(game_settings.c.name).filter_by(game_id=results.c.game_id).scalar_subquery()
    columns = results.c["ruleset", "ended_at", "place", "score", "rating", "change"]
    return (
        select(results.c.game_id, name, *columns)
        .where(results.c.competitor_id == _competitor(account_id))
        .where(results.c.watchable | results.c.game_id.in_(played))
    )


def _mark(
    db: Connection, rated: Select[*tuple[Any, ...]], unrated: list[Unrated], game_id: str
) -> Mark:
    ended_at = next((game.ended_at for game in unrated if game.game_id == game_id), None)
    if not ended_at and GAME_ID.fullmatch(game_id):
        one = rated.with_only_columns(results.c.ended_at).where(results.c.game_id == game_id)
        ended_at = db.scalar(one)
    if not ended_at:
        raise NotFound(msg("That game is not among this member’s results."))
    return ended_at, game_id


def _unrated_result(game: Unrated, names: list[str]) -> Result:
    own = game.seat
    others = sorted(set(range(len(names))) - {own}, key=game.merit, reverse=True)
    opponents = [names[seat] if game.joined(seat) else GUEST for seat in others]
    score = None if game.left(own) else game.scores[own]
    about = game.game_id, game.name, game.ruleset, game.ended_at
    return Result(*about, game.place(own), score, None, None, opponents)


def _opponents(db: Connection, account_id: str, game_ids: list[str]) -> dict[str, list[str]]:
    others = (
        select(results.c.game_id, accounts.c.name)
        .select_from(results.join(competitors).outerjoin(accounts))
        .where(results.c.game_id.in_(game_ids), results.c.competitor_id != _competitor(account_id))
    )
    names = defaultdict(list)
    for game_id, name in db.execute(others.order_by(*results.c["place", "seat"])):
        names[game_id].append(name or FORMER_PLAYER)
    return names


def _head_to_head(
    db: Connection, account_id: str, reader_id: str, unrated: list[Unrated]
) -> HeadToHead:
    theirs = results.alias()
    leads = list(
        db.scalars(
            select(theirs.c.place - results.c.place)
            .join_from(results, theirs, theirs.c.game_id == results.c.game_id)
            .where(results.c.competitor_id == _competitor(reader_id))
            .where(theirs.c.competitor_id == _competitor(account_id))
        )
    )
    for game in unrated:
        if game.readers_seat is not None and game.joined(game.readers_seat):
            leads.append(game.place(game.seat) - game.place(game.readers_seat))
    ahead, level = sum(lead > 0 for lead in leads), leads.count(0)
    return HeadToHead(ahead, level, len(leads) - ahead - level)


def _competitor(account_id: str) -> ScalarSelect[str]:
    theirs = select(competitors.c.id).filter_by(account_id=account_id)
    return theirs.correlate(None).scalar_subquery()
