"""Playing on in an imagined world: planning one turn, and rolling the game out after it."""

from collections.abc import Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from turnpost.domain.canonical import Json
from turnpost.domain.chance import Chance, Stream, derive
from turnpost.domain.evaluation import POINT, Evaluation
from turnpost.domain.ruleset import AnyRuleset, Searchable
from turnpost.domain.search.worlds import World

_BEAM = 2
_LONGEST_TURN = 16
_LONGEST_ROLLOUT = 2000
_WHIM = POINT // 2
"""By how much a player in a rollout may misjudge a move, so that no one script decides."""
_DITHERING = POINT // 20
"""What each move of a plan costs it, so that a move which changes nothing is left out."""


class Plan(NamedTuple):
    """A move, and the best rest of the turn that was found after it."""

    moves: tuple[Any, ...]
    """They stop after the first that turns up something hidden."""
    worth: int

    def repeats(self, other: "Plan") -> bool:
        """Whether it is the other in another order, or with more moves that change nothing."""
        own, theirs = set(map(str, self.moves)), set(map(str, other.moves))
        padded = own > theirs and abs(self.worth - other.worth) <= _DITHERING * len(own)
        return own == theirs or padded


class Lookahead:
    """Plays imagined games, and counts its work: one for each seat of each position tried."""

    def __init__(self, rules: AnyRuleset, components: Json) -> None:
        assert isinstance(rules, Searchable)
        self.rules: AnyRuleset = rules
        self.components = components
        self.evaluation: Evaluation[Any] | None = rules.evaluation
        self.work = 0

    def worths(self, state: Any) -> list[int]:
        """Return each seat's points, scored and to come. Only their differences mean anything."""
        worths = [POINT * score for score in self.rules.scores(state)]
        if self.evaluation and self.rules.to_move(state):
            return [it + self.evaluation.to_come(state, seat) for seat, it in enumerate(worths)]
        return worths

    def lead(self, state: Any, seat: int) -> int:
        """Return by how much a seat can expect to beat its rivals, on average."""
        worths = self.worths(state)
        own = worths.pop(seat)
        return own - sum(worths) // len(worths)

    def promising(self, world: World, seat: int) -> list[Any]:
        """Return the legal moves, with those that look best at a glance first."""
        moves = self._moves(world.state, seat)
        if self.evaluation:
            rated = self._rated(world.state, seat, moves, Chance(world.seed))
            return [move for _, move, _ in sorted(rated, key=itemgetter(0), reverse=True)]
        stream = Stream(derive(world.seed, "glance"))
        usual = self._bot_move(world.state, seat, moves, stream)
        return [usual, *(move for move in stream.shuffled(moves) if move != usual)]

    def plan(self, world: World, seat: int, first: Any) -> Plan:
        """Find the best turn that begins with a move, by a beam search."""
        if not self.evaluation:
            return Plan((first,), 0)
        beam: list[tuple[int, tuple[Any, ...], Any]] = [(0, (), world.state)]
        chance, turns, seen = Chance(world.seed), [], set()
        while beam:
            grown = []
            for _, moves, state in beam:
                legal = self._moves(state, seat) if moves else [first]
                for worth, move, after in self._rated(state, seat, legal, chance):
                    turn = worth - _DITHERING * len(moves), (*moves, move), after
                    if seat not in self.rules.to_move(after) or len(moves) == _LONGEST_TURN:
                        turns.append(turn)
                    elif worth not in seen or not turns:
                        # An equal worth is nearly always the same moves in another order.
                        seen.add(worth)
                        grown.append(turn)
            beam = sorted(grown, key=itemgetter(0), reverse=True)[:_BEAM]
        worth, moves, _ = max(turns, key=itemgetter(0))
        return Plan(self._up_to_a_reveal(world, seat, moves), worth)

    def roll_out(self, world: World, seat: int, plan: Plan) -> Any:
        """Play a plan, and on to the evaluation's horizon or, if there is none, to the end."""
        rules, state, chance = self.rules, world.state, Chance(world.seed)
        for move in plan.moves:
            state, _ = rules.apply(state, seat, move, chance)
        self.work += len(plan.moves)
        seats, evaluation = len(rules.scores(state)), self.evaluation
        turns = seats * evaluation.horizon if evaluation else _LONGEST_ROLLOUT
        whims = Stream(derive(world.seed, "whims"))
        state = self.play_turn(state, seat, chance, whims)
        for _ in range(turns):
            if not (waiting := rules.to_move(state)):
                break
            state = self.play_turn(state, waiting[0], chance, whims)
        return state

    def play_turn(self, state: Any, seat: int, chance: Chance, whims: Stream) -> Any:
        """Step for as long as the seat is to move."""
        for _ in range(_LONGEST_TURN):
            if seat not in self.rules.to_move(state):
                break
            state = self.step(state, seat, chance, whims)
        return state

    def step(self, state: Any, seat: int, chance: Chance, whims: Stream) -> Any:
        """Make the move that looks best at a glance."""
        moves = self._moves(state, seat)
        if self.evaluation and len(moves) > 1:
            rated = self._rated(state, seat, moves, chance)
            return max(rated, key=lambda each: each[0] + whims.below(_WHIM))[2]
        move = self._bot_move(state, seat, moves, whims) if len(moves) > 1 else moves[0]
        self.work += len(moves)
        return self.rules.apply(state, seat, move, chance)[0]

    def _moves(self, state: Any, seat: int) -> Sequence[Any]:
        moves, evaluation = self.rules.legal_moves(state, seat), self.evaluation
        return [m for m in moves if not evaluation or evaluation.sensible(state, seat, m)] or moves

    def _rated(
        self, state: Any, seat: int, moves: Sequence[Any], chance: Chance
    ) -> list[tuple[int, Any, Any]]:
        """Return each move between the lead and the state after it."""
        self.work += len(moves) * len(self.rules.scores(state))
        tried = [(move, self.rules.apply(state, seat, move, chance)[0]) for move in moves]
        return [(self.lead(after, seat), move, after) for move, after in tried]

    def _bot_move(self, state: Any, seat: int, moves: Sequence[Any], stream: Stream) -> Any:
        by_text = {str(move): move for move in moves}
        view = self.rules.view(state, seat)
        return by_text[self.rules.bot_move(self.components, view, list(by_text), stream)]

    def _up_to_a_reveal(self, world: World, seat: int, moves: tuple[Any, ...]) -> tuple[Any, ...]:
        """What follows a reveal was chosen with knowledge of this one world."""
        state, chance = world.state, Chance(world.seed)
        for count, move in enumerate(moves, 1):
            state, _ = self.rules.apply(state, seat, move, chance)
            if chance.reveals:
                return moves[:count]
        return moves
