"""A short text that changes whenever a game's page would. An open page asks for it often."""

from sqlalchemy import Connection, Text, bindparam, func, select

from turnpost.service.errors import NotFound
from turnpost.service.games.table import NO_SUCH_GAME
from turnpost.service.store.tables.games import events, seats
from turnpost.service.store.tables.pace import chat

_GAME = bindparam("game_id", type_=Text)

_PULSE = select(
    select(func.max(events.c.seq)).where(events.c.game_id == _GAME).scalar_subquery(),
    select(func.max(chat.c.id)).where(chat.c.game_id == _GAME).scalar_subquery(),
).where(seats.c.game_id == _GAME, seats.c.account_id == bindparam("account_id"))


def pulse_of(db: Connection, game_id: str, account_id: str) -> str:
    asked = {"game_id": game_id, "account_id": account_id}
    row = db.execute(_PULSE, asked).first() if game_id.isalnum() else None
    if not row:
        raise NotFound(NO_SUCH_GAME)
    return f"{row[0]}.{row[1] or 0}"
