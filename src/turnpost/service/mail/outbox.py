"""Queueing mail. A row says what is owed to whom; the words are chosen when it is sent."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Literal, TypedDict

from sqlalchemy import Connection, select

from turnpost.service.games.sitting import Sitting
from turnpost.service.store.tables.games import seats
from turnpost.service.store.tables.outbox import outbox

Kind = Literal[
    "invitation",
    "turn",
    "reminder",
    "answer",
    "undo-request",
    "undo-result",
    "abandon-request",
    "overdue",
    "notice",
    "game-over",
    "sign-in",
    "account",
]

_INSERT = outbox.insert()


class Passage(TypedDict, total=False):
    """Part of an answer or notice, in plain text. Sending makes sure that no line is a command."""

    title: str
    lines: Sequence[str]
    offers: Sequence[Sequence[str]]
    """Pairs of something to reply with and what it does, which may be empty."""
    warning: bool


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
    """Queue a game's mail for the person in a seat, or for the `account_id` that has lost it.

    `about` is the event that began whatever the mail asks about: a turn, request or invitation.
    Of `details`, which are kept for whoever reads the reply, sending uses:

    - `headline`, `lines` and `passages`: the words of an answer or notice, or a reminder's reason
    - `of`: the kind of mail that a reminder repeats ("turn" by default)
    - `after`: an answer narrates the events after this one
    - `in_reply_to`: the Message-ID of the mail that is answered
    """
    account_id = account_id or sitting.table.seats[seat].account_id
    if not account_id or (kind == "reminder" and _still_to_send(sitting, seat, about)):
        return
    row = {
        "kind": kind,
        "account_id": account_id,
        "game_id": sitting.game.id,
        "seat": seat,
        "about": about,
        "details": details or {},
        "created_at": sitting.now,
        "due_at": due_at or sitting.now,
    }
    sitting.db.execute(_INSERT, row)
    sitting.posted = True


def post_letter(
    db: Connection,
    now: datetime,
    kind: Kind,
    address: str,
    account_id: str | None,
    details: Mapping[str, object],
) -> None:
    """Queue mail that belongs to no game. Wake `SEND_MAIL` after the commit.

    `details` has a `subject`, `lines` or `passages`, and perhaps a `link` with a `label` and a
    `url`. If it is `secret`, the link is wiped from the database once the mail has gone.
    """
    row = {"kind": kind, "address": address, "account_id": account_id, "details": details}
    db.execute(_INSERT, row | {"created_at": now, "due_at": now})


def release_held(db: Connection, account_id: str, now: datetime) -> None:
    """Have mail that waits for a better hour looked at again, since the hours have changed."""
    held = outbox.c.account_id == account_id, outbox.c.due_at > now, outbox.c.attempts == 0
    db.execute(outbox.update().where(*held).values(due_at=now))


def forget_subjects(db: Connection, account_id: str) -> None:
    """A thread keeps its first subject, which names the players. Call this before erasing one."""
    games = select(seats.c.game_id).where(seats.c.account_id == account_id)
    db.execute(outbox.update().where(outbox.c.game_id.in_(games)).values(subject=None))


def _still_to_send(sitting: Sitting, seat: int, about: int | None) -> bool:
    """Reminders must not pile up behind a mail server that is down."""
    same = outbox.c.game_id == sitting.game.id, outbox.c.seat == seat, outbox.c.about == about
    waiting = select(outbox.c.id).where(*same, outbox.c.outcome.is_(None)).limit(1)
    return sitting.db.scalar(waiting) is not None
