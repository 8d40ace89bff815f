"""Seats that any member may take, and that open again when somebody leaves before the start."""

from datetime import datetime, timedelta

from turnpost.domain.errors import Conflict
from turnpost.domain.export import OPEN_SEAT
from turnpost.domain.game import Game
from turnpost.domain.messages import msg
from turnpost.service.accounts.people import require_account
from turnpost.service.context import Transaction
from turnpost.service.errors import TooMany
from turnpost.service.games import seating
from turnpost.service.games.transaction import GameTransaction, StoredGame, begin
from turnpost.service.store import seats
from turnpost.service.store.allowances import Allowance
from turnpost.service.store.seats import Seat

TABLE_LIFE = timedelta(days=14)
# Each coming and going is two events, and a log that is full would let the game never begin.
SITTINGS = Allowance("open seats in", 5)


class NoOpenSeat(Conflict):
    """The table has filled up, or closed."""


def take_seat(outer: Transaction, game_id: str, nonce: str | None = None) -> StoredGame:
    """Accept an invitation, or else take the first open seat.

    Of those who take one seat at once, the log accepts one. The others are run again, and find
    the next seat or none.
    """
    tx = begin(outer, game_id)
    if tx.stored.find_seat(tx.account_id) is None and tx.game.first_open_seats:
        if tx.game.over or not tx.game.open_seats:
            raise NoOpenSeat(msg("That table no longer has an open seat."))
        seating.require_room_for_a_game(tx)
        if not SITTINGS.spend(tx.db, tx.now, tx.account_id, game_id):
            raise TooMany(msg("You can join one table {most} times a day.", most=SITTINGS.times))
        account = require_account(tx.db, tx.account_id)
        _put(tx, tx.game.open_seats[0], Seat(account.id, account.name))
    seating.join(tx, nonce)
    return tx.stored


def reopen_seats(tx: GameTransaction) -> None:
    """Take whoever has just left an open table out of its seats. The log's words keep the name."""
    for seq, seat in tx.game.reopenings.items():
        if seq > tx.stored_seq:
            tx.stored.replaced[seq] = tx.stored.seats[seat]
            seats.note_replaced(tx.db, tx.game.id, tx.game.entry(seq).event, tx.stored.seats[seat])
            _put(tx, seat, Seat(None, OPEN_SEAT))


def closes_at(game: Game) -> datetime | None:
    """Return when a table is called off if a seat is still open."""
    is_open = game.open_seats and not game.over and not game.fault
    return game.time_of(1) + TABLE_LIFE if is_open else None


def _put(tx: GameTransaction, seat: int, person: Seat) -> None:
    tx.stored.seats[seat] = person
    seats.assign(tx.db, tx.game.id, seat, person)
