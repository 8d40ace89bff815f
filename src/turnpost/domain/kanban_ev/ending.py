"""The end of the game (K90 to K97)."""

from turnpost.domain.kanban_ev import gains, metrics, training, upgrades
from turnpost.domain.kanban_ev.components import DEPARTMENTS
from turnpost.domain.kanban_ev.notes import Log
from turnpost.domain.kanban_ev.state import Player, State, part_of


def is_due(state: State) -> bool:
    """K90."""
    lower, higher = state.box["end"]["counters"]
    counters = state.calendar.week, state.calendar.cycle
    return min(counters) >= lower and max(counters) >= higher


def finish(state: State, log: Log) -> State:
    log.note("game_ended", week=state.calendar.week, cycle=state.calendar.cycle)
    for step in (_final_goal, _banked_shifts, _leftovers, _cars, _training, _tested_designs):
        state = state._replace(players=tuple(step(state, each, log) for each in state.players))
    return state._replace(phase="over", decision="over", queue=())


def standing(player: Player) -> tuple[int, ...]:
    """K97."""
    return player.pp, len(player.cars), len(player.tested), player.banked_shifts


def _final_goal(state: State, player: Player, log: Log) -> Player:
    """K91."""
    tile = state.box["final_goals"][state.goals.final]
    met = [each for each in tile if metrics.suffices(metrics.count(state, player, each), each)]
    for each in sorted(met, key=lambda each: -each["pp"])[: player.slotted + player.generic]:
        if player.generic:
            player = player._replace(generic=player.generic - 1)
        else:
            player = player._replace(slotted=player.slotted - 1, reserve=player.reserve + 1)
        log.note("final_achievement", seat=player.seat, text=each["text"], pp=each["pp"])
        player = gains.scored(player, "final_goal", each["pp"])
    return player


def _banked_shifts(state: State, player: Player, log: Log) -> Player:
    """K92."""
    pp = player.banked_shifts * state.box["end"]["leftover_pp"]["banked_shifts"]
    if pp:
        log.note("final_banked_shifts", seat=player.seat, count=player.banked_shifts, pp=pp)
    return gains.scored(player, "banked_shifts", pp)


def _leftovers(state: State, player: Player, log: Log) -> Player:
    """K93."""
    speech = player.slotted + player.generic
    held = {"speech": speech, "books": player.books, "vouchers": player.vouchers}
    pp = sum(count * state.box["end"]["leftover_pp"][kind] for kind, count in held.items())
    if pp:
        log.note("final_leftovers", seat=player.seat, **held, pp=pp)
    return gains.scored(player, "leftovers", pp)


def _cars(state: State, player: Player, log: Log) -> Player:
    """K94."""
    pp = sum(state.box["models"][car]["value"] for car in player.cars)
    if pp:
        log.note("final_cars", seat=player.seat, cars=player.cars, pp=pp)
    return gains.scored(player, "cars", pp)


def _training(state: State, player: Player, log: Log) -> Player:
    """K95."""
    prizes = dict(enumerate(state.box["training"]["rank_pp"], 1))
    for department in DEPARTMENTS:
        rank = training.ranking(state, department).index(player.seat) + 1
        if player.level(department) and (pp := prizes.get(rank)):
            log.note("final_training", seat=player.seat, department=department, rank=rank, pp=pp)
            player = gains.scored(player, "training", pp)
    return player


def _tested_designs(state: State, player: Player, log: Log) -> Player:
    """K96."""
    pp = sum(upgrades.value(state, part_of(design)) for design in player.tested)
    if pp:
        log.note("final_tested_designs", seat=player.seat, designs=player.tested, pp=pp)
    return gains.scored(player, "tested_designs", pp)
