"""One row for each game, so that lists and sweeps replay nothing. The log can rebuild it."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, Literal, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Exists,
    Select,
    Subquery,
    bindparam,
    exists,
    func,
    select,
    tuple_,
)

from turnpost.domain.audit import GAME_ID
from turnpost.domain.canonical import Json
from turnpost.domain.clocks import Clock
from turnpost.domain.events import timestamp
from turnpost.domain.game import OPEN, Game, Holder, Status
from turnpost.domain.levels import Level
from turnpost.service.store import game_settings, seats
from turnpost.service.store.backlog import Backlog, measure
from turnpost.service.store.database import UnitOfWork
from turnpost.service.store.game_settings import PLAIN, GameSettings
from turnpost.service.store.tables.games import seeds, summaries

ClubList = Literal["open", "running", "finished"]
"""The tables that have an open seat, and the games that members may watch."""

NO_SEAT = -1

# No index fits an expression. SQLite would go through all games of a status, rather than a few.
_STATUS, _LISTED_AS = summaries.c.status + "", summaries.c.listed_as + ""
_IS_OPEN = _STATUS.in_(OPEN)
_UPDATE = summaries.update().where(summaries.c.game_id == bindparam("id"))
_LISTED = select(
    summaries.c.game_id.label("id"), summaries, seeds.c.imported, *game_settings.COLUMNS
).select_from(game_settings.joined_to(summaries.join(seeds)))


class Terms(NamedTuple):
    """What a game is played with."""

    rules_version: int
    options: Json
    clock: Clock | None
    plays_on: bool
    """Whether it begins at a position of another game."""
    levels: Sequence[Level] = ()
    """The bot's, by seat. A summary that was written before there were levels has none."""

    @classmethod
    def of(cls, game: Game) -> "Terms":
        version = game.entry(1).event.data["rules_version"]
        return cls(version, game.options, game.clock, game.origin is not None, game.levels)

    @classmethod
    def read(cls, data: Json) -> "Terms":
        return cls(**data)._replace(clock=data["clock"] and Clock(*data["clock"]))


class Pace(NamedTuple):
    """How one seat stands for time. Only a seat whose move is due has the first two."""

    runs_from: datetime | None = None
    deadline: datetime | None = None
    away_until: datetime | None = None
    overdue: bool = False

    @classmethod
    def of(cls, game: Game, seat: int) -> "Pace":
        away = game.away_until(seat, game.entries[-1].event.at)
        if turn := game.timed_turns.get(seat):
            return cls(turn.runs_from, turn.deadline, away, turn.overdue)
        return cls(away_until=away)

    @classmethod
    def read(cls, data: Json) -> "Pace":
        times = {name: datetime.fromisoformat(data[name]) for name in data.keys() - {"overdue"}}
        return cls(**times, overdue=data["overdue"])

    def written(self) -> Json:
        values = self._asdict().items()
        times = {name: timestamp(at) for name, at in values if isinstance(at, datetime)}
        return {**times, "overdue": self.overdue}

    def left(self, now: datetime) -> timedelta | None:
        """Return the time left for the turn, which stands still during an absence."""
        if not self.runs_from or not self.deadline:
            return None
        return max(timedelta(), self.deadline - max(now, self.runs_from))

    def is_away(self, now: datetime) -> bool:
        return self.away_until is not None and self.away_until > now


class GameSummary(NamedTuple):
    id: str
    ruleset: str
    status: Status
    seq: int
    head: str
    holders: list[Holder]
    scores: list[int]
    to_move: list[int]
    waiting_for: list[int]
    winners: list[int]
    created_at: datetime
    updated_at: datetime
    imported: bool
    seat: int
    """The account's own. In one of the club's lists it may be `NO_SEAT`."""
    names: list[str]
    terms: Terms | None = None
    paces: Sequence[Pace] = ()
    """By seat. Like `terms`, missing from a summary that release 1.0.0 wrote."""
    settings: GameSettings = PLAIN
    stand_ins: Sequence[int] = ()
    """The seats that the bot has taken over from a player."""

    @property
    def overdue(self) -> list[int]:
        """The other seats whose time has run out."""
        return [seat for seat, pace in enumerate(self.paces) if pace.overdue and seat != self.seat]

    @property
    def vacant(self) -> list[int]:
        """The seats that nobody has, and to which nobody is invited."""
        return [seat for seat, holder in enumerate(self.holders) if holder == "declined"]

    @property
    def open_seats(self) -> list[int]:
        return [seat for seat, holder in enumerate(self.holders) if holder == "open"]

    def time_left(self, now: datetime) -> timedelta | None:
        """Return what the clock leaves the account to move in, or else whoever has the least.

        There is none to tell without a clock, or once the log says that another's has run out.
        """
        if not self.terms or not self.terms.clock:
            return None
        seats = [self.seat] if self.seat in self.to_move else set(self.to_move) - {*self.overdue}
        spans = (self.paces[seat].left(now) for seat in seats)
        return min((left for left in spans if left is not None), default=None)


