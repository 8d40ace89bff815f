"""The guests of a game that is asked for by mail: checking them, and naming them in the answer."""

from collections.abc import Sequence

from turnpost.domain.errors import Invalid
from turnpost.domain.levels import BOTS, bot_level
from turnpost.domain.messages import listing, msg, nmsg
from turnpost.service.accounts.people import addresses_of, usable_address
from turnpost.service.context import Transaction
from turnpost.service.games.named_guests import NoSuchMember, is_a_name, member_named
from turnpost.service.games.seating import OPEN
from turnpost.service.mail.incoming.lobby_requests import no_guest


def checked_guests(tx: Transaction, typed: Sequence[str]) -> list[str]:
    """Return the guests as `invite` takes them. A member's name becomes their reference."""
    guests = [_checked(tx, guest) if _is_a_person(guest) else guest for guest in typed]
    own = addresses_of(tx.db, tx.account_id)
    for guest in filter(_is_a_person, guests):
        if guest in own:
            raise Invalid(
                msg("{address} is your own address. You have a seat anyway.", address=guest)
            )
        if guests.count(guest) > 1:
            twice = msg("{address} is named twice, and can have only one seat.")
            raise Invalid(twice.filled(address=_shown(tx, guest)))
    return guests


def people_among(tx: Transaction, guests: Sequence[str]) -> list[str]:
    return [_shown(tx, guest) for guest in guests if _is_a_person(guest)]


def company(tx: Transaction, guests: Sequence[str]) -> str:
    easy, standard, strong = map(guests.count, BOTS.values())
    named, open_seats = people_among(tx, guests), guests.count(OPEN)
    named += [nmsg("{n} open seat", "{n} open seats", open_seats)] if open_seats else []
    named += [nmsg("the easy bot", "{n} easy bots", easy)] if easy else []
    named += [nmsg("the bot", "{n} bots", standard)] if standard else []
    named += [nmsg("the strong bot", "{n} strong bots", strong)] if strong else []
    return listing(named)


def _is_a_person(guest: str) -> bool:
    return guest != OPEN and not bot_level(guest)


def _checked(tx: Transaction, guest: str) -> str:
    if not is_a_name(guest):
        return usable_address(tx.db, guest)
    try:
        member = member_named(tx.db, guest)
    except NoSuchMember:
        raise no_guest(guest) from None
    if member.id == tx.account_id:
        raise Invalid(msg("{name} can have only one seat in a game.", name=member.name))
    return member.reference


def _shown(tx: Transaction, guest: str) -> str:
    return member_named(tx.db, guest).handle if is_a_name(guest) else guest
