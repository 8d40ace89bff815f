"""Everyone holds three cards. In each round all lay one face down, and the highest scores."""

from collections.abc import Sequence
from itertools import chain, islice
from typing import NamedTuple, TypeVar

from turnpost.sdk import (
    Chance,
    Illegal,
    Json,
    Note,
    Option,
    Pile,
    Stream,
    Unreadable,
    nearest,
    redeal_unseen,
    tidy,
)

T = TypeVar("T")


class State(NamedTuple):
    deck: Pile[int]
    hands: tuple[Pile[int], ...]
    laid: tuple[Pile[int], ...]
    shown: tuple[tuple[int, ...], ...] = ()
    """For each round that is over, each seat's card."""


class HighCard:
    """A move is its own canonical text, such as `lay 12`."""

    id = "high-card"
    version = 1
    title = "High Card"
    credit = "A traditional game."
    players = range(2, 5)
    options: tuple[Option, ...] = ()
    evaluation = None

    def set_up(
        self, components: Json, options: Json, players: int, chance: Chance
    ) -> tuple[State, list[Note]]:
        deck, hands = Pile.face_down("deck", components["cards"]).shuffled(chance), []
        for seat in range(players):
            hand, deck = deck.deal(f"hand {seat}", components["hand"], chance)
            hands.append(hand.looked_at(chance, seat))
        laid = tuple(Pile[int].face_down(f"laid {seat}") for seat in range(players))
        return State(deck, tuple(hands), laid), []

    def to_move(self, state: State) -> tuple[int, ...]:
        return tuple(seat for seat, hand in enumerate(state.hands) if hand and not state.laid[seat])

    def may_move(self, state: State) -> tuple[int, ...]:
        return self.to_move(state)

    def legal_moves(self, state: State, seat: int) -> list[str]:
        cards = sorted(state.hands[seat].cards) if seat in self.to_move(state) else []
        return [f"lay {card}" for card in cards]

    def forced_move(self, state: State, seat: int) -> str | None:
        moves = self.legal_moves(state, seat)
        return moves[0] if len(moves) == 1 else None

    def looks_like_move(self, state: State, text: str) -> bool:
        verb, _, card = text.partition(" ")
        return verb == "lay" and (not card or card[0].isdigit())

    def proofread(self, state: State, text: str) -> None:
        if not self.looks_like_move(state, text):
            raise Unreadable("A move is “lay” and a card.")

    def parse(self, state: State, seat: int, text: str) -> str:
        text, moves = tidy(text), self.legal_moves(state, seat)
        if text in moves:
            return text
        if self.looks_like_move(state, text):
            raise Illegal("You do not hold that card.", suggestions=nearest(text, moves))
        raise Unreadable("A move is “lay” and a card.", suggestions=moves)

    def apply(self, state: State, seat: int, move: str, chance: Chance) -> tuple[State, list[Note]]:
        card = int(move.split()[1])
        state = state._replace(
            hands=_replaced(state.hands, seat, state.hands[seat].set_aside(card, chance)),
            laid=_replaced(state.laid, seat, state.laid[seat].under(card)),
        )
        notes = [Note("laid", {"seat": seat})]
        if not all(state.laid):
            return state, notes
        cards = tuple(pile.cards[0] for pile in state.laid)
        state = state._replace(
            laid=tuple(pile.show(pile.cards[0], chance) for pile in state.laid),
            shown=(*state.shown, cards),
        )
        return state, [*notes, Note("won", {"seat": winner(cards), "cards": list(cards)})]

    def view(self, state: State, seat: int | None, *, opened: bool = False) -> Json:
        def cards(piles: Sequence[Pile[int]]) -> list[list[int] | int]:
            """Of a pile that is hidden, only its size."""
            return [
                sorted(pile.cards) if opened or owner == seat else len(pile)
                for owner, pile in enumerate(piles)
            ]

        shown = [list(each) for each in state.shown]
        return {"hands": cards(state.hands), "laid": cards(state.laid), "shown": shown}

    def stage(self, state: State) -> str:
        return f"Round {len(state.shown) + 1}" if self.to_move(state) else "The end"

    def scores(self, state: State) -> tuple[int, ...]:
        winners = [winner(cards) for cards in state.shown]
        return tuple(winners.count(seat) for seat in range(len(state.hands)))

    def standings(self, state: State) -> tuple[tuple[int, ...], ...]:
        return tuple((points,) for points in self.scores(state))

    def redeal(self, state: State, chance: Chance) -> State:
        return state._replace(deck=redeal_unseen([state.deck], chance)[0])

    def bot_move(self, components: Json, view: Json, moves: Sequence[str], stream: Stream) -> str:
        return stream.choice(moves)

    def imagine(self, components: Json, view: Json, seat: int, stream: Stream) -> State:
        shown = tuple(map(tuple, view["shown"]))
        known = {*view["hands"][seat], *view["laid"][seat], *chain(*shown)}
        unseen = iter(stream.shuffled([card for card in components["cards"] if card not in known]))

        def piles(name: str, views: list[list[int] | int]) -> tuple[Pile[int], ...]:
            return tuple(
                Pile.face_down(f"{name} {owner}", islice(unseen, it) if isinstance(it, int) else it)
                for owner, it in enumerate(views)
            )

        hands, laid = piles("hand", view["hands"]), piles("laid", view["laid"])
        return State(Pile.face_down("deck", unseen), hands, laid, shown)


def winner(cards: Sequence[int]) -> int:
    """Return the seat that wins a round."""
    return cards.index(max(cards))


def _replaced(items: tuple[T, ...], seat: int, item: T) -> tuple[T, ...]:
    return (*items[:seat], item, *items[seat + 1 :])
