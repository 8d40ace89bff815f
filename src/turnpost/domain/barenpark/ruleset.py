"""Bärenpark behind the protocol that every game has."""

from collections.abc import Sequence
from itertools import islice

from turnpost.domain.barenpark import notation, rules
from turnpost.domain.barenpark.achievements import KINDS, NAMES
from turnpost.domain.barenpark.bot import bot_move
from turnpost.domain.barenpark.imagining import imagine
from turnpost.domain.barenpark.moves import Move, legal_moves
from turnpost.domain.barenpark.prospects import EVALUATION
from turnpost.domain.barenpark.set_up import ACHIEVEMENTS_IN_PLAY, set_up
from turnpost.domain.barenpark.state import State
from turnpost.domain.barenpark.view import view
from turnpost.domain.canonical import Json
from turnpost.domain.chance import Chance
from turnpost.domain.errors import Unreadable
from turnpost.domain.messages import msg
from turnpost.domain.options import Option, Selection, Switch
from turnpost.domain.pile import redeal_unseen
from turnpost.domain.ruleset import Note


class Barenpark:
    id = "barenpark"
    version = 1
    title: str = msg("Bärenpark")
    credit: str = msg("Designed by Phil Walker-Harding and published by Lookout Games (2017).")
    players = range(2, 5)
    options: tuple[Option, ...] = (
        Selection(
            "achievements",
            msg("Achievements"),
            msg("Three goals to race for, such as Pandas or Long river."),
            KINDS,
            ACHIEVEMENTS_IN_PLAY,
            tuple(NAMES[kind] for kind in KINDS),
        ),
        Switch(
            "pit_variant",
            msg("Pit variant"),
            msg("On your last turn a tile may cover pits, but those areas earn no statue."),
        ),
    )

    set_up = staticmethod(set_up)
    bot_move = staticmethod(bot_move)
    imagine = staticmethod(imagine)
    evaluation = EVALUATION

    def to_move(self, state: State) -> tuple[int, ...]:
        return () if state.over else (state.seat,)

    may_move = to_move

    def legal_moves(self, state: State, seat: int) -> Sequence[Move]:
        return list(legal_moves(state)) if seat in self.to_move(state) else []

    def forced_move(self, state: State, seat: int) -> Move | None:
        moves = list(islice(legal_moves(state), 2)) if seat in self.to_move(state) else []
        return moves[0] if len(moves) == 1 else None

    def looks_like_move(self, state: State, text: str) -> bool:
        try:
            notation.proofread(state, text)
        except Unreadable:
            return False
        return True

    def proofread(self, state: State, text: str) -> None:
        notation.proofread(state, text)

    def parse(self, state: State, seat: int, text: str) -> Move:
        return notation.parse(state, text)

    def apply(
        self, state: State, seat: int, move: Move, chance: Chance
    ) -> tuple[State, Sequence[Note]]:
        return rules.apply(state, move, chance)

    def view(self, state: State, seat: int | None, *, opened: bool = False) -> Json:
        return view(state, opened=opened)

    def stage(self, state: State) -> str:
        return msg("Round {round}", round=state.round)

    def scores(self, state: State) -> tuple[int, ...]:
        return tuple([park.score for park in state.parks])

    def standings(self, state: State) -> tuple[tuple[int, ...], ...]:
        return tuple((park.score, sum(held.points for held in park.hand)) for park in state.parks)

    def redeal(self, state: State, chance: Chance) -> State:
        piles = redeal_unseen(state.supply.piles, chance)
        return state._replace(supply=state.supply._replace(piles=piles))
