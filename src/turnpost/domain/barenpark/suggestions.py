"""The legal moves that come nearest to one that was refused."""

from turnpost.domain.barenpark.grid import around
from turnpost.domain.barenpark.moves import Place, legal_moves
from turnpost.domain.barenpark.state import State
from turnpost.domain.barenpark.vocabulary import words_of
from turnpost.domain.notation import nearest

_COUNT = 3


def suggest(state: State, words: list[str]) -> tuple[str, ...]:
    moves = list(legal_moves(state))
    places = [move for move in moves if isinstance(move, Place)]
    if not places:
        return tuple(nearest(" ".join(words), map(str, moves), _COUNT))
    plan = state.park.land.plan
    meant = plan.mask([word for word in set(words) if word in plan.cells])

    def distance(move: Place) -> tuple[bool, int, int, int]:
        """Placements are near on the board, not in spelling: A4 borders A8, and not A5."""
        unnamed = not set(words_of(move.tile)) <= set(words)
        shared, beside = move.cells & meant, move.cells & around(meant)
        return unnamed, -shared.bit_count(), (move.cells ^ meant).bit_count(), -beside.bit_count()

    return tuple(map(str, sorted(places, key=distance)[:_COUNT]))
