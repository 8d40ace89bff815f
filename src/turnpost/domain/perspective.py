"""A game as one seat may know it. Every page, mail and answer is built from this alone."""

from dataclasses import dataclass
from functools import cached_property

from turnpost.domain.canonical import Json
from turnpost.domain.game import NOT_JOINED, Entry, Game
from turnpost.domain.messages import msg
from turnpost.domain.position import Position, diverge
from turnpost.domain.ruleset import Note


@dataclass(frozen=True)
class Perspective:
    game: Game
    seat: int | None
    """`None` is an onlooker."""
    as_it_was: bool = False
    """Keep the secrets of a game that is over, to see it as this seat did at the time."""

    @property
    def opened(self) -> bool:
        return self.game.over and not self.as_it_was

    @property
    def sees_as(self) -> int | None:
        """The seat whose secrets show. An invitation to a running game does not show its hand."""
        game, seat = self.game, self.seat
        outside = seat is not None and game.holders[seat] in NOT_JOINED
        return None if outside and not game.over else seat

    def view(self, position: Position) -> Json:
        return self.game.rules.view(position.state, self.sees_as, opened=self.opened)

    def looking_back(self, position: Position) -> Position:
        """What can be shown of an earlier position: what an undone move turned up is hidden again.

        Until the game is over, a line of undone moves therefore stops before its first reveal.
        """
        if self.game.position and not self.game.over:
            for step in reversed(diverge(position, self.game.position)[0]):
                if step.reveals and step.parent:
                    return step.parent
        return position

    def legal_moves(self, position: Position | None) -> list[str]:
        game, seat = self.game, self.seat
        if position is None or game.over or seat is None or game.holders[seat] != "human":
            return []
        return [str(move) for move in game.rules.legal_moves(position.state, seat)]

    def move(self, step: Position) -> str:
        """The text of the move that led to `step`; of another's face-down move, the first word."""
        if step.face_down and step.seat != self.sees_as and not self.opened:
            return msg("{verb} (face down)", verb=step.move.split()[0])
        return step.move

    def notes(self, step: Position) -> list[Note]:
        readers = None, self.sees_as
        return [note for note in step.notes if self.opened or note.only_for in readers]

    def is_undone(self, entry: Entry) -> bool:
        return entry.event.type == "moved" and entry.event.seq not in self._surviving

    def data(self, entry: Entry) -> Json:
        """An event's data, without what is secret or, in the first event, merely bulky."""
        event = entry.event
        if event.type == "created":
            origin = self.game.origin
            data = event.data | {"origin": origin and {"game": origin.id, "seq": origin.seq}}
            return {key: value for key, value in data.items() if key != "components"}
        if "seed" in event.data and not self.opened:  # Every hand follows from it.
            return {key: value for key, value in event.data.items() if key != "seed"}
        if event.type != "moved" or self.opened:
            return event.data
        # Where the rules have failed, nobody can say which moves were made face down.
        return event.data | {"move": self.move(entry.position) if entry.position else "(withheld)"}

    @cached_property
    def _surviving(self) -> frozenset[int] | range:
        position = self.game.position
        if position is None:
            return range(self.game.seq + 1)
        return frozenset(step.seq for step in position.line())
