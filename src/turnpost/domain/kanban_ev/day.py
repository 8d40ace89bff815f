"""The order of play: orientation, and then each day's phases (K23)."""

from collections.abc import Callable

from turnpost.domain.kanban_ev import agenda, design, ending, meeting, sandra, turn, workstations
from turnpost.domain.kanban_ev.notes import Log
from turnpost.domain.kanban_ev.state import SANDRA, State

_DECISIONS = {
    "certifying": "certify",
    "picking": "pick",
    "arranging": "arrange",
    "choosing": "go",
    "meeting": "meet",
    "proposing": "propose",
}


def carry_on(state: State, log: Log) -> State:
    """Do everything that needs nobody's decision, up to the next thing that does."""
    while not state.decision:
        if not state.queue:
            state = _AFTER[state.phase](state, log)
        elif state.queue[0] == SANDRA:
            act = sandra.move if state.phase == "choosing" else sandra.work
            state = act(state, log).next_in_queue()
        elif state.phase == "working":
            state = turn.begin(state, log)
        else:
            state = state._replace(decision=_DECISIONS[state.phase])
    return state


def _after_certifying(state: State, log: Log) -> State:
    return state._replace(phase="picking", queue=state.certification_order)


def _after_picking(state: State, log: Log) -> State:
    """K22, K100, K101."""
    state = design.refill(state, log)
    if state.rules.planner and not state.rules.delayed_tuning:
        return state._replace(phase="arranging", queue=state.certification_order)
    return _next_day(state, log)


def _next_day(state: State, log: Log) -> State:
    """K25, K26, K90."""
    if ending.is_due(state):
        return ending.finish(state, log)
    day = state.calendar.day + 1
    log.note("day_began", day=day)
    queue = state.certification_order if day == 1 else workstations.in_order(state)
    return state._replace(phase="choosing", queue=queue, calendar=state.calendar._replace(day=day))


def _after_choosing(state: State, log: Log) -> State:
    """K29, K76."""
    queue = workstations.in_order(state)
    if state.calendar.day == 1:
        queue = tuple(worker for worker in queue if worker != SANDRA)
    return state._replace(phase="working", queue=queue)


def _after_working(state: State, log: Log) -> State:
    return meeting.begin(state, log) if state.calendar.meeting_called else _next_day(state, log)


def _after_meeting(state: State, log: Log) -> State:
    """K89: the last meeting needs no agenda for another."""
    state = meeting.adjourn(state, log)
    if ending.is_due(state):
        return ending.finish(state, log)
    return state._replace(phase="proposing", queue=tuple(range(len(state.players))))


def _after_proposing(state: State, log: Log) -> State:
    return _next_day(agenda.reveal(state, log), log)


_AFTER: dict[str, Callable[[State, Log], State]] = {
    "certifying": _after_certifying,
    "picking": _after_picking,
    "arranging": _next_day,
    "choosing": _after_choosing,
    "working": _after_working,
    "meeting": _after_meeting,
    "proposing": _after_proposing,
}
