"""Reading who sits where from the form for a new game."""

from sqlalchemy import Connection

from turnpost.domain.errors import Invalid
from turnpost.service.accounts.acquaintances import acquaintances
from turnpost.service.accounts.people import account_by_id, checked_address
from turnpost.service.games.lobby import BOT
from turnpost.service.web import forms

ME, BY_ADDRESS, NOBODY = "me", "address", "nobody"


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
