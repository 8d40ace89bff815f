"""Positions form a tree: a move adds a branch, and an undo steps back towards the root."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from turnpost.domain.chance import Chance, Reveal
from turnpost.domain.events import Channel
from turnpost.domain.ruleset import AnyRuleset, Note


@dataclass(slots=True, eq=False, repr=False)
class Position:
    """A state of the game and the move that led to it. Never changed once made.

    It is not frozen only because that would double the cost of making one.
    """

    parent: "Position | None"
    seq: int
    """The event that made it."""
    state: Any
    to_move: tuple[int, ...]
    notes: Sequence[Note]
    seat: int | None = None
    channel: Channel = "auto"
    move: str = ""
    reveals: tuple[Reveal, ...] = ()
    face_down: bool = False

    def after(
        self, rules: AnyRuleset, seat: int, move: object, chance: Chance, channel: Channel, seq: int
    ) -> "Position":
        state, notes = rules.apply(self.state, seat, move, chance)
        return Position(
            self,
            seq,
            state,
            rules.to_move(state),
            notes,
            seat,
            channel,
            str(move),
            chance.reveals,
            chance.face_down,
        )

    def line(self) -> list["Position"]:
        """Every position from the set-up to this one: the surviving moves."""
        line = [self]
        while line[-1].parent:
            line.append(line[-1].parent)
        return line[::-1]


def diverge(one: Position, other: Position) -> tuple[list[Position], list[Position]]:
    """The moves that lead to each position from the last one that they share, latest first."""
    to_one: list[Position] = []
    to_other: list[Position] = []
    while one is not other:
        if one.seq > other.seq:
            assert one.parent
            to_one.append(one)
            one = one.parent
        else:
            assert other.parent
            to_other.append(other)
            other = other.parent
    return to_one, to_other
