"""Standing orders, talk, and what can be done about a game that waits."""

from datetime import timedelta
from functools import partial

from turnpost.domain.errors import Invalid
from turnpost.domain.levels import bot_level
from turnpost.domain.messages import listing, msg, pmsg
from turnpost.domain.notation import tidy
from turnpost.service.games import chat, interventions, orders, seating
from turnpost.service.games.named_guests import is_a_name
from turnpost.service.mail.incoming.answering import Handler, Reply
from turnpost.service.notifications import chat_mail, muting, reminders
from turnpost.service.reading.transcribing import in_notation
from turnpost.service.times import read_span

_TAKES_THE_PLACE = {
    "easy": msg("The easy bot takes the place of {name}."),
    "standard": msg("The bot takes the place of {name}."),
    "strong": msg("The strong bot takes the place of {name}."),
}
_USUAL_EXTRA_TIME = timedelta(days=1)


def _queue(reply: Reply, text: str | None = None) -> None:
    tx = reply.tx
    if text:
        repeated = orders.moves_to_repeat(tidy(text))
        moves = tidy(text) if repeated is None else repeated
        alternatives = [
            in_notation(reply.writer.grammar, each) for each in orders.read_alternatives(moves)
        ]
        done = orders.queue_order(tx, alternatives, repeated is not None)
        reply.tell(msg("Your order is queued"), done)
    else:
        queued = orders.orders_to_show(tx.db, reply.game, reply.tx.account_id)
        reply.tell(
            msg("Your standing orders"),
            *([order.report for order in queued] or [pmsg("standing orders", "You have none.")]),
        )


def _unqueue(reply: Reply) -> None:
    reply.tell(msg("Your standing orders"), orders.cancel_orders(reply.tx))


def _say(reply: Reply, text: str) -> None:
    said = chat_mail.say(reply.tx, text)
    if reply.game.over:
        how = msg("The others will get this by mail: “{text}”", text=said.text)
    else:
        how = msg("The others will read this in their next turn mail: “{text}”", text=said.text)
    reply.tell(msg("Passed on"), how)


def _note(reply: Reply, text: str) -> None:
    chat.add_note(reply.tx, text)
    reply.tell(msg("Noted"), msg("Added to your notes: “{text}”", text=text))


def _notes(reply: Reply, clear: str | None = None) -> None:
    if clear:
        chat.write_notes(reply.tx, "")
    notes = chat.notes_of(reply.tx.db, reply.game.id, reply.tx.account_id)
    reply.tell(
        msg("Your notes"),
        msg("Your notes:") if notes else msg("You have no notes."),
        *notes.splitlines(),
    )


def _snooze(reply: Reply, span: str) -> None:
    reply.tell(msg("Snoozed"), muting.snooze(reply.tx, read_span(span)))


def _mute(reply: Reply, *, muted: bool) -> None:
    done = muting.mute(reply.tx, muted=muted)
    reply.tell(pmsg("done", "Muted") if muted else pmsg("done", "Unmuted"), done)


def _nudge(reply: Reply, who: str | None = None) -> None:
    if who:
        _seat(reply, who)  # "Nudge received" names no player, and nudges nobody.
    reply.tell(msg("Your nudge is passed on"), reminders.nudge(reply.tx))


def _extend(reply: Reply, who: str | None = None, span: str | None = None) -> None:
    extra = read_span(span) if span else _USUAL_EXTRA_TIME
    reply.tell(pmsg("done", "More time"), interventions.extend(reply.tx, _seat(reply, who), extra))


def _call_bot(reply: Reply, who: str | None = None) -> None:
    reply.tell(msg("The bot has played"), interventions.call_bot(reply.tx, _seat(reply, who)))


def _hand_over(reply: Reply, who: str | None = None, to: str = seating.BOT) -> None:
    seat = _seat(reply, who)
    name = reply.tx.stored.names[seat]
    seating.hand_over(reply.tx, seat, to)
    if level := bot_level(to):
        reply.tell(msg("The seat is handed over"), _TAKES_THE_PLACE[level].filled(name=name))
    else:
        guest = reply.tx.stored.names[seat] if is_a_name(to) else to
        reply.tell(
            msg("Your invitation is on its way"),
            msg("{address} is invited to take seat {seat}.", address=guest, seat=seat + 1),
        )


def _seat(reply: Reply, who: str | None) -> int:
    """The seat named by number, by name or by part of a name; by default the one awaited."""
    if not who:
        late = reply.late_seat
        return interventions.awaited_seat(reply.game, reply.tx.by) if late is None else late
    names = reply.tx.stored.names
    known = [(f"seat {seat + 1}", tidy(name)) for seat, name in enumerate(names)]
    exactly = [seat for seat, labels in enumerate(known) if who in labels]
    seats = exactly or [seat for seat, (_, name) in enumerate(known) if f" {who} " in f" {name} "]
    if len(seats) != 1:
        players = listing(
            msg("{name} (seat {seat})", name=name, seat=seat + 1) for seat, name in enumerate(names)
        )
        raise Invalid(
            msg(
                "Name one player, or a seat as in “seat 2”. The players are {names}.", names=players
            )
        )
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
    "more time": _extend,
    "bot turn": _call_bot,
    "hand over": _hand_over,
    "replace": _hand_over,
}