class Overview(NamedTuple):
    """What the host's lists show of a game."""

    id: str
    ruleset: str
    status: Status
    seq: int
    holders: list[Holder]
    waiting_for: list[int]
    created_at: datetime
    updated_at: datetime
    silent_since: datetime | None
    name: str | None
    names: list[str]


class Among(NamedTuple):
    """Some games, and all those of some accounts."""

    games: Sequence[str]
    players: Sequence[str]


Mark = tuple[datetime, str]
"""A place in a list that is sorted by a time and then by a key."""

_AS_STORED = GameSummary._fields[: GameSummary._fields.index("seat")]


def write_summary(
    db: Connection, game: Game, due_at: datetime | None, settings: GameSettings = PLAIN
) -> None:
    row = {
        "listed_as": _club_list(game, settings),
        "status": game.status,
        "seq": game.seq,
        "head": game.head,
        "holders": game.holders,
        "scores": game.recorded_scores(),
        "to_move": game.to_move,
        "waiting_for": sorted(game.waiting_for),
        "winners": game.winners,
        "updated_at": game.entries[-1].event.at,
        "silent_since": game.silent_since,
        "due_at": due_at,
        "terms": Terms.of(game)._asdict(),
        "paces": [Pace.of(game, seat).written() for seat in range(len(game.holders))],
    }
    if not db.execute(_UPDATE, row | {"id": game.id}).rowcount:
        created_at = game.entries[0].event.at
        fixed = {"game_id": game.id, "ruleset": game.ruleset_id, "created_at": created_at}
        db.execute(summaries.insert(), row | fixed)


def _club_list(game: Game, settings: GameSettings) -> ClubList | None:
    if game.fault or game.status == "abandoned":
        return None
    if game.status == "waiting":
        return "open" if "open" in game.holders else None
    return game.status if settings.visibility == "members" else None


def games_of(
    db: Connection,
    account_id: str,
    *,
    limit: int | None = None,
    statuses: Sequence[Status] = (),
    after: str | None = None,
) -> list[GameSummary]:
    """List an account's games, newest first, from the one that follows the game `after`."""
    mine = seats.held_by(account_id)
    query = _LISTED.join(mine, mine.c.game_id == summaries.c.game_id)
    if statuses:
        query = query.where(_STATUS.in_(statuses))
    return _page(db, query, account_id, limit, after)


def games_listed_as(
    db: Connection, which: ClubList, account_id: str, limit: int, after: str | None
) -> list[GameSummary]:
    """Read one of the club's lists in the same way."""
    return _page(db, _LISTED.where(summaries.c.listed_as == which), account_id, limit, after)


def open_tables_called(db: Connection, start: str, account_id: str) -> list[GameSummary]:
    """Find the open tables whose id begins so: one, unless too little of it is given."""
    called = summaries.c.game_id.between(start, start + "z" * 32)
    found = select(summaries.c.game_id, summaries.c.listed_as).where(called).limit(10)
    ids = [game_id for game_id, listed_as in db.execute(found) if listed_as == "open"]
    return _page(db, _LISTED.where(summaries.c.game_id.in_(ids)), account_id, None, None)


def _page(
    db: Connection,
    query: Select[*tuple[Any, ...]],
    account_id: str,
    limit: int | None,
    after: str | None,
) -> list[GameSummary]:
    order = summaries.c["created_at", "game_id"]
    if after:
        last = summaries.alias()
        mark = select(last.c.created_at, last.c.game_id).where(last.c.game_id == after)
        query = query.where(tuple_(*order) < mark.scalar_subquery())
    rows = db.execute(query.order_by(*(column.desc() for column in order)).limit(limit)).all()
    people = seats.people_in(db, [row.id for row in rows])
    own = {row.id: seats.number_of(account_id, people[row.id]) for row in rows}
    numbers = {game_id: seat for game_id, seat in own.items() if seat is not None}
    return [
        GameSummary(
            **{field: getattr(row, field) for field in _AS_STORED},
            seat=numbers.get(row.id, NO_SEAT),
            names=[person.name for person in people[row.id]],
            terms=row.terms and Terms.read(row.terms),
            paces=[Pace.read(pace) for pace in row.paces or ()],
            stand_ins=seats.stand_ins(people[row.id], row.holders),
            settings=GameSettings.read(row),
        )
        for row in rows
    ]


def count_open(db: Connection, account_id: str) -> int:
    return db.execute(select(func.count()).where(_IS_OPEN, _of(account_id))).scalar_one()


def count_open_tables(db: Connection, account_id: str) -> int:
    listed = select(func.count()).where(_LISTED_AS == "open", _of(account_id))
    return db.execute(listed).scalar_one()


def has_table_for(db: Connection, account_id: str) -> bool:
    """Say whether any table is open at which an account has no seat."""
    others = select(summaries.c.game_id).where(summaries.c.listed_as == "open", ~_of(account_id))
    return db.scalar(others.limit(1)) is not None


