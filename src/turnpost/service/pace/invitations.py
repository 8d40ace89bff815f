"""Limits that keep invitations from being used to flood anybody."""

from datetime import timedelta

from sqlalchemy import Connection

from turnpost.service.accounts.people import (
    Account,
    account_by_address,
    checked_address,
    ensure_account,
)
from turnpost.service.errors import TooMany
from turnpost.service.pace.allowances import Allowance
from turnpost.service.site import Site

TO_STRANGERS = Allowance("invitations to strangers", 20)
TO_ONE_PLAYER = Allowance("invitations to", 20)
AS_A_STRANGER = Allowance("invited as a stranger", 5, timedelta(days=30))


def admit_guest(site: Site, db: Connection, inviter_id: str | None, address: str) -> Account:
    """Count an invitation, and return the account that it goes to. The host's has no inviter.

    A stranger is an address whose owner has never joined a game or signed in.
    """
    now, address = site.now(), checked_address(address)
    guest = account_by_address(db, address)
    if inviter_id and site.settings.rate_limits:
        if guest and guest.confirmed:
            if not TO_ONE_PLAYER.spend(db, now, inviter_id, guest.id):
                raise TooMany(f"You can invite one person {TO_ONE_PLAYER.times} times a day.")
        elif not TO_STRANGERS.spend(db, now, inviter_id):
            raise TooMany(f"You can send {TO_STRANGERS.times} invitations a day to newcomers.")
    guest = guest or ensure_account(db, address, now)
    # This one protects somebody else, so it holds even where the host has turned limits off.
    if not guest.confirmed and not AS_A_STRANGER.spend(db, now, guest.id):
        raise TooMany(
            f"{address} has had {AS_A_STRANGER.times} invitations this month without joining a "
            "game. They can be invited again once they have accepted one."
        )
    return guest
