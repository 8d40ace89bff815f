"""Judging one decision: the move played against the best other, in the same imagined worlds."""

from collections import Counter
from math import isqrt
from typing import Any

from turnpost.domain.evaluation import POINT
from turnpost.domain.position import Position
from turnpost.domain.search.choosing import HOPELESS, PRIOR, race, shortlist
from turnpost.domain.search.findings import Moment
from turnpost.domain.search.lookahead import Lookahead
from turnpost.domain.search.worlds import Worlds

LEAST_COST = 3 * POINT // 2
_ERRORS = 3
"""How many standard errors the cost of a mistake exceeds."""
_FEWEST_WORLDS = 8
_AS_GOOD = POINT
_MOST_COMPARED = 24
_REASONS = 3
_TENTH = POINT // 10


class Trial:
    """What is known so far of the cost of the move that led to `step`."""

    def __init__(self, lookahead: Lookahead, step: Position, key: bytes, until: int) -> None:
        """Plan the turns that the player could have made, while `work` is below `until`."""
        assert step.parent
        assert step.seat is not None
        rules, seat = lookahead.rules, step.seat
        self.step, self.seat, self._lookahead = step, seat, lookahead
        view = rules.view(step.parent.state, seat)
        self._worlds = Worlds(rules, lookahead.components, view, seat, key)
        self._world = world = self._worlds.draw()
        played = rules.parse(world.state, seat, step.move)
        self.played = lookahead.plan(world, seat, played)
        self._moves = [move for move in lookahead.promising(world, seat) if str(move) != step.move]
        plans = shortlist(lookahead, world, seat, _each_kind_first(self._moves), until)
        # The best at a glance may prove empty, so whatever looks better than the move is kept.
        least = min(plans[0].worth - HOPELESS, self.played.worth) if plans else 0
        self.others = [it for it in plans if it.worth >= least and not it.repeats(self.played)]
        """Best first."""
        self._costs: list[int] = []
        self._themes: Counter[str] = Counter()

    @property
    def cost(self) -> int:
        return sum(self._costs) // max(1, len(self._costs))

    @property
    def error(self) -> int:
        count, cost = len(self._costs), self.cost
        squares = sum((each - cost) ** 2 for each in self._costs)
        return isqrt(squares // max(1, count * (count - 1)))

    @property
    def suspicion(self) -> int:
        """The cost, steadied by the plans' own worths for as long as rollouts are few."""
        at_a_glance = self.others[0].worth - self.played.worth
        return (sum(self._costs) + PRIOR * at_a_glance) // (len(self._costs) + PRIOR)

    @property
    def is_mistake(self) -> bool:
        enough = len(self._costs) >= _FEWEST_WORLDS
        return enough and self.cost >= max(LEAST_COST, _ERRORS * self.error)

    def start_afresh(self, until: int) -> None:
        """Choose the best other plan in half of the work, and measure it in the rest."""
        lookahead = self._lookahead
        halfway = (lookahead.work + until) // 2
        self.others = race(lookahead, self._worlds, self.seat, self.others, halfway)
        self._costs, self._themes = [], Counter()
        self.measure(until)

    def measure(self, until: int) -> None:
        """Roll both plans out in new worlds, while `work` is below `until`."""
        lookahead, seat = self._lookahead, self.seat
        while lookahead.work < until:
            world = self._worlds.draw()
            better = lookahead.roll_out(world, seat, self.others[0])
            played = lookahead.roll_out(world, seat, self.played)
            self._costs.append(lookahead.lead(better, seat) - lookahead.lead(played, seat))
            self._themes.update(self._by_theme(better))
            self._themes.subtract(self._by_theme(played))

    def moment(self, played: tuple[str, ...]) -> Moment:
        """Report the mistake. `played` is the move with those that its player made next."""
        lookahead, best = self._lookahead, self.others[0]
        enough = max(best.worth - _AS_GOOD, self.played.worth + LEAST_COST)
        rest = [move for move in self._moves[:_MOST_COMPARED] if move != best.moves[0]]
        plans = (lookahead.plan(self._world, self.seat, move) for move in rest)
        also_good = [str(it.moves[0]) for it in plans if it.repeats(best) or it.worth >= enough]
        themes = {
            name: each // len(self._costs) for name, each in self._themes.most_common(_REASONS)
        }
        return Moment(
            self.step.seq,
            self.seat,
            played,
            tuple(map(str, best.moves)),
            tuple(also_good),
            self.cost // _TENTH,
            -(-self.error // _TENTH),
            {name: each // _TENTH for name, each in themes.items() if each >= POINT},
        )

    def _by_theme(self, state: Any) -> Counter[str]:
        """Split the seat's lead into its own points by theme, and those of its rivals."""
        lookahead, seat = self._lookahead, self.seat
        if not lookahead.evaluation:
            return Counter()
        themes = lookahead.evaluation.by_theme(state, seat, over=not lookahead.rules.to_move(state))
        themes["rivals"] = lookahead.lead(state, seat) - themes.total()
        return themes


def _each_kind_first(moves: list[Any]) -> list[Any]:
    """Bring the best move of each verb forward, so that one kind cannot fill the shortlist."""
    firsts: dict[str, Any] = {}
    for move in moves:
        firsts.setdefault(str(move).partition(" ")[0], move)
    return [*firsts.values(), *(move for move in moves if move not in firsts.values())]
