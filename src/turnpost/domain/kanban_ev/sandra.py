"""Sandra, the factory manager (K76 to K81, K98)."""

from collections.abc import Callable
from typing import NamedTuple

from turnpost.domain.kanban_ev import (
    assembly,
    claims,
    design,
    gains,
    logistics,
    metrics,
    workstations,
)
from turnpost.domain.kanban_ev.components import ADMIN, ASSEMBLY, DESIGN, LOGISTICS, RND
from turnpost.domain.kanban_ev.notes import Log
from turnpost.domain.kanban_ev.state import DESK, SANDRA, Player, State, department_of


class Verdict(NamedTuple):
    seat: int
    held: int
    passed: bool
    pp: int


def stations_ahead(state: State) -> list[int]:
    """The workstations that she tries, in order, before she settles for her desk (K77)."""
    here = state.calendar.sandra
    first = 0 if here == DESK else here - here % 2 + 2
    return [station for station in range(first, DESK) if department_of(station) != ADMIN]


def destination(state: State) -> int:
    filled = workstations.filled(state)
    return next((station for station in stations_ahead(state) if station not in filled), DESK)


def next_station(state: State) -> tuple[int, bool]:
    """Where she will judge next, and whether that is certain."""
    waiting, ahead = SANDRA in state.queue, stations_ahead(state)
    if state.phase == "choosing" and waiting:
        return destination(state), not ahead
    if waiting or (state.phase == "choosing" and state.calendar.day > 1):
        return state.calendar.sandra, True
    return next(iter(ahead), DESK), not ahead


def move(state: State, log: Log) -> State:
    station = destination(state)
    skipped = [department_of(at) for at in stations_ahead(state) if at % 2 and at < station]
    log.note("sandra_went", department=department_of(station), skipped=skipped)
    return state._replace(calendar=state.calendar._replace(sandra=station))


def verdicts(state: State, department: str) -> list[Verdict]:
    """K78, K79, K98."""
    levels = [player.level(department) for player in state.players]
    judged = max(levels) if state.rules.nice_sandra else min(levels)
    return [verdict(state, p, department) for p in state.players if levels[p.seat] == judged]


def verdict(state: State, player: Player, department: str) -> Verdict:
    box, scale = state.box, state.box["sandra"]
    held = metrics.count(state, player, {"metric": box["departments"][department]["sandra_counts"]})
    # A verdict that is foretold during a turn counts what the end of that turn will bank.
    banked = min(player.banked_shifts + player.pending.banked_shifts, box["shifts"]["bank"])
    surplus = banked - scale["bank_target"]
    if state.rules.nice_sandra:
        passed = held >= scale["nice_at_least"]
        return Verdict(player.seat, held, passed, max(0, surplus) if passed else 0)
    passed = held > scale["fails_at_most"]
    loss = min(scale["base_loss"] + max(0, -surplus), player.pp - box["end"]["pp_floor"])
    return Verdict(player.seat, held, passed, 0 if passed else -loss)


def work(state: State, log: Log) -> State:
    department = department_of(state.calendar.sandra)
    for seat, held, passed, pp in verdicts(state, department):
        player = state.players[seat]
        facts = {"level": player.level(department), "count": held, "bank": player.banked_shifts}
        log.note("sandra_judged", seat=seat, department=department, **facts, passed=passed, pp=pp)
        state = state.with_player(gains.scored(player, "sandra", pp))
    return _TASKS[department](state, log)


def _end_week(state: State, log: Log) -> State:
    """K81."""
    week = min(state.calendar.week + 1, max(state.box["end"]["counters"]))
    log.note("week_ended", week=week)
    for player in state.players:
        cars = [(car, weekly_pp(state, player, car)) for car in player.cars]
        if cars:
            pp = sum(each for _, each in cars)
            log.note("week_scored", seat=player.seat, cars=[list(car) for car in cars], pp=pp)
            state = state.with_player(gains.scored(player, "weeks", pp))
    return state._replace(calendar=state.calendar._replace(week=week))


def weekly_pp(state: State, player: Player, car: str) -> int:
    return sum(1 + (each.seat == player.seat) for each in state.lab.upgrades if each.model == car)


_TASKS: dict[str, Callable[[State, Log], State]] = {
    RND: claims.advance_pace_car,
    ASSEMBLY: assembly.clear_all,
    LOGISTICS: logistics.trim_warehouses,
    DESIGN: design.retire_oldest,
    ADMIN: _end_week,
}
