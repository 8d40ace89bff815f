"""Absences. One holds for all of a player's games; the sweep enters it in each one's log."""

from contextlib import suppress
from datetime import datetime

from sqlalchemy import Connection, bindparam, select

from turnpost.domain import commands
from turnpost.domain.clocks import LONGEST_TIME
from turnpost.domain.errors import Conflict, Invalid
from turnpost.domain.events import Actor, Channel
from turnpost.service.errors import TooMany
from turnpost.service.games.sitting import Sitting
from turnpost.service.pace.allowances import Allowance
from turnpost.service.pace.preferences import preferences_of, store_preferences
from turnpost.service.pace.schedule import look_again
from turnpost.service.pace.times import read_return
from turnpost.service.store.tables.pace import preferences

# Each is announced to everyone that the player plays with.
ABSENCES = Allowance("absences", 5)

_SAID = select(*preferences.c["account_id", "away_until", "away_channel"]).where(
    preferences.c.account_id.in_(bindparam("players")), preferences.c.away_channel.is_not(None)
)


def go_away(db: Connection, now: datetime, account_id: str, channel: Channel, text: str) -> str:
    chosen, now = preferences_of(db, account_id), now.replace(microsecond=0)
    until = read_return(text, now, chosen.zone).replace(microsecond=0)
    if until <= now:
        raise Invalid("That date has already passed.")
    if until - now > LONGEST_TIME:
        raise Invalid(f"You can be away for up to {LONGEST_TIME.days} days at a time.")
    if not ABSENCES.spend(db, now, account_id):
        raise TooMany(f"You can set an absence {ABSENCES.times} times a day.")
    store_preferences(db, account_id, away_until=until, away_channel=channel)
    look_again(db, now, account_id)
    return f"You are away until {chosen.local(until)}. Your clocks and reminders are paused."


def come_back(db: Connection, now: datetime, account_id: str, channel: Channel) -> str:
    if not preferences_of(db, account_id).away(now):
        raise Conflict("You are not marked as away.")
    store_preferences(db, account_id, away_until=None, away_channel=channel)
    look_again(db, now, account_id)
    return "Welcome back. Your clocks and reminders run again."


def record_absences(sitting: Sitting) -> None:
    """Bring a game's log in line with what its players have said."""
    game, now = sitting.game, sitting.now
    seats = {sitting.table.seats[seat].account_id: seat for seat in game.humans}
    for account_id, until, channel in sitting.db.execute(_SAID, {"players": list(seats)}).all():
        by = Actor(seats[account_id], channel, now)
        recorded = game.away_until(seats[account_id], now)
        # A log that is full takes no more absences, but its deadlines still hold.
        with suppress(Conflict):
            if until and until > now:
                if until != recorded:
                    commands.go_away(game, by, until)
            elif recorded:
                commands.come_back(game, by)
