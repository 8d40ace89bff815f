"""What is stored about leagues. Whatever changes one locks its row first, and so takes turns."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, exists, func, select, tuple_

from turnpost.domain.canonical import Json
from turnpost.domain.clocks import Clock
from turnpost.domain.messages import msg
from turnpost.service.accounts.membership import IS_MEMBER
from turnpost.service.club.leagues.pairing import Round
from turnpost.service.club.leagues.standings import Result
from turnpost.service.errors import NotFound
from turnpost.service.store.directory import Member
from turnpost.service.store.seats import FORMER_PLAYER
from turnpost.service.store.tables.accounts import accounts
from turnpost.service.store.tables.leagues import league_players, league_tables, leagues

Status = Literal["signing-up", "running", "finished", "cancelled"]
OPEN: tuple[Status, ...] = ("signing-up", "running")

State = Literal["playing", "left", "removed"]

ID_LENGTH = 6
"""Short enough to type into a mail."""


class League(NamedTuple):
    id: str
    name: str
    organiser_id: str | None
    ruleset: str
    options: Json
    clock: Clock | None
    table_size: int
    rounds: int
    rated: bool
    status: Status
    round: int
    """The latest that has been opened; 0 before the start."""
    created_at: datetime
    organiser: str
    playing: int
    """How many the next round would seat."""


class Player(NamedTuple):
    number: int
    account_id: str | None
    name: str
    state: State
    """Somebody who is suspended or erased has left."""


class Table(NamedTuple):
    """A game, or else one player's bye."""

    round: int
    number: int
    game_id: str | None
    players: list[int]
    places: list[int] | None
    abandoned: bool | None

    @property
    def result(self) -> Result:
        """Empty while the game goes on."""
        return dict(zip(self.players, self.places, strict=True)) if self.places else {}


_PLAYING = (
    select(func.count())
    .select_from(league_players.join(accounts))
    .where(league_players.c.league_id == leagues.c.id, league_players.c.state == "playing")
    .where(IS_MEMBER)
    .correlate(leagues)
)
_ORGANISER = select(accounts.c.name).where(accounts.c.id == leagues.c.organiser_id)
_LEAGUES = select(
    *leagues.c[League._fields[:-2]], _ORGANISER.scalar_subquery(), _PLAYING.scalar_subquery()
).order_by(leagues.c.created_at.desc(), leagues.c.id.desc())
_AWAITED = league_tables.c.due_at.is_not(None)


def find(db: Connection, league_id: str) -> League | None:
    if not (league_id.isascii() and league_id.isalnum()):
        return None
    row = db.execute(_LEAGUES.where(leagues.c.id == league_id)).first()
    return _league(row) if row else None


def require(db: Connection, league_id: str) -> League:
    if not (league := find(db, league_id)):
        raise NotFound(msg("There is no league with that id."))
    return league


def lock(db: Connection, league_id: str) -> League:
    """Wait for whoever else is changing a league, and return it as they have left it."""
    # An update is the one lock that both databases have.
    change(db, require(db, league_id).id, round=leagues.c.round)
    return require(db, league_id)


def with_status(
    db: Connection, status: Status, limit: int, after: str | None = None
) -> list[League]:
    """List leagues, newest first, from the one that follows the league `after`."""
    query = _LEAGUES.where(leagues.c.status == status)
    if after:
        last = require(db, after)
        query = query.where(tuple_(*leagues.c["created_at", "id"]) < (last.created_at, last.id))
    return [_league(row) for row in db.execute(query.limit(limit))]


def leagues_of(
    db: Connection, account_id: str, statuses: Sequence[Status] = (), limit: int | None = None
) -> list[League]:
    """List the leagues that an account organises or plays in, newest first."""
    plays = select(league_players.c.league_id).filter_by(account_id=account_id, state="playing")
    organises = select(leagues.c.id).filter_by(organiser_id=account_id).correlate(None)
    query = _LEAGUES.where(leagues.c.id.in_(plays.union(organises))).limit(limit)
    if statuses:
        # As an expression, lest the database go through all leagues of a status by their index.
        query = query.where(leagues.c.status.concat("").in_(statuses))
    return [_league(row) for row in db.execute(query)]


def states_of(db: Connection, account_id: str) -> dict[str, State]:
    """Map the leagues that an account has signed up for to its state in each."""
    entries = select(*league_players.c["league_id", "state"]).filter_by(account_id=account_id)
    return dict(db.execute(entries).all())


