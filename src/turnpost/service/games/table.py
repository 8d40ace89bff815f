"""A stored game together with the people who sit at it."""

from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, select
from sqlalchemy.exc import NoResultFound

from turnpost.domain.audit import GAME_ID
from turnpost.domain.game import Game
from turnpost.service.errors import NotFound
from turnpost.service.site import Site
from turnpost.service.store.tables.accounts import accounts
from turnpost.service.store.tables.games import seats, seeds

NO_SUCH_GAME = "You have no game with that id."

SEAT_NAME = func.coalesce(accounts.c.name, seats.c.name).label("name")

_SEATS = (
    select(seats.c.account_id, SEAT_NAME, seeds.c.imported)
    .select_from(seats.join(seeds).outerjoin(accounts))
    .where(seats.c.game_id == bindparam("game_id"))
    .order_by(seats.c.seat)
)


class Seat(NamedTuple):
    account_id: str | None
    name: str


@dataclass
class Table:
    game: Game
    seats: list[Seat]
    imported: bool = False

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    def seat_of(self, account_id: str) -> int:
        """Only a game's players may know even that it exists."""
        for number, seat in enumerate(self.seats):
            if seat.account_id == account_id:
                return number
        raise NotFound(NO_SUCH_GAME)


def load_table(site: Site, db: Connection, game_id: str) -> Table:
    """The game is shared with other readers; only a sitting may change it."""
    if GAME_ID.fullmatch(game_id):
        with suppress(NoResultFound):
            # The log is read first. A hand-over between the two reads then leaves the log behind,
            # which an append finds out; the other way round, the former player could still act.
            game = site.logs.load(db, game_id)
            if rows := db.execute(_SEATS, {"game_id": game_id}).all():
                people = [Seat(row.account_id, row.name) for row in rows]
                return Table(game, people, rows[0].imported)
    raise NotFound(NO_SUCH_GAME)
