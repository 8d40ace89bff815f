"""What a game is asking of each seat, since when, and for how long it will wait."""

from datetime import datetime, timedelta
from typing import NamedTuple

from turnpost.domain.events import IN_PERSON, Event
from turnpost.domain.game import Game
from turnpost.service.games.open_seats import closes_at
from turnpost.service.store.outbox_rows import Kind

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


def open_questions(game: Game, seat: int) -> dict[Kind, int]:
    """For each kind of mail that asks the seat something, the event that began the question."""
    if game.over:
        return {}
    if game.holders[seat] == "invited":
        return {"invitation": invited_at(game, seat)}
    if game.holders[seat] != "human":
        return {}
    asked: dict[Kind, int] = {}
    if seat in game.turns:
        asked["turn"] = game.turns[seat].since
    if game.undo_request and seat in game.undo_request.waiting_for:
        asked["undo-request"] = game.undo_request.id
    if game.abandon_votes and seat not in game.abandon_votes:
        asked["abandon-request"] = _proposed_at(game)
    return asked


def invited_at(game: Game, seat: int) -> int:
    for event, _ in reversed(game.entries):
        if event.type == "handed_over" and event.data["seat"] == seat:
            return event.seq
    return 1


def waits(game: Game) -> list[Wait]:
    """List what the game waits for. It goes on without an answer to a proposal to abandon."""
    found = []
    for seat in () if game.fault else sorted(game.waiting_for):
        for kind, about in open_questions(game, seat).items():
            if kind == "turn":
                found.append(_turn(game, seat))
            elif life := _LIVES.get(kind):
                began = game.time_of(about)
                found.append(Wait(kind, seat, about, began, life, began + life))
    return found


def deadlines(game: Game) -> list[datetime]:
    turns = [turn.deadline for turn in game.timed_turns.values() if not turn.overdue]
    return [*turns, closing] if (closing := closes_at(game)) else turns


def is_overdue(game: Game, ran_out: Event) -> bool:
    """Whether the game still waits for the turn that ran out in this event."""
    turn = game.turns.get(ran_out.data["seat"])
    return turn is not None and turn.overdue and turn.since < ran_out.seq


def _turn(game: Game, seat: int) -> Wait:
    turn = game.turns[seat]
    own = (
        game.time_of(event.seq)
        for event, _ in reversed(game.entries[turn.since :])
        if event.type in ("moved", "undone") and event.seat == seat and event.channel in IN_PERSON
    )
    ends = None if turn.overdue else turn.deadline
    return Wait("turn", seat, turn.since, next(own, turn.began), game.time_allowed, ends)


def _proposed_at(game: Game) -> int:
    votes = [event.seq for event, _ in game.entries if event.type == "abandon_answered"]
    return votes[-len(game.abandon_votes)]