def players_of(db: Connection, league_id: str) -> dict[int, Player]:
    """Map numbers to players, in the order in which they signed up. Namesakes get their tags."""
    entry = league_players.c
    query = select(entry.number, entry.account_id, entry.state, accounts.c.name, IS_MEMBER)
    query = query.select_from(league_players.outerjoin(accounts)).order_by(entry.number)
    rows = db.execute(query.where(entry.league_id == league_id)).all()
    bearers, players = Counter(row.name for row in rows), {}
    for number, account_id, state, name, is_member in rows:
        shown = Member(account_id, name).handle if name and bearers[name] > 1 else name
        gone = state == "playing" and not is_member
        players[number] = Player(
            number, account_id, shown or FORMER_PLAYER, "left" if gone else state
        )
    return players


def tables_of(db: Connection, league_id: str) -> list[Table]:
    query = select(*league_tables.c[Table._fields]).filter_by(league_id=league_id)
    return [Table(*row) for row in db.execute(query.order_by(*league_tables.primary_key))]


def table_of(db: Connection, game_id: str) -> tuple[League, Table] | None:
    """Find the league to which a game belongs."""
    query = select(league_tables.c.league_id, *league_tables.c[Table._fields])
    row = db.execute(query.filter_by(game_id=game_id)).first()
    return (require(db, row[0]), Table(*row[1:])) if row else None


def has_bye(db: Connection, league: League, account_id: str) -> bool:
    """Say whether a member sits out a league's present round."""
    own = select(league_players.c.number).filter_by(league_id=league.id, account_id=account_id)
    byes = select(league_tables.c.players).filter_by(league_id=league.id, round=league.round)
    return [db.scalar(own)] in db.scalars(byes.filter_by(game_id=None)).all()


def planned_rounds(db: Connection, league_id: str) -> list[Round]:
    planned = db.execute(select(leagues.c.planned).filter_by(id=league_id)).scalar_one()
    return [Round(*each) for each in planned]


def due_games(db: Connection, now: datetime, longest: timedelta, limit: int) -> Sequence[str]:
    """List the games to be looked at, with any that a wrong clock has put off for too long."""
    games, due_at = select(league_tables.c.game_id), league_tables.c.due_at
    due = games.where(due_at <= now).union_all(games.where(due_at > now + longest))
    return db.scalars(due.limit(limit)).all()


def between_rounds(db: Connection, now: datetime, pause: timedelta) -> Sequence[tuple[str, int]]:
    """List the running leagues that wait for no game, each with its round."""
    waits = exists().where(league_tables.c.league_id == leagues.c.id, _AWAITED)
    failed_at = leagues.c.failed_at
    rested = failed_at.is_(None) | ~failed_at.between(now - pause, now)
    running = select(*leagues.c["id", "round"]).filter_by(status="running")
    return db.execute(running.where(~waits, rested)).all()


def unstarted_since(db: Connection, time: datetime) -> Sequence[str]:
    unstarted = select(leagues.c.id).filter_by(status="signing-up")
    return db.scalars(unstarted.where(leagues.c.created_at <= time)).all()


def add(db: Connection, **columns: object) -> None:
    db.execute(leagues.insert(), {"status": "signing-up", "round": 0, "planned": []} | columns)


def change(db: Connection, league_id: str, **columns: object) -> None:
    db.execute(leagues.update().filter_by(id=league_id).values(**columns))


def add_player(db: Connection, league_id: str, number: int, account_id: str) -> None:
    row = {"league_id": league_id, "number": number, "account_id": account_id, "state": "playing"}
    db.execute(league_players.insert(), row)


def set_state(db: Connection, league_id: str, number: int, state: State) -> None:
    entry = league_players.update().filter_by(league_id=league_id, number=number)
    db.execute(entry.values(state=state))


def forget_player(db: Connection, league_id: str, number: int) -> None:
    db.execute(league_players.delete().filter_by(league_id=league_id, number=number))


def add_table(db: Connection, league_id: str, table: Table, due_at: datetime | None) -> None:
    db.execute(league_tables.insert(), table._asdict() | {"league_id": league_id, "due_at": due_at})


def change_table(db: Connection, game_id: str, **columns: object) -> None:
    """Change a game's table, if it has one."""
    db.execute(league_tables.update().filter_by(game_id=game_id).values(**columns))


def look_at_game(db: Connection, game_id: str, at: datetime) -> None:
    _set_due(db, league_tables.c.game_id == game_id, at)


def look_at_games(db: Connection, league_id: str, at: datetime | None) -> None:
    """Say when to look at the games that a league still waits for, or that it waits no more."""
    _set_due(db, league_tables.c.league_id == league_id, at)


def _set_due(db: Connection, which: ColumnElement[bool], at: datetime | None) -> None:
    db.execute(league_tables.update().where(which, _AWAITED).values(due_at=at))


def _league(row: Sequence[Any]) -> League:
    league = League(*row)
    clock = Clock(*league.clock) if league.clock else None
    return league._replace(clock=clock, organiser=league.organiser or FORMER_PLAYER)
