"""Points, rewards, and the gains that stay pending until a turn ends."""

from turnpost.domain.kanban_ev import metrics
from turnpost.domain.kanban_ev.components import Reward
from turnpost.domain.kanban_ev.heaps import replaced
from turnpost.domain.kanban_ev.notes import Log
from turnpost.domain.kanban_ev.state import CATEGORIES, Gains, Player, State

SPEECH: Reward = {"speech": 1}


def scored(player: Player, category: str, pp: int) -> Player:
    if not pp:
        return player
    at = CATEGORIES.index(category)
    return player._replace(points=replaced(player.points, at, player.points[at] + pp))


def rewarded(player: Player, reward: Reward, category: str = "rewards") -> Player:
    """K33: points count at once, and the rest is pending."""
    if not reward:
        return player
    shifts, books, vouchers, speech = player.pending
    pending = Gains(
        shifts + reward.get("banked_shifts", 0),
        books + reward.get("books", 0),
        vouchers + reward.get("vouchers", 0),
        speech + reward.get("speech", 0),
    )
    return scored(player._replace(pending=pending), category, reward.get("pp", 0))


def told(reward: Reward) -> dict[str, object]:
    """The values with which a note tells of a reward."""
    return {"reward": dict(reward), "pp": reward.get("pp", 0)}


def settle(state: State, player: Player, log: Log) -> State:
    """Add the pending gains to the player's holdings (K32, K74)."""
    pending = player.pending
    if not any(pending):
        return state
    banked = player.banked_shifts + pending.banked_shifts
    lost = max(0, banked - state.box["shifts"]["bank"])
    if lost:
        log.note("bank_overflowed", seat=player.seat, lost=lost)
    player = player._replace(
        banked_shifts=banked - lost,
        books=player.books + pending.books,
        vouchers=player.vouchers + pending.vouchers,
        generic=player.generic + pending.speech,
        pending=Gains(),
    )
    # K75: tokens kept from earlier turns wait for a meeting, even if a slot has opened since.
    return state.with_player(exchanged(state, player, pending.speech))


def exchanged(state: State, player: Player, generic: int) -> Player:
    """Swap up to `generic` tokens for the player's own, as far as empty slots allow."""
    count = min(generic, state.room(player, "slots") - player.slotted, player.reserve)
    if not count:
        return player
    return player._replace(
        generic=player.generic - count,
        slotted=player.slotted + count,
        reserve=player.reserve - count,
    )


def meet_factory_goals(state: State, player: Player, metric: str, log: Log) -> State:
    """Put `player` back, with a token from each factory goal that `metric` now meets (K73)."""
    held = metrics.count(state, player, {"metric": metric})
    for at, goal in enumerate(state.goals.factory):
        reached = goal.metric == metric and held >= goal.at_least
        if reached and goal.tokens and player.seat not in goal.met_by:
            met = goal._replace(tokens=goal.tokens - 1, met_by=(*goal.met_by, player.seat))
            factory = replaced(state.goals.factory, at, met)
            state = state._replace(goals=state.goals._replace(factory=factory))
            player = rewarded(player, SPEECH)
            log.note("factory_goal_met", seat=player.seat, metric=metric, at_least=goal.at_least)
    return state.with_player(player)
