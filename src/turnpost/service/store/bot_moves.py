"""The queue of strong bots' due moves: one row for each such game. The log can rebuild it."""

from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Connection, select

from turnpost.service.store.database import UnitOfWork, insert_new
from turnpost.service.store.tables.bots import bot_moves

LONGEST_HOLD = timedelta(minutes=10)


class Claim(NamedTuple):
    """A worker's right to a due move. It ends if the board changes, or another worker takes it."""

    id: int
    game_id: str
    tries: int
    """This one included."""


def set_due(db: Connection, game_id: str, seq: int | None, not_before: datetime | None) -> None:
    """Note the position in which a strong bot must move, or none. A new one queues at the back."""
    others = bot_moves.delete().filter_by(game_id=game_id)
    changed = (bot_moves.c.seq != seq) | bot_moves.c.not_before.is_distinct_from(not_before)
    db.execute(others if seq is None else others.where(changed))
    if seq is not None:
        row = {"game_id": game_id, "seq": seq, "not_before": not_before, "tries": 0}
        insert_new(db, bot_moves, row)


def claim_next(tx: UnitOfWork, lease: timedelta) -> Claim | None:
    """Take the move that has waited longest, among those that nobody holds."""
    held_until, not_before = bot_moves.c["held_until", "not_before"]
    # One that was taken while the clock ran ahead must not wait until then.
    free = held_until.is_(None) | ~held_until.between(tx.now, tx.now + 2 * LONGEST_HOLD)
    free &= not_before.is_(None) | (not_before <= tx.now)
    first = select(*bot_moves.c["id", "game_id", "tries"]).where(free).order_by("id").limit(1)
    while row := tx.db.execute(first).first():
        taking = bot_moves.update().filter_by(id=row.id, tries=row.tries).where(free)
        if tx.db.execute(taking.values(tries=row.tries + 1, held_until=tx.now + lease)).rowcount:
            return Claim(row.id, row.game_id, row.tries + 1)
    return None


def hold(tx: UnitOfWork, claim: Claim, span: timedelta) -> bool:
    """Keep other workers off a move for a while, and return whether the claim still stands."""
    own = bot_moves.update().filter_by(id=claim.id, tries=claim.tries)
    return bool(tx.db.execute(own.values(held_until=tx.now + span)).rowcount)


def drop(tx: UnitOfWork, claim: Claim) -> None:
    """Forget a move that is no longer due, but not one that has fallen due in its game since."""
    tx.db.execute(bot_moves.delete().filter_by(id=claim.id))


def put_back(tx: UnitOfWork, claim: Claim, *, tried: bool) -> None:
    own = bot_moves.update().filter_by(id=claim.id, tries=claim.tries)
    tx.db.execute(own.values(held_until=None, tries=claim.tries if tried else claim.tries - 1))
