"""High Card, the smallest game with secrets: the example in "Adding a game".

Everyone holds three cards. In each round all lay one face down, and the highest scores a point.
"""

from typing import NamedTuple

from turnpost.domain.errors import Illegal, Unreadable
from turnpost.domain.notation import nearest, tidy
from turnpost.domain.pile import Pile, redeal_unseen
from turnpost.domain.ruleset import Note

COMPONENTS = {"cards": list(range(1, 21)), "hand": 3}


class State(NamedTuple):
    deck: Pile[int]
    hands: tuple[Pile[int], ...]
    laid: tuple[Pile[int], ...]
    points: tuple[int, ...]
    round: int = 1


def _put(items, seat, item):
    return (*items[:seat], item, *items[seat + 1 :])


class HighCard:
    id = "high-card"
    version = 1
    title = "High Card"
    credit = "Traditional"
    players = range(2, 5)
    options = ()

    def set_up(self, components, options, players, chance):
        deck, hands = Pile.face_down("deck", components["cards"]).shuffled(chance), []
        for seat in range(players):
            hand, deck = deck.deal(f"hand {seat}", components["hand"], chance)
            hands.append(hand.looked_at(chance, seat))
        laid = tuple(Pile(f"laid {seat}") for seat in range(players))
        return State(deck, tuple(hands), laid, (0,) * players), []

    def to_move(self, state):
        return tuple(seat for seat, hand in enumerate(state.hands) if hand and not state.laid[seat])

    may_move = to_move

    def legal_moves(self, state, seat):
        cards = sorted(state.hands[seat].cards) if seat in self.to_move(state) else []
        return [f"lay {card}" for card in cards]

    def forced_move(self, state, seat):
        moves = self.legal_moves(state, seat)
        return moves[0] if len(moves) == 1 else None

    def looks_like_move(self, state, text):
        verb, _, card = text.partition(" ")
        return verb == "lay" and (not card or card[0].isdigit())

    def proofread(self, state, text):
        if not self.looks_like_move(state, text):
            raise Unreadable("A move is `lay` and a card.")

    def parse(self, state, seat, text):
        text, moves = tidy(text), self.legal_moves(state, seat)
        if text in moves:
            return text
        if self.looks_like_move(state, text):
            raise Illegal("You do not hold that card.", suggestions=nearest(text, moves))
        raise Unreadable("A move is `lay` and a card.", suggestions=moves)

    def apply(self, state, seat, move, chance):
        card = int(move.split()[1])
        state = state._replace(
            hands=_put(state.hands, seat, state.hands[seat].set_aside(card, chance)),
            laid=_put(state.laid, seat, state.laid[seat].under(card)),
        )
        notes = [Note("laid", {"seat": seat})]
        if not all(state.laid):
            return state, notes
        cards = [pile.cards[0] for pile in state.laid]
        winner = cards.index(max(cards))
        state = state._replace(
            laid=tuple(pile.show(pile.cards[0], chance) for pile in state.laid),
            points=_put(state.points, winner, state.points[winner] + 1),
            round=state.round + 1,
        )
        return state, [*notes, Note("won", {"seat": winner, "cards": cards})]

    def view(self, state, seat, *, opened=False):
        def cards(piles):
            return [
                sorted(pile.cards) if opened or owner == seat else len(pile)
                for owner, pile in enumerate(piles)
            ]

        return {"hands": cards(state.hands), "laid": cards(state.laid), "round": state.round}

    def stage(self, state):
        return f"Round {state.round}"

    def scores(self, state):
        return state.points

    def standings(self, state):
        return tuple((points,) for points in state.points)

    def redeal(self, state, chance):
        return state._replace(deck=redeal_unseen([state.deck], chance)[0])

    def bot_move(self, components, view, moves, stream):
        return stream.choice(moves)


RULESET = HighCard()
