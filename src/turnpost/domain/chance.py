"""All randomness in a game, and the record of what a move let people see."""

import hmac
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Literal, NamedTuple, TypeVar

from turnpost.domain.canonical import canonical_json

T = TypeVar("T")

_WORD = 2**32


def derive(seed: str, *label: object) -> bytes:
    """Return a key for one purpose. It tells nothing of the seed, or of any other key."""
    return hmac.digest(bytes.fromhex(seed), canonical_json(label).encode(), "sha256")


class Stream:
    """Uniform numbers from HMAC-SHA256 in counter mode, the same in every language and release."""

    def __init__(self, key: bytes) -> None:
        self._words = self._generate(key)

    @staticmethod
    def _generate(key: bytes) -> Iterator[int]:
        for counter in count():
            block = hmac.digest(key, counter.to_bytes(4), "sha256")
            for start in range(0, 32, 4):
                yield int.from_bytes(block[start : start + 4])

    def below(self, bound: int) -> int:
        # Words past the last whole multiple of `bound` would favour small results.
        limit = _WORD - _WORD % bound
        return next(word for word in self._words if word < limit) % bound

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Sequence[T]) -> tuple[T, ...]:
        order = list(items)
        for last in range(len(order) - 1, 0, -1):
            other = self.below(last + 1)
            order[last], order[other] = order[other], order[last]
        return tuple(order)


Witness = int | Literal["everyone", "nobody"]


class Reveal(NamedTuple):
    """That something hidden was touched, and who saw it; never what it was."""

    kind: Literal["draw", "shuffle", "look", "show"]
    pile: str
    seen_by: Witness


class Chance:
    """Lent to the rules for one move. Piles shuffle with it, and report to it what they show."""

    __slots__ = ("_nonces", "_seed", "face_down", "reveals")

    def __init__(self, seed: str, nonces: Sequence[str | None] = ()) -> None:
        self._seed = seed
        self._nonces = nonces
        self.reveals: tuple[Reveal, ...] = ()
        self.face_down = False
        """Whether the move names a card that the other players must not learn."""

    def shuffle(self, pile: str, earlier_shuffles: int, cards: Sequence[T]) -> tuple[T, ...]:
        """Return `cards` in an order that an undo cannot change: the key has no time or `seq`."""
        self.record(Reveal("shuffle", pile, "nobody"))
        key = derive(self._seed, "shuffle", list(self._nonces), pile, earlier_shuffles)
        return Stream(key).shuffled(cards)

    def record(self, reveal: Reveal) -> None:
        if reveal not in self.reveals:
            self.reveals += (reveal,)
