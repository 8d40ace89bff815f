"""Suspending an account, and restoring it."""

from functools import partial

from turnpost.domain.errors import Conflict
from turnpost.domain.messages import msg
from turnpost.service.accounts import membership
from turnpost.service.accounts.membership import Suspension
from turnpost.service.accounts.people import Account, require_account
from turnpost.service.club.leagues import records
from turnpost.service.context import Transaction
from turnpost.service.store import outbox, summaries
from turnpost.service.workflows.sweep import sweep


def suspend(tx: Transaction, account_id: str, reason: str = "") -> str:
    """Shut an account out, and tell its owner.

    Its open games are made due in the same transaction, so the sweep unseats it from them even if
    this process dies.
    """
    account = require_account(tx.db, account_id)
    if membership.standing_of(tx.db, account.id).host:
        raise Conflict(msg("{name} is a host, and cannot be suspended.", name=account.name))
    suspension = Suspension(tx.now, membership.checked_words(reason))
    if not membership.record_suspension(tx.db, account.id, suspension):
        return msg("{name} is already suspended.", name=account.name)
    summaries.make_due(tx, account.id)
    tx.after_commit.append(partial(sweep, tx.site, account.id))
    games = msg("The bot finishes your running games, and you have left those yet to begin.")
    lines = [*suspension.explanation, *([games] if summaries.count_open(tx.db, account.id) else [])]
    left_out = msg("While you are suspended, you get no seat in the rounds of {league}.")
    lines += [left_out.filled(league=name) for name in _leagues_to_come(tx, account)]
    _tell(tx, account, msg("Your Turnpost account is suspended"), lines)
    return msg("{name} is suspended.", name=account.name)


def restore(tx: Transaction, account_id: str) -> str:
    """Let an account in again. The seats that it has lost stay lost."""
    account = require_account(tx.db, account_id)
    if not membership.lift_suspension(tx.db, account.id):
        return msg("{name} is not suspended.", name=account.name)
    lines: list[str] = [msg("The host has restored your account, and you can play again.")]
    back = msg("You are back in {league}, from its next round.")
    lines += [back.filled(league=name) for name in _leagues_to_come(tx, account)]
    _tell(tx, account, msg("Your Turnpost account is restored"), lines)
    return msg("{name} can play again.", name=account.name)


def _leagues_to_come(tx: Transaction, account: Account) -> list[str]:
    """Name the leagues that an account plays in, and that have a round still to open."""
    states = records.states_of(tx.db, account.id)
    return [
        league.name
        for league in records.leagues_of(tx.db, account.id, records.OPEN)
        if states.get(league.id) == "playing" and league.round < league.rounds
    ]


def _tell(tx: Transaction, account: Account, subject: str, lines: list[str]) -> None:
    # Somebody who has only ever been invited has not agreed to hear from us any further.
    if account.confirmed:
        link = {"label": msg("Open the site"), "url": f"{tx.site.settings.base_url}/"}
        letter = {"subject": subject, "lines": lines, "link": link}
        outbox.add_letter(tx, "account", account.address, account.id, letter)
