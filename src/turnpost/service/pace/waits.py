"""What a game waits for: turns, and answers to invitations and undo requests."""

from datetime import datetime, timedelta
from typing import NamedTuple

from turnpost.domain.events import IN_PERSON
from turnpost.domain.game import Game
from turnpost.service.mail.outbox import Kind
from turnpost.service.mail.questions import open_questions

INVITATION_LIFE = timedelta(days=14)
UNDO_LIFE = timedelta(days=7)
LONGEST_WARNING = timedelta(days=1)

_LIVES: dict[Kind, timedelta] = {"invitation": INVITATION_LIFE, "undo-request": UNDO_LIFE}


class Wait(NamedTuple):
    kind: Kind
    seat: int
    about: int
    """The event that began it."""
    began: datetime
    """When it began, or when the player last moved within this turn."""
    allowed: timedelta
    ends: datetime | None
    """When time runs out, as far as the log knows of downtime; never, if it already has."""

    @property
    def warning(self) -> timedelta:
        """How long before the end the player is warned."""
        return min(LONGEST_WARNING, self.allowed / 4)


def waits(game: Game) -> list[Wait]:
    """A proposal to abandon is not among them, since the game goes on without an answer."""
    found = []
    for seat in () if game.fault else sorted(game.waiting_for):
        for kind, about in open_questions(game, seat).items():
            if kind == "turn":
                found.append(_turn(game, seat))
            elif life := _LIVES.get(kind):
                began = game.entry(about).event.at
                found.append(Wait(kind, seat, about, began, life, began + life))
    return found


def _turn(game: Game, seat: int) -> Wait:
    turn = game.turns[seat]
    own = (
        event.at
        for event, _ in reversed(game.entries[turn.since :])
        if event.type in ("moved", "undone") and event.seat == seat and event.channel in IN_PERSON
    )
    ends = None if turn.overdue else turn.deadline
    return Wait("turn", seat, turn.since, next(own, turn.began), game.time_allowed, ends)
