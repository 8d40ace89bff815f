"""Standing orders, talk, and what can be done about a game that waits."""

from datetime import timedelta
from functools import partial

from turnpost.domain.errors import Invalid
from turnpost.domain.notation import tidy
from turnpost.service.boards.story import in_words
from turnpost.service.games import lobby
from turnpost.service.mail.incoming.obeying import Handler
from turnpost.service.mail.incoming.phrasebook import REST_OF_THE_STAGE
from turnpost.service.mail.incoming.reply import Reply
from turnpost.service.pace import hushing, nudging, orders, stepping_in, talk
from turnpost.service.pace.times import read_span

_USUAL_EXTRA_TIME = timedelta(days=1)


def _queue(reply: Reply, text: str | None = None) -> None:
    sitting = reply.sitting
    if text:
        moves, repeat = REST_OF_THE_STAGE.subn("", tidy(text))
        alternatives = orders.read_alternatives(moves)
        done = orders.queue_order(sitting, reply.account_id, alternatives, bool(repeat))
        reply.tell("Your order is queued", done)
    else:
        queued = orders.orders_of(sitting.db, reply.game.id, reply.account_id)
        reply.tell(
            "Your standing orders", *([order.report for order in queued] or ["You have none."])
        )


def _unqueue(reply: Reply) -> None:
    reply.tell("Your standing orders", orders.cancel_orders(reply.sitting, reply.account_id))


def _say(reply: Reply, text: str) -> None:
    said = talk.say(reply.sitting, reply.account_id, text)
    reply.tell("Passed on", f"The others will read this in their next turn mail: “{said.text}”")


def _note(reply: Reply, text: str) -> None:
    talk.add_note(reply.sitting, reply.account_id, text)
    reply.tell("Noted", f"Added to your notes: “{text}”")


def _notes(reply: Reply, clear: str | None = None) -> None:
    if clear:
        talk.write_notes(reply.sitting, reply.account_id, "")
    notes = talk.notes_of(reply.sitting.db, reply.game.id, reply.account_id)
    reply.tell("Your notes", "Your notes:" if notes else "You have no notes.", *notes.splitlines())


def _snooze(reply: Reply, span: str) -> None:
    reply.tell("Snoozed", hushing.snooze(reply.sitting, reply.account_id, read_span(span)))


def _mute(reply: Reply, *, muted: bool) -> None:
    done = hushing.mute(reply.sitting, reply.account_id, muted=muted)
    reply.tell("Muted" if muted else "Unmuted", done)


def _nudge(reply: Reply, who: str | None = None) -> None:
    if who:
        _seat(reply, who)  # "Nudge received" names no player, and nudges nobody.
    reply.tell("Your nudge is passed on", nudging.nudge(reply.sitting, reply.account_id))


def _more_time(reply: Reply, who: str | None = None, span: str | None = None) -> None:
    extra = read_span(span) if span else _USUAL_EXTRA_TIME
    reply.tell(
        "More time", stepping_in.give_time(reply.sitting, reply.by, _seat(reply, who), extra)
    )


def _bot_turn(reply: Reply, who: str | None = None) -> None:
    reply.tell(
        "The bot has played", stepping_in.play_for(reply.sitting, reply.by, _seat(reply, who))
    )


def _replace(reply: Reply, who: str | None = None, to: str = lobby.BOT) -> None:
    seat = _seat(reply, who)
    name = reply.sitting.table.names[seat]
    lobby.hand_over(reply.sitting, reply.by, seat, to)
    taker = "The bot takes" if to == lobby.BOT else f"{to} is invited to take"
    reply.tell("The seat is handed over", f"{taker} the place of {name}.")


def _seat(reply: Reply, who: str | None) -> int:
    """The seat named by number, by name or by part of a name; by default the one awaited."""
    if not who:
        late = reply.late_seat
        return stepping_in.awaited_seat(reply.game, reply.by) if late is None else late
    names = reply.sitting.table.names
    known = [(f"seat {seat + 1}", tidy(name)) for seat, name in enumerate(names)]
    exactly = [seat for seat, labels in enumerate(known) if who in labels]
    seats = exactly or [seat for seat, (_, name) in enumerate(known) if f" {who} " in f" {name} "]
    if len(seats) != 1:
        players = in_words(f"{name} (seat {seat + 1})" for seat, name in enumerate(names))
        raise Invalid(f"Name one player, or a seat as in “seat 2”. The players are {players}.")
    return seats[0]


HANDLERS: dict[str, Handler] = {
    "queue": _queue,
    "unqueue": _unqueue,
    "say": _say,
    "note": _note,
    "notes": _notes,
    "snooze": _snooze,
    "mute": partial(_mute, muted=True),
    "unmute": partial(_mute, muted=False),
    "nudge": _nudge,
    "more time": _more_time,
    "bot turn": _bot_turn,
    "hand over": _replace,
    "replace": _replace,
}
