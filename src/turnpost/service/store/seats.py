"""Who sits or sat where. Other modules join these tables only by the selections here."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, Select, Subquery, exists, func, select

from turnpost.domain.audit import GAME_ID
from turnpost.domain.events import Event
from turnpost.domain.export import NAMELESS, OPEN_SEAT
from turnpost.domain.levels import Level
from turnpost.domain.messages import Message, msg
from turnpost.service.store import game_settings
from turnpost.service.store.database import insert_new
from turnpost.service.store.events import LAST_EVENT, WANTED_GAME
from turnpost.service.store.game_settings import GameSettings
from turnpost.service.store.tables.accounts import accounts
from turnpost.service.store.tables.games import replaced, seats, seeds, standing_orders

BOT_NAMES: dict[Level, Message] = {
    "easy": msg("Easy bot {number}"),
    "standard": msg("Bot {number}"),
    "strong": msg("Strong bot {number}"),
}
FORMER_PLAYER = msg("Former player")

_NUMBERED = {name.template.rpartition(" ")[0]: name for name in (*BOT_NAMES.values(), NAMELESS)}

_NAME = func.coalesce(accounts.c.name, seats.c.name).label("name")

# For a game in the cache, this is all that a move needs to read.
_SEATS = (
    select(
        seats.c.account_id,
        _NAME,
        seeds.c.imported,
        LAST_EVENT.label("last_event"),
        exists().where(standing_orders.c.game_id == WANTED_GAME).label("has_orders"),
        exists().where(replaced.c.game_id == WANTED_GAME).label("has_replaced"),
        *game_settings.COLUMNS,
    )
    .select_from(game_settings.joined_to(seats.join(seeds).outerjoin(accounts)))
    .where(seats.c.game_id == WANTED_GAME)
    .order_by(seats.c.seat)
)


class Seat(NamedTuple):
    account_id: str | None
    name: str


class Seating(NamedTuple):
    """A game's seats, and what is read along with them to spare a move more queries."""

    seats: list[Seat]
    imported: bool
    has_orders: bool
    last_event: str
    replaced: dict[int, Seat]
    """Who lost their seat, by the event that handed it over."""
    settings: GameSettings


def seating_of(db: Connection, game_id: str) -> Seating | None:
    rows = db.execute(_SEATS, {"game_id": game_id}).all() if GAME_ID.fullmatch(game_id) else []
    if not rows:
        return None
    people = [Seat(row.account_id, _name(row.account_id, row.name)) for row in rows]
    earlier = _replaced_in(db, game_id) if rows[0].has_replaced else {}
    first, settings = rows[0], GameSettings.read(rows[0])
    return Seating(people, first.imported, first.has_orders, first.last_event, earlier, settings)


def _replaced_in(db: Connection, game_id: str) -> dict[int, Seat]:
    name = func.coalesce(accounts.c.name, replaced.c.name)
    query = select(replaced.c.seq, replaced.c.account_id, name).outerjoin(accounts)
    rows = db.execute(query.where(replaced.c.game_id == game_id))
    return {seq: Seat(account_id, _name(account_id, name)) for seq, account_id, name in rows}


def number_of(account_id: str, people: Sequence[Seat]) -> int | None:
    return next((n for n, person in enumerate(people) if person.account_id == account_id), None)


def stand_ins(people: Sequence[Seat], holders: Sequence[str]) -> list[int]:
    """List the seats that the bot plays in a person's name."""
    theirs = (n for n, each in enumerate(people) if each.account_id or each.name is FORMER_PLAYER)
    return [seat for seat in theirs if holders[seat] == "bot"]


def names_in(db: Connection, game_ids: list[str]) -> dict[str, list[str]]:
    found = people_in(db, game_ids)
    return {game_id: [person.name for person in found[game_id]] for game_id in game_ids}


def people_in(db: Connection, game_ids: list[str]) -> dict[str, list[Seat]]:
    people = defaultdict(list)
    query = select(seats.c.game_id, seats.c.account_id, _NAME).select_from(
        seats.outerjoin(accounts)
    )
    for game_id, account_id, name in db.execute(
        query.where(seats.c.game_id.in_(game_ids)).order_by(seats.c.seat)
    ):
        people[game_id].append(Seat(account_id, _name(account_id, name)))
    return people


def held_by(account_id: str) -> Subquery:
    """Select an account's `game_id` and `seat` in each of its games."""
    return games_of(account_id).add_columns(seats.c.seat).subquery()


def games_of(account_id: str) -> Select[str]:
    return select(seats.c.game_id).where(seats.c.account_id == account_id).correlate(None)


def games_of_any(account_ids: Sequence[str]) -> Select[str]:
    return select(seats.c.game_id).where(seats.c.account_id.in_(account_ids)).correlate(None)


def games_left_by(account_id: str) -> Select[str]:
    """Select the games in which an account has been replaced."""
    return select(replaced.c.game_id).where(replaced.c.account_id == account_id).correlate(None)


def company_of(account_id: str) -> Select[str | None]:
    """Select the accounts in the games where an account has a seat, or has lost one."""
    shared = games_of(account_id).union(games_left_by(account_id))
    return select(seats.c.account_id).where(seats.c.game_id.in_(shared))


def lost_since(
    db: Connection, account_id: str, since: datetime, most: int
) -> Sequence[tuple[str, datetime]]:
    """List the games in which an account was last replaced, each with the time."""
    at = func.max(replaced.c.at)
    lost = games_left_by(account_id).add_columns(at).where(replaced.c.at > since)
    return db.execute(lost.group_by(replaced.c.game_id).order_by(at.desc()).limit(most)).all()


def companions_of(account_id: str) -> Select[str]:
    """Select everyone who has shared a game with an account."""
    others = seats.c.game_id.in_(games_of(account_id)), seats.c.account_id != account_id
    return select(seats.c.account_id).where(*others)


def add(db: Connection, game_id: str, people: Sequence[Seat]) -> None:
    rows = [{"game_id": game_id, "seat": n} | _row(person) for n, person in enumerate(people)]
    db.execute(seats.insert(), rows)


def assign(db: Connection, game_id: str, seat: int, person: Seat) -> None:
    db.execute(seats.update().filter_by(game_id=game_id, seat=seat).values(_row(person)))


def note_replaced(db: Connection, game_id: str, hand_over: Event, person: Seat) -> None:
    # If the row is there, another writer has stored this event first, and the append will say so.
    row = {"game_id": game_id, "seq": hand_over.seq, "at": hand_over.at}
    insert_new(db, replaced, row | _row(person))


def reassign(db: Connection, account_id: str, to: Seat, games: Sequence[str] | None = None) -> None:
    """Give away an account's seats, past and present, in all its games or in some."""
    for table in (seats, replaced):
        held = table.update().where(table.c.account_id == account_id).values(_row(to))
        db.execute(held if games is None else held.where(table.c.game_id.in_(games)))


def _name(account_id: str | None, stored: str) -> str:
    """Make translatable a name that we gave a seat, which is stored in English for everybody."""
    if account_id:
        return stored
    word, _, number = stored.rpartition(" ")
    if word in _NUMBERED and number.isdecimal():
        return _NUMBERED[word].filled(number=number)
    return next((name for name in (FORMER_PLAYER, OPEN_SEAT) if name == stored), stored)


def _row(person: Seat) -> dict[str, str | None]:
    return {"account_id": person.account_id, "name": None if person.account_id else person.name}
