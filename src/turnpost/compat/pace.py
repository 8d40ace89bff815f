"""Orders, chat, reminders and stepping in, for calls that bring a sitting."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta

from turnpost.compat.sitting import Sitting, as_actor, as_player
from turnpost.domain.events import Actor
from turnpost.domain.game import Game
from turnpost.service.games import chat, downtime, interventions, orders
from turnpost.service.notifications import muting, notices, reminders
from turnpost.service.notifications.questions import Wait
from turnpost.service.store.outbox_rows import Kind
from turnpost.service.workflows import sweep


def queue_order(
    sitting: Sitting, account_id: str, alternatives: Sequence[Sequence[str]], repeat: bool = False
) -> str:
    return orders.queue_order(as_player(sitting, account_id), alternatives, repeat)


def cancel_orders(sitting: Sitting, account_id: str, order_id: int | None = None) -> str:
    return orders.cancel_orders(as_player(sitting, account_id), order_id)


def play_standing_orders(sitting: Sitting) -> None:
    orders.play_standing_orders(sitting)


def say(sitting: Sitting, account_id: str, text: str) -> chat.Message:
    return chat.say(as_player(sitting, account_id), text)


def write_notes(sitting: Sitting, account_id: str, text: str) -> None:
    chat.write_notes(as_player(sitting, account_id), text)


def add_note(sitting: Sitting, account_id: str, line: str) -> None:
    chat.add_note(as_player(sitting, account_id), line)


def snooze(sitting: Sitting, account_id: str, span: timedelta) -> str:
    return muting.snooze(as_player(sitting, account_id), span)


def mute(sitting: Sitting, account_id: str, muted: bool) -> str:
    return muting.mute(as_player(sitting, account_id), muted)


def nudge(sitting: Sitting, account_id: str) -> str:
    return reminders.nudge(as_player(sitting, account_id))


def remind(sitting: Sitting, wait: Wait) -> datetime | None:
    return reminders.remind(sitting, wait)


def post_reminder(sitting: Sitting, wait: Wait, why: reminders.Why, lines: Sequence[str]) -> None:
    reminders.post_reminder(sitting, wait, why, lines)


def next_due(sitting: Sitting) -> datetime | None:
    return reminders.next_due(sitting)


def post(
    sitting: Sitting,
    seat: int,
    kind: Kind,
    *,
    about: int | None = None,
    details: Mapping[str, object] | None = None,
    due_at: datetime | None = None,
    account_id: str | None = None,
) -> None:
    notices.post(
        sitting, seat, kind, about=about, details=details, due_at=due_at, account_id=account_id
    )


def post_notices(sitting: Sitting) -> None:
    notices.post_notices(sitting)


def give_time(sitting: Sitting, by: Actor, seat: int | None, span: timedelta) -> str:
    return interventions.extend(as_actor(sitting, by), seat, span)


def play_for(sitting: Sitting, by: Actor, seat: int | None) -> str:
    return interventions.call_bot(as_actor(sitting, by), seat)


def excuse_downtime(sitting: Sitting) -> None:
    downtime.excuse_downtime(sitting)


def record_absences(sitting: Sitting) -> None:
    sweep.record_absences(sitting)


def carry_out(order: orders.Order, game: Game, by: Actor) -> str | None:
    failure = orders.carry_out(order, game, by)
    return failure and failure.removeprefix(f"Your standing order “{order.text}” ")
