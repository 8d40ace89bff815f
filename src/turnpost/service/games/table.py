"""A stored game together with the people who sit at it."""

from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection, exists, func, select

from turnpost.domain.audit import GAME_ID
from turnpost.domain.game import Game
from turnpost.service.errors import NotFound
from turnpost.service.site import Site
from turnpost.service.store.logs import LAST_SEQ, WANTED_GAME
from turnpost.service.store.tables.accounts import accounts
from turnpost.service.store.tables.games import seats, seeds
from turnpost.service.store.tables.pace import standing_orders

NO_SUCH_GAME = "You have no game with that id."

SEAT_NAME = func.coalesce(accounts.c.name, seats.c.name).label("name")

# For a game in the cache, this is all that a move needs to read.
_SEATS = (
    select(
        seats.c.account_id,
        SEAT_NAME,
        seeds.c.imported,
        LAST_SEQ.label("last_seq"),
        exists().where(standing_orders.c.game_id == WANTED_GAME).label("has_orders"),
    )
    .select_from(seats.join(seeds).outerjoin(accounts))
    .where(seats.c.game_id == WANTED_GAME)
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
    has_orders: bool = False
    """Whether anybody has a standing order in this game."""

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
    rows = db.execute(_SEATS, {"game_id": game_id}).all() if GAME_ID.fullmatch(game_id) else []
    if not rows:
        raise NotFound(NO_SUCH_GAME)
    game = site.logs.load(db, game_id, rows[0].last_seq)
    if game.seq != rows[0].last_seq:
        # The seats must be no older than the log, or a player who was just replaced could act.
        rows = db.execute(_SEATS, {"game_id": game_id}).all()
    people = [Seat(row.account_id, row.name) for row in rows]
    return Table(game, people, rows[0].imported, rows[0].has_orders)
