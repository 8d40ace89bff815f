"""Going away and coming back, which hold for all of a player's games."""

from datetime import datetime
from functools import partial

from turnpost.domain.clocks import LONGEST_TIME
from turnpost.domain.errors import Conflict, Invalid
from turnpost.domain.messages import msg
from turnpost.service.accounts.preferences import preferences_of, reschedule, store_preferences
from turnpost.service.context import Transaction
from turnpost.service.errors import TooMany
from turnpost.service.games.downtime import excuse_downtime
from turnpost.service.games.transaction import GameTransaction
from turnpost.service.store.allowances import Allowance
from turnpost.service.times import read_return
from turnpost.service.workflows.sweep import record_absences, sweep

# Each is announced to everyone that the player plays with.
ABSENCES = Allowance("absences", 5)


def go_away(tx: Transaction, text: str) -> str:
    """Pause the caller's clocks and reminders until a date, or for a span."""
    chosen, now = preferences_of(tx.db, tx.account_id), tx.now.replace(microsecond=0)
    until = read_return(text, now, chosen.zone).replace(microsecond=0)
    if until <= now:
        raise Invalid(msg("That date has already passed."))
    if until - now > LONGEST_TIME:
        raise Invalid(
            msg("You can be away for up to {days} days at a time.", days=LONGEST_TIME.days)
        )
    if not ABSENCES.spend(tx.db, now, tx.account_id):
        raise TooMany(msg("You can set an absence {most} times a day.", most=ABSENCES.times))
    _store(tx, until)
    return msg(
        "You are away until {time}. Your clocks and reminders are paused.", time=chosen.local(until)
    )


def come_back(tx: Transaction) -> str:
    if not preferences_of(tx.db, tx.account_id).away(tx.now):
        raise Conflict(msg("You are not marked as away."))
    _store(tx, None)
    return msg("Welcome back. Your clocks and reminders run again.")


def pause_on_joining(tx: GameTransaction) -> None:
    """Enter the absence of somebody who has just joined, before anybody is told a deadline."""
    joined = any(event.type == "joined" for event, _ in tx.new_entries)
    seated_by_agreement = tx.before is None and tx.game.creator is None
    if seated_by_agreement or (
        joined and tx.account_id and preferences_of(tx.db, tx.account_id).away(tx.now)
    ):
        _record(tx)


def _record(tx: GameTransaction) -> None:
    if not tx.game.over and not tx.game.fault:
        excuse_downtime(tx)
        record_absences(tx)


def _store(tx: Transaction, until: datetime | None) -> None:
    """Note the absence, and enter it in each game's log: at once in that of `tx`, if it has one."""
    store_preferences(tx.db, tx.account_id, away_until=until, away_channel=tx.caller.channel)
    reschedule(tx)
    if isinstance(tx, GameTransaction):
        _record(tx)
    tx.after_commit.append(partial(sweep, tx.site, tx.account_id))
