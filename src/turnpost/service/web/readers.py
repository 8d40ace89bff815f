"""Who may look at a game: its players, and whoever bears one of their links."""

from typing import NamedTuple

from turnpost.service.current import current_site
from turnpost.service.games.share_links import game_shared_by
from turnpost.service.games.table import Table, load_table
from turnpost.service.web.visitor import player


class Reader(NamedTuple):
    table: Table
    seat: int | None
    """Whoever comes by a shared link has none, even if they played."""


def admit(game_id: str | None = None, key: str = "") -> Reader:
    site = current_site()
    with site.engine.connect() as db:
        if game_id is None:
            return Reader(load_table(site, db, game_shared_by(db, key)), None)
        account = player()
        table = load_table(site, db, game_id)
        return Reader(table, table.seat_of(account.id))
