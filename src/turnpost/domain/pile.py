"""Decks, stacks and hands: the only place where a game may keep something hidden.

Whatever shows a card needs the move's `Chance` and reports to it. The barrier against undoing a
peek follows from those reports, so no rule has to remember to raise it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from turnpost.domain.chance import Chance, Reveal, Witness

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Pile(Generic[T]):
    """Cards, top first. The name keys the pile's shuffles, so it is unique within a game."""

    name: str
    cards: tuple[T, ...] = ()
    seen: tuple[bool, ...] = ()
    """For each card, whether any player can know that it lies there."""
    open_top: bool = False
    """Whether the top card lies face up."""
    shuffles: int = 0

    @classmethod
    def face_down(cls, name: str, cards: Iterable[T] = ()) -> "Pile[T]":
        cards = tuple(cards)
        return cls(name, cards, (False,) * len(cards))

    def __len__(self) -> int:
        return len(self.cards)

    @property
    def top(self) -> T | None:
        """The top card, if everyone can see it."""
        return self.cards[0] if self.open_top and self.cards else None

    def shuffled(self, chance: Chance) -> "Pile[T]":
        cards = chance.shuffle(self.name, self.shuffles, self.cards)
        pile = Pile(self.name, cards, (False,) * len(cards), self.open_top, self.shuffles + 1)
        return pile._top_turned(chance)

    def deal(
        self, name: str, count: int, chance: Chance, *, open_top: bool = False
    ) -> tuple["Pile[T]", "Pile[T]"]:
        """Return a new pile of the top `count` cards, and the rest of this one."""
        dealt = Pile(name, self.cards[:count], self.seen[:count], open_top)
        rest = self._with(self.cards[count:], self.seen[count:])
        return dealt._top_turned(chance), rest._top_turned(chance)

    def draw(self, chance: Chance, to: Witness = "everyone") -> tuple[T, "Pile[T]"]:
        """Return the top card and the rest. Under a face-up card, the next one shows at once."""
        rest = self._with(self.cards[1:], self.seen[1:])
        if not self.open_top:
            chance.record(Reveal("draw", self.name, to))
        elif rest.cards:
            chance.record(Reveal("draw", self.name, "everyone"))
        return self.cards[0], rest._top_turned(chance)

    def looked_at(self, chance: Chance, by: int) -> "Pile[T]":
        chance.record(Reveal("look", self.name, by))
        return self._with(self.cards, (True,) * len(self.cards))

    def show(self, card: T, chance: Chance) -> "Pile[T]":
        """Take `card` out for all to see."""
        chance.record(Reveal("show", self.name, "everyone"))
        return self.take(card)

    def set_aside(self, card: T, chance: Chance) -> "Pile[T]":
        """Take `card` out unseen. The move that names it is kept from the other players."""
        chance.face_down = True
        return self.take(card)

    def take(self, card: T) -> "Pile[T]":
        """Take out a card after a look, which was the reveal; choosing it shows no more."""
        at = self.cards.index(card)
        return self._with(
            self.cards[:at] + self.cards[at + 1 :], self.seen[:at] + self.seen[at + 1 :]
        )

    def under(self, *cards: T) -> "Pile[T]":
        """Put cards that somebody has seen at the bottom, or into a hand."""
        return self._with(self.cards + cards, self.seen + (True,) * len(cards))

    def over(self, lower: "Pile[T]", chance: Chance) -> "Pile[T]":
        """Put this pile on top of another, whose cards stay as hidden as they were."""
        return self._with(self.cards + lower.cards, self.seen + lower.seen)._top_turned(chance)

    def _with(self, cards: tuple[T, ...], seen: tuple[bool, ...]) -> "Pile[T]":
        return Pile(self.name, cards, seen, self.open_top, self.shuffles)

    def _top_turned(self, chance: Chance) -> "Pile[T]":
        if not self.open_top or not self.cards or self.seen[0]:
            return self
        chance.record(Reveal("draw", self.name, "everyone"))
        return self._with(self.cards, (True, *self.seen[1:]))


def redeal_unseen(piles: Sequence[Pile[T]], chance: Chance) -> tuple[Pile[T], ...]:
    """Shuffle together the cards of `piles` that nobody has seen, and put them back in the gaps."""
    unseen = [
        card for pile in piles for card, seen in zip(pile.cards, pile.seen, strict=True) if not seen
    ]
    fresh = iter(chance.shuffle(f"unseen {piles[0].name}", 0, unseen))
    return tuple(
        pile._with(
            tuple(
                c if seen else next(fresh) for c, seen in zip(pile.cards, pile.seen, strict=True)
            ),
            pile.seen,
        )
        for pile in piles
    )
