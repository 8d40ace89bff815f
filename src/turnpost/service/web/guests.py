"""Who sits where in a new game. Earlier opponents are chosen by name: addresses are private."""

from sqlalchemy import Connection, select

from turnpost.domain.errors import Invalid
from turnpost.service.accounts.people import account_by_id, checked_address
from turnpost.service.games.lobby import BOT
from turnpost.service.store.tables.accounts import accounts
from turnpost.service.store.tables.games import seats
from turnpost.service.web import forms

ME, BY_ADDRESS, NOBODY = "me", "address", "nobody"


def acquaintances(db: Connection, account_id: str) -> dict[str, str]:
    """The id and name of everyone who has shared a table with this account and uses the site."""
    mine = seats.alias()
    tables = select(mine.c.game_id).where(mine.c.account_id == account_id)
    met = select(seats.c.account_id).where(seats.c.game_id.in_(tables))
    query = select(accounts.c.id, accounts.c.name).where(
        accounts.c.id.in_(met), accounts.c.id != account_id, accounts.c.confirmed_at.is_not(None)
    )
    return {row.id: row.name for row in db.execute(query.order_by(accounts.c.name))}


def read_guests(db: Connection, account_id: str, seat_count: int) -> tuple[list[str], int]:
    """Return an address or `BOT` for each seat but the creator's, and the creator's seat."""
    known = acquaintances(db, account_id)
    guests = [_guest(db, known, seat) for seat in range(seat_count)]
    guests = [guest for guest in guests if guest != NOBODY]
    if guests.count(ME) != 1:
        raise Invalid("Take exactly one of the seats yourself.")
    return [guest for guest in guests if guest != ME], guests.index(ME)


def _guest(db: Connection, known: dict[str, str], seat: int) -> str:
    who, address = forms.text(f"seat-{seat}") or NOBODY, forms.text(f"address-{seat}")
    if who in (ME, BOT, NOBODY):
        return who
    if who == BY_ADDRESS and not address:
        raise Invalid(f"Seat {seat + 1} needs an email address, or give it to the bot.")
    if who == BY_ADDRESS:
        return checked_address(address)
    account = account_by_id(db, who) if who in known else None
    if not account:
        raise Invalid(f"The player chosen for seat {seat + 1} is no longer here.")
    return account.address
