"""A short text that changes whenever a game's page would. An open page asks for it often."""

from sqlalchemy import Connection, bindparam, func, select

from turnpost.service.errors import NotFound
from turnpost.service.games.table import NO_SUCH_GAME
from turnpost.service.store.logs import LAST_SEQ, WANTED_GAME
from turnpost.service.store.tables.games import seats
from turnpost.service.store.tables.pace import chat

_PULSE = select(
    LAST_SEQ,
    select(func.max(chat.c.id)).where(chat.c.game_id == WANTED_GAME).scalar_subquery(),
).where(seats.c.game_id == WANTED_GAME, seats.c.account_id == bindparam("account_id"))


def pulse_of(db: Connection, game_id: str, account_id: str) -> str:
    asked = {"game_id": game_id, "account_id": account_id}
    row = db.execute(_PULSE, asked).first() if game_id.isalnum() else None
    if not row:
        raise NotFound(NO_SUCH_GAME)
    return f"{row[0]}.{row[1] or 0}"
