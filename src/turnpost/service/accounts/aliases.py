"""Several addresses for one account, since people reply from whichever they have open."""

from sqlalchemy import Connection, select

from turnpost.domain.errors import Conflict
from turnpost.service.accounts.links import (
    MAX_UNUSED_A_DAY,
    Link,
    issue_link,
    unused_links,
    use_link,
)
from turnpost.service.accounts.people import Account, account_by_address, checked_address
from turnpost.service.doorbell import SEND_MAIL
from turnpost.service.errors import NotFound, TooMany
from turnpost.service.mail.outbox import post_letter
from turnpost.service.site import Site
from turnpost.service.store.database import insert_new
from turnpost.service.store.tables.accounts import accounts, addresses, links
from turnpost.service.store.tables.games import seats
from turnpost.service.store.tables.outbox import outbox

MAX_ADDRESSES = 10


def addresses_of(db: Connection, account_id: str) -> list[str]:
    """The main address first."""
    mine = select(addresses.c.address).where(addresses.c.account_id == account_id)
    return list(db.scalars(mine.order_by(addresses.c.main.desc(), addresses.c.address)))


def ask_to_add_address(site: Site, account: Account, address: str) -> None:
    address, now = checked_address(address), site.now()
    with site.engine.begin() as db:
        _require_room(db, account.id, address)
        asked = (links.c.address == address) | (links.c.account_id == account.id)
        if unused_links(db, asked, now) >= MAX_UNUSED_A_DAY:
            raise TooMany("Too many confirmation mails are unanswered. Please try again tomorrow.")
        token = issue_link(db, Link(address, account.id), now)
        url = f"{site.settings.base_url}/account/addresses/confirm/{token}"
        letter = {
            "subject": "Confirm your address for Turnpost",
            "lines": [
                f"The Turnpost account of {account.address} asks to use this address too.",
                "If that is you, open the link within an hour. If not, you need do nothing.",
            ],
            "link": {"label": "Confirm this address", "url": url},
            "secret": True,
        }
        post_letter(db, now, "account", address, account.id, letter)
    site.wake(SEND_MAIL)


def add_address(site: Site, account_id: str, token: str) -> str:
    """Use up a link as whoever asked for it, so that nobody gives an address away by a click."""
    with site.engine.begin() as db:
        address = use_link(db, token, site.now(), account_id).address
        _require_room(db, account_id, address)
        if holder := account_by_address(db, address):
            _absorb(db, holder, account_id)
        row = {"address": address, "account_id": account_id, "main": False}
        if not insert_new(db, addresses, row):
            raise Conflict(f"{address} has just been invited to a game. Please try again.")
    return address


def make_main(db: Connection, account_id: str, address: str) -> None:
    _require_own(db, account_id, address)
    mine = addresses.update().where(addresses.c.account_id == account_id)
    db.execute(mine.values(main=addresses.c.address == address))


def remove_address(db: Connection, account_id: str, address: str) -> None:
    _require_own(db, account_id, address)
    alias = addresses.delete().where(addresses.c.address == address, ~addresses.c.main)
    if not db.execute(alias).rowcount:
        raise Conflict("That is your main address. Make another one the main address first.")
    db.execute(links.delete().where(links.c.address == address))


def _absorb(db: Connection, holder: Account, account_id: str) -> None:
    """An address that was only ever invited brings its invitations along."""
    if holder.confirmed:
        raise Conflict(f"{holder.address} has an account of its own. Delete that one first.")
    invited = seats.c.account_id == holder.id
    mine = select(seats.c.game_id).where(seats.c.account_id == account_id)
    doubled = list(db.scalars(select(seats.c.game_id).where(invited).intersect(mine)))
    # Nobody has two seats in one game, so there the second invitation is left to expire.
    db.execute(
        seats.update()
        .where(invited, seats.c.game_id.in_(doubled))
        .values(account_id=None, name=holder.name)
    )
    db.execute(seats.update().where(invited).values(account_id=account_id))
    mailed = outbox.c.account_id == holder.id, outbox.c.game_id.not_in(doubled)
    db.execute(outbox.update().where(*mailed).values(account_id=account_id))
    db.execute(accounts.delete().where(accounts.c.id == holder.id))


def _require_room(db: Connection, account_id: str, address: str) -> None:
    known = addresses_of(db, account_id)
    if address in known:
        raise Conflict(f"{address} is already one of your addresses.")
    if len(known) >= MAX_ADDRESSES:
        raise TooMany(f"An account has at most {MAX_ADDRESSES} addresses. Remove one first.")


def _require_own(db: Connection, account_id: str, address: str) -> None:
    if address not in addresses_of(db, account_id):
        raise NotFound("That is not one of your addresses.")
