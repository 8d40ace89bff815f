"""When a player last looked at a game, so that what has happened since can be marked."""

from datetime import datetime, timedelta

from sqlalchemy import Connection, select

from turnpost.domain.game import Game
from turnpost.service.store.database import upsert
from turnpost.service.store.tables.web import visits

VISIT = timedelta(minutes=15)
"""Looks that are no further apart are one visit, so that reloading a page keeps its marks."""


def note_visit(db: Connection, account_id: str, game: Game, seat: int, now: datetime) -> int:
    """Note that the game is being shown, and return the last event that is not news."""
    key = {"account_id": account_id, "game_id": game.id}
    last = db.execute(select(visits).filter_by(**key)).first()
    earlier = 0
    if last:
        earlier = last.earlier_seq if now - last.at <= VISIT else last.seq
    # Trying moves out draws the page again and again, which need not be a write each time.
    if last is None or last.seq != game.seq or now - last.at > VISIT / 10:
        row = {"seq": game.seq, "earlier_seq": earlier, "at": now}
        change = upsert(db, visits).on_conflict_do_update(index_elements=list(key), set_=row)
        db.execute(change, key | row)
    # Whoever moves has seen the board, if only in a mail.
    moved = game.last_move_in_person(seat)
    return min(game.seq, max(earlier, moved.seq if moved else 0))
