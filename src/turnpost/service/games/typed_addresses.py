"""The address that an inviter typed, kept so that they alone can check it for a slip.

An address that the site looked up, for an earlier opponent or a rematch, is private to its owner.
"""

from sqlalchemy import Connection, Row, select

from turnpost.domain.game import NOT_JOINED, Game
from turnpost.service.context import Transaction
from turnpost.service.games.transaction import StoredGame
from turnpost.service.store.database import upsert
from turnpost.service.store.tables.games import typed_addresses


def note_typed(tx: Transaction, game_id: str, guest_id: str, address: str) -> None:
    key = {"inviter_id": tx.account_id, "game_id": game_id, "guest_id": guest_id}
    row = {"address": address.strip()}
    change = upsert(tx.db, typed_addresses).on_conflict_do_update(
        index_elements=list(key), set_=row
    )
    tx.db.execute(change, key | row)


def unjoined(game: Game) -> list[int]:
    return [seat for seat, holder in enumerate(game.holders) if holder in NOT_JOINED]


def typed_by(db: Connection, stored: StoredGame, seat: int) -> dict[int, str]:
    """Return, by seat, the addresses that this seat's holder typed for guests yet to join."""
    guests = {stored.seats[number].account_id: number for number in unjoined(stored.game)}
    if not guests:
        return {}
    query = select(*typed_addresses.c["guest_id", "address"]).filter_by(
        inviter_id=stored.seats[seat].account_id, game_id=stored.game.id
    )
    return {guests[guest]: address for guest, address in db.execute(query) if guest in guests}


def all_typed_by(db: Connection, account_id: str) -> list[Row[str, str]]:
    query = select(*typed_addresses.c["game_id", "address"]).filter_by(inviter_id=account_id)
    return list(db.execute(query.order_by(*typed_addresses.primary_key)))
