"""Limits that keep invitations from being used to flood anybody."""

from datetime import timedelta

from turnpost.domain.errors import Conflict
from turnpost.domain.events import sha256
from turnpost.domain.messages import msg
from turnpost.service.accounts.membership import is_shut_out
from turnpost.service.accounts.people import (
    Account,
    account_by_address,
    ensure_account,
    require_account,
    usable_address,
)
from turnpost.service.accounts.preferences import language_of, start_in_language
from turnpost.service.context import Transaction
from turnpost.service.errors import TooMany
from turnpost.service.games.named_guests import member_named
from turnpost.service.store.allowances import Allowance

TO_STRANGERS = Allowance("invitations to strangers", 20)
TO_ONE_PLAYER = Allowance("invitations to", 20)
BY_NAME = Allowance("invitations by name", 100)
AS_A_STRANGER = Allowance("invited as a stranger", 5, timedelta(days=30))
TO_ONE_MAILBOX = Allowance("invitations to the mailbox", 15, timedelta(days=30))


def admit_guest(tx: Transaction, address: str, *, typed: bool) -> Account:
    """Count an invitation, and return the account that it goes to. The host's has no inviter.

    A stranger is an address whose owner has never joined a game or signed in. A refusal shows the
    address only if the inviter has `typed` it. A new account starts in its inviter's language.
    """
    db, now, inviter_id = tx.db, tx.now, tx.account_id
    address = usable_address(db, address)
    guest = account_by_address(db, address)
    if is_shut_out(db, address):
        raise Conflict(
            msg(
                "{who} cannot be invited at present.",
                who=guest.name if guest and not typed else address,
            )
        )
    if inviter_id and tx.site.settings.rate_limits:
        if guest and guest.confirmed:
            if not TO_ONE_PLAYER.spend(db, now, inviter_id, guest.id):
                raise TooMany(
                    msg("You can invite one person {most} times a day.", most=TO_ONE_PLAYER.times)
                )
        elif not TO_STRANGERS.spend(db, now, inviter_id):
            raise TooMany(
                msg("You can send {most} invitations a day to newcomers.", most=TO_STRANGERS.times)
            )
    if guest and guest.confirmed:
        return guest
    # These protect somebody else, so they hold even where the host has turned limits off.
    if TO_ONE_MAILBOX.spend(db, now, None, _mailbox(address)):
        if not guest:
            guest = ensure_account(db, address, now)
            start_in_language(db, guest.id, language_of(db, inviter_id))
        if AS_A_STRANGER.spend(db, now, guest.id):
            return guest
    who = address if typed else guest.name if guest else msg("One of your guests")
    raise TooMany(
        msg(
            "{who} has been invited too often this month without joining a game. They can be "
            "invited again once they have accepted an invitation.",
            who=who,
        )
    )


def admit_member(tx: Transaction, name: str) -> Account:
    """Likewise for a name in the directory, from which one could otherwise invite everybody."""
    member = require_account(tx.db, member_named(tx.db, name).id)
    limited = tx.account_id and tx.site.settings.rate_limits
    if limited and not BY_NAME.spend(tx.db, tx.now, tx.account_id):
        raise TooMany(msg("You can invite {most} members a day by name.", most=BY_NAME.times))
    return admit_guest(tx, member.address, typed=False)


def _mailbox(address: str) -> str:
    """Hash an address so that one person's spellings agree: a.nn+x@ is ann@."""
    local, _, domain = address.partition("@")
    return sha256(f"{local.partition('+')[0].replace('.', '')}@{domain}")
