"""A member's record in rated games, as far as another member may know it.

A rating is open to the club, and so is how it stood on each day. A game is shown only if members
could watch it, or the reader played in it.
"""

from collections import defaultdict
from datetime import date, datetime, tzinfo
from typing import NamedTuple

from sqlalchemy import Connection, ScalarSelect, select

from turnpost.domain.audit import GAME_ID
from turnpost.domain.messages import msg
from turnpost.service.accounts.membership import is_member
from turnpost.service.accounts.people import account_by_id
from turnpost.service.club.rating_lists import skills_of
from turnpost.service.club.skill import Skill
from turnpost.service.errors import NotFound
from turnpost.service.store import directory, seats
from turnpost.service.store.directory import Member
from turnpost.service.store.seats import FORMER_PLAYER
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
    rating: int
    change: int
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
    found = _results(db, account_id, reader_id, after)
    return Record(
        Member(account.id, account.name),
        [_course(db, account_id, ruleset, skill, zone) for ruleset, skill in skills.items()],
        None if own else _head_to_head(db, account_id, reader_id),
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


def _results(db: Connection, account_id: str, reader_id: str, after: str | None) -> list[Result]:
    played = seats.games_of(reader_id).union(seats.games_left_by(reader_id))
    name = select(game_settings.c.name).filter_by(game_id=results.c.game_id).scalar_subquery()
    columns = results.c["ruleset", "ended_at", "place", "score", "rating", "change"]
    shown = (
        select(results.c.game_id, name, *columns)
        .where(results.c.competitor_id == _competitor(account_id))
        .where(results.c.watchable | results.c.game_id.in_(played))
    )
    if after:
        mark = shown.with_only_columns(results.c.ending).where(results.c.game_id == after)
        if not (ending := GAME_ID.fullmatch(after) and db.scalar(mark)):
            raise NotFound(msg("That game is not among this member’s results."))
        shown = shown.where(results.c.ending < ending)
    rows = db.execute(shown.order_by(results.c.ending.desc()).limit(PAGE + 1)).all()
    opponents = _opponents(db, account_id, [row.game_id for row in rows])
    return [Result._make((*row, opponents[row.game_id])) for row in rows]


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


def _head_to_head(db: Connection, account_id: str, reader_id: str) -> HeadToHead:
    theirs = results.alias()
    leads = db.scalars(
        select(theirs.c.place - results.c.place)
        .join_from(results, theirs, theirs.c.game_id == results.c.game_id)
        .where(results.c.competitor_id == _competitor(reader_id))
        .where(theirs.c.competitor_id == _competitor(account_id))
    ).all()
    ahead, level = sum(lead > 0 for lead in leads), leads.count(0)
    return HeadToHead(ahead, level, len(leads) - ahead - level)


def _competitor(account_id: str) -> ScalarSelect[str]:
    theirs = select(competitors.c.id).filter_by(account_id=account_id)
    return theirs.correlate(None).scalar_subquery()
