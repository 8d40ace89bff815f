"""Commands that hold for all of a player's games."""

from functools import partial
from typing import Unpack

from turnpost.domain.errors import Invalid
from turnpost.service.accounts.people import checked_name, rename
from turnpost.service.mail.incoming.obeying import Handler
from turnpost.service.mail.incoming.reply import Reply
from turnpost.service.mail.outbox import Passage
from turnpost.service.pace import away, times
from turnpost.service.pace.downtime import excuse_downtime
from turnpost.service.pace.preferences import Changes, change_preferences, describe, preferences_of


def _name(reply: Reply, text: str) -> None:
    name = checked_name(text)
    rename(reply.sitting.db, reply.account_id, name)
    seats = reply.sitting.table.seats
    seats[reply.seat] = seats[reply.seat]._replace(name=name)
    reply.tell("Your name is changed", f"The others now see you as {name}.")


def _away(reply: Reply, until: str) -> None:
    db, now = reply.sitting.db, reply.sitting.now
    reply.tell("You are away", away.go_away(db, now, reply.account_id, "mail", until))
    _reset_the_clock(reply)


def _back(reply: Reply) -> None:
    db, now = reply.sitting.db, reply.sitting.now
    reply.tell("Welcome back", away.come_back(db, now, reply.account_id, "mail"))
    _reset_the_clock(reply)


def _reset_the_clock(reply: Reply) -> None:
    """The answer gives this game's deadline, so it cannot wait for the sweep as the others do."""
    if not reply.game.over and not reply.game.fault:
        excuse_downtime(reply.sitting)
        away.record_absences(reply.sitting)


def _time_zone(reply: Reply, zone: str) -> None:
    _change(reply, zone=times.read_zone(zone))


def _quiet_hours(reply: Reply, hours: str | None = None) -> None:
    _change(reply, quiet_hours=times.read_hours(hours) if hours else None)


def _digest(reply: Reply, hour: str | None = None) -> None:
    _change(reply, daily_hour=times.read_hour(hour) if hour else None)


def _remind(reply: Reply, span: str | None = None) -> None:
    _change(reply, remind_after=times.read_span(span) if span else None)


def _unsubscribe(reply: Reply) -> None:
    if reply.advanced:  # The word is then more likely a link in somebody's signature.
        raise Invalid("To stop all mail, send that word in a reply without moves.")
    _change(reply, unsubscribed=True)


def _change(reply: Reply, **changes: Unpack[Changes]) -> None:
    change_preferences(reply.sitting.db, reply.sitting.now, reply.account_id, **changes)
    reply.show("Your settings are changed", _passage)


def _settings(reply: Reply) -> None:
    reply.show("Your settings", _passage)


def _passage(reply: Reply) -> Passage:
    chosen = preferences_of(reply.sitting.db, reply.account_id)
    return {
        "title": "Your settings",
        "lines": describe(chosen, reply.sitting.site.settings),
        "offers": [("subscribe", "have mail again")] if chosen.unsubscribed else [],
    }


HANDLERS: dict[str, Handler] = {
    "name": _name,
    "away": _away,
    "back": _back,
    "time zone": _time_zone,
    "quiet hours": _quiet_hours,
    "digest": _digest,
    "remind": _remind,
    "unsubscribe": _unsubscribe,
    "subscribe": partial(_change, unsubscribed=False),
    "settings": _settings,
}
