"""The kinds of mail, and the shapes in which the outbox's rows are read."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal, NamedTuple, TypedDict

from turnpost.domain.canonical import Json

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
    "league",
    "review",
    "sign-in",
    "account",
    "welcome",
]
QUESTIONS: tuple[Kind, ...] = ("invitation", "turn", "undo-request", "abandon-request")
ASKED_FOR: tuple[Kind, ...] = ("answer", "sign-in", "account")
"""Somebody is waiting for these, so they go first, and at any hour."""

Outcome = Literal["sent", "stale", "unwanted", "bounced", "refused", "posted", "dropped"]


class Passage(TypedDict, total=False):
    """Part of an answer or notice, in plain text. Sending makes sure that no line is a command."""

    title: str
    lines: Sequence[str]
    offers: Sequence[Sequence[str]]
    """Pairs of something to reply with and what it does, which may be empty."""
    warning: bool
    names_anybody: bool
    """Whether it names members who are not in the mail's game."""


class OutboxRow(NamedTuple):
    """A row that this sender has claimed."""

    id: int
    kind: Kind
    account_id: str | None
    address: str | None
    game_id: str | None
    seat: int | None
    about: int | None
    details: Json
    created_at: datetime
    attempts: int
    token: str | None
    subject: str | None
    seq: int | None
    written_after: int | None
    via: Literal["chat", "copy"] | None = None

    @property
    def topic(self) -> str:
        return topic_of(self.kind, self.details)

    @property
    def asks_for_a_move(self) -> bool:
        return self.kind in ("turn", "reminder") and self.topic == "turn"

    @property
    def is_answer(self) -> bool:
        """Whether it answers the player's own mail. See `outbox.make_turn_mail` for a turn."""
        if self.kind == "review":
            return bool(self.details["mail_only"])
        return self.kind == "answer" or (self.kind == "turn" and "after" in self.details)


class Thread(NamedTuple):
    """What one player has been sent about one game."""

    subject: str | None = None
    tokens: tuple[str, ...] = ()
    """Of its first mail and its last few."""
    chat_id: int = 0
    seq: int = 0
    """The latest event after which one of them showed the board."""
    told: int = 0
    """The last event that their stories have told; for a reminder, before the turn's own mail."""


class SentMail(NamedTuple):
    id: int
    token: str
    kind: str
    address: str
    account_id: str | None
    game_id: str | None
    seat: int | None
    about: int | None
    details: Json
    seq: int
    """The event after which it showed the board; 0, which is never current, if it showed none."""
    chat_id: int | None = None
    """The last chat message that it carried."""
    suggested: Sequence[Any] | None = None
    """The fields of its `Suggested`, if it had suggestions."""

    @property
    def topic(self) -> str:
        return topic_of(self.kind, self.details)


class Trouble(NamedTuple):
    """The mails that have met one and the same error."""

    error: str
    mails: int
    since: datetime


def topic_of(kind: str, details: Json) -> str:
    """What a mail asks about: its kind, or the kind of mail that it repeats."""
    return str(details.get("of", "turn" if kind == "reminder" else kind))
