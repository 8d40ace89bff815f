"""The strong bot: it plans a few whole turns, and races them against each other in rollouts."""

from collections.abc import Sequence
from typing import Any

from turnpost.domain.canonical import Json
from turnpost.domain.evaluation import POINT
from turnpost.domain.ruleset import AnyRuleset
from turnpost.domain.search.lookahead import Lookahead, Plan
from turnpost.domain.search.worlds import World, Worlds

BUDGET = 8000
"""The work that one decision may take. It finishes the rollouts that it has begun."""

_CANDIDATES = 8
HOPELESS = 5 * POINT
"""A plan that looks this much worse than another is not rolled out."""
PRIOR = 2
"""As how many rollouts a plan's own worth counts."""


def best_move(
    rules: AnyRuleset, components: Json, view: Json, seat: int, key: bytes, budget: int = BUDGET
) -> str:
    """Choose a move from a seat's view alone. The same key and budget give the same move."""
    lookahead, worlds = Lookahead(rules, components), Worlds(rules, components, view, seat, key)
    budget *= lookahead.evaluation.effort if lookahead.evaluation else 1
    world = worlds.draw()
    plans = shortlist(lookahead, world, seat, lookahead.promising(world, seat), budget)
    plans = [plan for plan in plans if plan.worth >= plans[0].worth - HOPELESS]
    return str(race(lookahead, worlds, seat, plans, budget)[0].moves[0])


def shortlist(
    lookahead: Lookahead, world: World, seat: int, moves: Sequence[Any], until: int
) -> list[Plan]:
    """Plan the turn after each of the first few moves, while `work` is below `until`."""
    plans = []
    for move in moves[:_CANDIDATES]:
        plans.append(lookahead.plan(world, seat, move))
        if lookahead.work >= until:
            break
    plans.sort(key=lambda plan: -plan.worth)
    return [plan for rank, plan in enumerate(plans) if not any(map(plan.repeats, plans[:rank]))]


def race(
    lookahead: Lookahead, worlds: Worlds, seat: int, plans: Sequence[Plan], until: int
) -> list[Plan]:
    """Rank plans by successive halving, until `work` reaches `until`.

    All are rolled out in the same worlds, so that the luck of a deal cancels out.
    """
    ranked, totals = list(range(len(plans))), [PRIOR * plan.worth for plan in plans]
    running = len(plans)
    while running > 1:
        rounds = (running - 1).bit_length()
        round_ends = lookahead.work + (until - lookahead.work) // rounds
        while lookahead.work < round_ends:
            world = worlds.draw()
            for at in ranked[:running]:
                totals[at] += lookahead.lead(lookahead.roll_out(world, seat, plans[at]), seat)
        ranked[:running] = sorted(ranked[:running], key=lambda at: -totals[at])
        running = (running + 1) // 2
    return [plans[at] for at in ranked]
