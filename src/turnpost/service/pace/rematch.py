"""The same game again, with the same people."""

from sqlalchemy import Connection, select

from turnpost.domain.errors import Conflict
from turnpost.domain.events import Channel
from turnpost.service.accounts.people import account_by_id
from turnpost.service.games import lobby
from turnpost.service.games.acting import act, transact
from turnpost.service.games.sitting import Sitting
from turnpost.service.games.table import Table, load_table
from turnpost.service.site import Site
from turnpost.service.store.database import insert_new
from turnpost.service.store.tables.pace import rematches


class _AlreadyOpened(Exception):
    """Another player asked first."""


def rematch(site: Site, game_id: str, account_id: str, channel: Channel) -> Table:
    """The first to ask opens the next game, and whoever asks after that joins it."""

    def lay_table(db: Connection) -> Sitting:
        plan = _plan(db, load_table(site, db, game_id), account_id)
        # Claimed first, so that those who ask at the same moment wait here and invite nobody.
        if not insert_new(db, rematches, {"game_id": game_id, "next_game_id": ""}):
            raise _AlreadyOpened
        sitting = lobby.lay_table(site, db, account_id, channel, plan)
        claimed = rematches.update().where(rematches.c.game_id == game_id)
        db.execute(claimed.values(next_game_id=sitting.game.id))
        return sitting

    def take_seat(sitting: Sitting) -> Table:
        if all(seat.account_id != account_id for seat in sitting.table.seats):
            raise Conflict("A rematch has already been opened, and you have no seat in it.")
        seat = sitting.table.seat_of(account_id)
        if sitting.game.holders[seat] == "invited" and not sitting.game.over:
            lobby.join(sitting, account_id, channel)
        return sitting.table

    try:
        return transact(site, lay_table, take_seat)
    except _AlreadyOpened:
        with site.engine.connect() as db:
            next_game_id = rematch_of(db, game_id)
        assert next_game_id
        return act(site, next_game_id, take_seat)


def rematch_of(db: Connection, game_id: str) -> str | None:
    query = select(rematches.c.next_game_id).where(rematches.c.game_id == game_id)
    next_game_id: str | None = db.scalar(query)
    return next_game_id


def _plan(db: Connection, table: Table, account_id: str) -> lobby.Plan:
    """Everyone moves up one seat, so that somebody else begins."""
    game, own = table.game, table.seat_of(account_id)
    if not game.over:
        raise Conflict("You can ask for a rematch when the game is over.")
    if table.imported or game.holders[own] in ("invited", "declined"):
        raise Conflict("Only those who played this game here can ask for a rematch.")
    order = [*range(1, len(table.seats)), 0]
    invite = [_guest(db, table, seat) for seat in order if seat != own]
    edition = lobby.new_edition(game.ruleset_id, game.options)
    return lobby.Plan(edition, invite, game.clock, creator_seat=order.index(own))


def _guest(db: Connection, table: Table, seat: int) -> str:
    account_id = table.seats[seat].account_id
    account = account_by_id(db, account_id) if account_id else None
    return account.address if account and table.game.holders[seat] != "bot" else lobby.BOT
