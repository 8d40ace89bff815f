"""What each department and phase provides for each of its verbs."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from turnpost.domain.kanban_ev.moves import Move
from turnpost.domain.kanban_ev.notes import Log
from turnpost.domain.kanban_ev.state import Player, State


class Action(NamedTuple):
    candidates: Callable[[State, Player], Iterable[Move]]
    """Every legal move with this verb, and perhaps others: `check` has the last word."""
    check: Callable[[State, Player, Move], None]
    """Raise `Illegal` if the move breaks a rule or lacks a detail."""
    perform: Callable[[State, Player, Move, Log], State]


def only(verb: str) -> Callable[[State, Player], Iterable[Move]]:
    """The candidates of a verb that has no details."""
    moves = (Move(verb),)
    return lambda state, player: moves


def always(state: State, player: Player, move: Move) -> None:
    """The check of a move that no rule forbids."""
