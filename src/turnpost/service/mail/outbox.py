"""Queueing mail. A row says what is owed to whom; the words are chosen when it is sent."""

from datetime import datetime
from typing import Literal

from sqlalchemy import Connection

from turnpost.domain.canonical import Json
from turnpost.service.games.sitting import Sitting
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


def post(
    sitting: Sitting,
    seat: int,
    kind: Kind,
    *,
    about: int | None = None,
    details: Json | None = None,
    due_at: datetime | None = None,
) -> None:
    """Queue a game's mail for a seat, if a person sits there.

    `about` is the event that began whatever the mail asks about: a turn, request or invitation.
    """
    account_id = sitting.table.seats[seat].account_id
    if account_id:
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
        sitting.db.execute(outbox.insert(), row)
        sitting.posted = True


def post_letter(
    db: Connection, now: datetime, kind: Kind, address: str, account_id: str | None, details: Json
) -> None:
    """Queue mail that belongs to no game. Wake `SEND_MAIL` after the commit."""
    row = {"kind": kind, "address": address, "account_id": account_id, "details": details}
    db.execute(outbox.insert(), row | {"created_at": now, "due_at": now})
