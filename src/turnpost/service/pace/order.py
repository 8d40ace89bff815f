"""One standing order: which decision it is for, and playing it."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from turnpost.domain.errors import Illegal
from turnpost.domain.events import Actor
from turnpost.domain.game import Game
from turnpost.domain.notation import tidy
from turnpost.domain.playing import play

log = logging.getLogger(__name__)


class Order(NamedTuple):
    id: int
    account_id: str
    alternatives: Sequence[Sequence[str]]
    """Sequences of moves, of which the first that can be played is."""
    stage: str | None
    """The stage for the rest of which it is played once a turn; without one, it is played once."""
    failure: str | None
    """Why it was not played. It is kept, to be shown, until the player has moved."""
    seq: int
    played_in: int | None = None

    @property
    def text(self) -> str:
        return " or ".join("; ".join(moves) for moves in self.alternatives)

    @property
    def report(self) -> str:
        if self.failure:
            return f"Your standing order “{self.text}” {self.failure}"
        if self.stage:
            return f"Your standing order “{self.text}” holds for the rest of “{self.stage}”."
        return f"Your standing order “{self.text}” waits for your next decision of that kind."

    @property
    def verbs(self) -> set[str]:
        return {verb_of(moves[0]) for moves in self.alternatives}


def verb_of(move: str) -> str:
    """In every game, the first word of a move tells what kind of decision it answers."""
    return tidy(move).partition(" ")[0]


def is_for_this_decision(order: Order, game: Game, seat: int) -> bool:
    """Judged by first moves alone, and so from what the seat can see."""
    rules, state = game.rules, game.current().state
    try:
        if order.verbs & {verb_of(str(move)) for move in rules.legal_moves(state, seat)}:
            return True
        # It may be spelled in other words than the listed moves are, or be no move at all.
        for moves in order.alternatives:
            with suppress(Illegal):
                rules.parse(state, seat, moves[0])
                return True
    except Exception:  # Unreadable, ambiguous or a fault: carrying it out will say which.
        return True
    return False


def carry_out(order: Order, game: Game, by: Actor) -> str | None:
    """Play the first alternative that can be played, or return why none was."""
    reasons = []
    for moves in order.alternatives:
        try:
            played = play(game.copy(), by, game.seq, moves)
        except Exception:  # A fault in the rules must not undo the other player's move.
            log.exception("A standing order failed in game %s", game.id)
            return "was not played, because of a fault in Turnpost. Please play it yourself."
        if played.moves:
            play(game, by, game.seq, moves)
        if not played.error:
            return None
        reason = f"“{moves[played.failed_index or 0]}”: {played.error}"
        if played.moves:
            # Going on to another alternative now would be a free look.
            return f"was played up to “{played.moves[-1]}”, which showed something. Then {reason}"
        reasons.append(reason)
    return f"was not played. {' '.join(reasons)}"