def games_by_status(db: Connection) -> dict[str, int]:
    counts = db.execute(select(summaries.c.status, func.count()).group_by(summaries.c.status))
    return dict(counts.all())


def all_games(
    db: Connection, status: Status | None, among: Among | None, limit: int, after: Mark | None
) -> list[Overview]:
    """List everybody's games, newest first."""
    order = summaries.c["created_at", "game_id"]
    query = _LISTED.order_by(*(column.desc() for column in order)).limit(limit)
    if among:
        theirs = seats.games_of_any(among.players)
        named = select(seeds.c.game_id).where(seeds.c.game_id.in_(among.games)).correlate(None)
        query = query.where(summaries.c.game_id.in_(theirs.union(named)))
    if status:
        query = query.where((_STATUS if among else summaries.c.status) == status)
    return _overviews(db, query.where(tuple_(*order) < after) if after else query)


def silent_games(
    db: Connection, since: datetime, limit: int | None = None, after: Mark | None = None
) -> list[Overview]:
    """List the open games in which nobody has acted since a time, the longest silent first."""
    order = summaries.c["silent_since", "game_id"]
    query = _LISTED.where(summaries.c.silent_since <= since).order_by(*order).limit(limit)
    return _overviews(db, query.where(tuple_(*order) > after) if after else query)


def _overviews(db: Connection, query: Select[*tuple[Any, ...]]) -> list[Overview]:
    rows = db.execute(query).all()
    names = seats.names_in(db, [row.id for row in rows])
    stored = Overview._fields[:-2]
    return [
        Overview._make([*(getattr(row, field) for field in stored), row.game_name, names[row.id]])
        for row in rows
    ]


def ids_beginning(db: Connection, start: str, limit: int) -> Sequence[str]:
    if not GAME_ID.fullmatch(start):
        return []
    within = summaries.c.game_id.between(start, start + "z" * 32)
    return db.scalars(select(summaries.c.game_id).where(within).limit(limit)).all()


def ended_before(game_id: ColumnElement[str], before: datetime) -> Exists:
    ended = ~_IS_OPEN, summaries.c.updated_at < before
    return exists().where(summaries.c.game_id == game_id, *ended)


def finished_games() -> Subquery:
    """Select how games ended, to be joined by `game_id`."""
    ending = summaries.c["game_id", "ruleset", "updated_at", "holders", "scores", "winners"]
    return select(*ending).where(_STATUS == "finished").subquery()


def is_abandoned(game_id: ColumnElement[str]) -> Exists:
    return exists().where(summaries.c.game_id == game_id, summaries.c.status == "abandoned")


def head_of(db: Connection, game_id: str) -> tuple[int, str] | None:
    """Return the number and hash of the last event that was stored."""
    return db.execute(select(*summaries.c["seq", "head"]).filter_by(game_id=game_id)).first()


def due_games(db: Connection, now: datetime, account_id: str | None, limit: int) -> Sequence[str]:
    due = select(summaries.c.game_id).where(summaries.c.due_at <= now)
    due = due.where(_of(account_id)) if account_id else due
    return db.scalars(due.order_by(summaries.c.due_at).limit(limit)).all()


def dated_after(db: Connection, time: datetime, limit: int) -> Sequence[str]:
    late = select(summaries.c.game_id).where(summaries.c.updated_at > time, _IS_OPEN)
    return db.scalars(late.limit(limit)).all()


def claim_due(db: Connection, game: Game, now: datetime) -> bool:
    """Take a game that is due. A second sweeper waits here, and then finds nothing to do."""
    claim = _UPDATE.where(summaries.c.seq == game.seq, summaries.c.due_at <= now)
    return bool(db.execute(claim, {"id": game.id, "due_at": None}).rowcount)


def set_due(tx: UnitOfWork, game_id: str, at: datetime | None) -> None:
    tx.db.execute(_UPDATE, {"id": game_id, "due_at": at})


def make_due(tx: UnitOfWork, account_id: str, game_id: str | None = None) -> None:
    """Have the sweep look at an account's open games, or at one of them."""
    which = summaries.c.game_id == game_id if game_id else _of(account_id)
    tx.db.execute(summaries.update().where(which, _IS_OPEN).values(due_at=tx.now))


def make_due_again(db: Connection, put_off_to: datetime, now: datetime) -> None:
    """Have the sweep look at the open games that it has put off until a time, or for good."""
    put_off = (summaries.c.due_at >= put_off_to) | summaries.c.due_at.is_(None)
    db.execute(summaries.update().where(put_off, _IS_OPEN).values(due_at=now))


def unswept_games(db: Connection, now: datetime) -> Backlog:
    return measure(db, now, summaries.c.due_at, summaries.c.due_at <= now)


def _of(account_id: str) -> ColumnElement[bool]:
    return summaries.c.game_id.in_(seats.games_of(account_id))
