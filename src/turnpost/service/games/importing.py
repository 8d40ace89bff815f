"""Taking in a game that was played elsewhere."""

from collections.abc import Mapping

from sqlalchemy import Connection

from turnpost.domain.audit import sound_game
from turnpost.domain.errors import Conflict, Invalid
from turnpost.domain.export import Export
from turnpost.domain.game import Game
from turnpost.service.accounts.people import ensure_account
from turnpost.service.errors import NotFound
from turnpost.service.games.lobby import seat_people
from turnpost.service.games.table import Seat, Table, load_table
from turnpost.service.site import Site
from turnpost.service.store.logs import append
from turnpost.service.store.summaries import write_summary
from turnpost.service.store.tables.games import seats


def import_game(site: Site, export: Export, readers: Mapping[int, str]) -> tuple[Game, bool]:
    """Store a sound, ended game; return it and whether it is new here. Nobody is mailed.

    Only a game's players can read it, so `readers` gives seats to addresses.
    """
    game = sound_game(export)
    with site.engine.begin() as db:
        try:
            table, new = load_table(site, db, game.id), False
        except NotFound:
            people = [Seat(None, name) for name in export.seat_names(game)]
            table, new = Table(game, people, imported=True), True
            seat_people(db, table)
            append(db, game, after=0)
            write_summary(db, game, due_at=None)
        if table.game.head != game.head:
            raise Conflict(f"This site has a game {game.id} with another history.")
        for seat, address in readers.items():
            _give_seat(db, table, seat, ensure_account(db, address, site.now()).id)
    return game, new


def _give_seat(db: Connection, table: Table, seat: int, account_id: str) -> None:
    holders = [person.account_id for person in table.seats]
    if seat not in range(len(holders)):
        raise Invalid(f"This game has {len(holders)} seats.")
    if holders[seat] == account_id:
        return
    if not table.imported or holders[seat]:
        raise Conflict(f"{table.names[seat]}’s seat in this game is not free.")
    if account_id in holders:
        raise Invalid("One person can have only one seat in a game.")
    table.seats[seat] = table.seats[seat]._replace(account_id=account_id)
    which = seats.c.game_id == table.game.id, seats.c.seat == seat
    db.execute(seats.update().where(*which).values(account_id=account_id, name=None))
