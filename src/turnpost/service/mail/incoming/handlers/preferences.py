"""Commands that hold for all of a player's games."""

from functools import partial
from typing import Unpack

from turnpost.domain.errors import Invalid
from turnpost.domain.messages import msg, pmsg
from turnpost.service import times
from turnpost.service.accounts.people import change_name, checked_name
from turnpost.service.accounts.preferences import (
    Changes,
    change_preferences,
    describe,
    preferences_of,
)
from turnpost.service.mail.incoming.answering import Handler, Reply
from turnpost.service.notifications.chat_channels import REMOVED, describe_channel, remove_channel
from turnpost.service.store.chat_channels import channel_of
from turnpost.service.store.outbox_rows import Passage
from turnpost.service.workflows import absence


def _name(reply: Reply, text: str) -> None:
    name = checked_name(text)
    change_name(reply.tx, name)
    seats = reply.tx.stored.seats
    seats[reply.seat] = seats[reply.seat]._replace(name=name)
    reply.tell(msg("Your name is changed"), msg("The others now see you as {name}.", name=name))


def _away(reply: Reply, until: str) -> None:
    reply.tell(msg("You are away"), absence.go_away(reply.tx, until))


def _back(reply: Reply) -> None:
    reply.tell(msg("Welcome back"), absence.come_back(reply.tx))


def _language(reply: Reply, language: str) -> None:
    former = reply.language
    _change(reply, language=language)
    reply.wants_board = True  # The last mail may have been unreadable to them.
    reply.new_subject |= language != former and reply.game.holders[reply.seat] == "invited"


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
        raise Invalid(msg("To stop all mail, send that word in a reply without moves."))
    _change(reply, unsubscribed=True)


def _mail_only(reply: Reply) -> None:
    remove_channel(reply.tx, reply.tx.account_id)
    reply.tell(msg("Your settings are changed"), REMOVED)


def _change(reply: Reply, **changes: Unpack[Changes]) -> None:
    reply.language = change_preferences(reply.tx, **changes).language
    reply.show(msg("Your settings are changed"), _passage)


def _settings(reply: Reply) -> None:
    reply.show(msg("Your settings"), _passage)


def _passage(reply: Reply) -> Passage:
    chosen = preferences_of(reply.tx.db, reply.tx.account_id)
    offers = [(pmsg("command", "subscribe"), msg("have mail again"))] if chosen.unsubscribed else []
    if chosen.text_only:
        offers.append((pmsg("command", "pictures on"), msg("have pictures again")))
    lines = describe(chosen, reply.tx.site.settings)
    if (channel := channel_of(reply.tx.db, reply.tx.account_id)) and not chosen.unsubscribed:
        lines += describe_channel(channel)
        offers.append((pmsg("command", "mail only"), msg("remove your chat channel")))
    return {"title": msg("Your settings"), "lines": lines, "offers": offers}


HANDLERS: dict[str, Handler] = {
    "name": _name,
    "away": _away,
    "back": _back,
    "language": _language,
    "time zone": _time_zone,
    "quiet hours": _quiet_hours,
    "digest": _digest,
    "remind": _remind,
    "unsubscribe": _unsubscribe,
    "subscribe": partial(_change, unsubscribed=False),
    "text only": partial(_change, text_only=True),
    "pictures on": partial(_change, text_only=False),
    "mail only": _mail_only,
    "settings": _settings,
}
