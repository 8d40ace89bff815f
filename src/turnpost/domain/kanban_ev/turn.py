"""The start and the end of a player's turn (K30, K37)."""

from turnpost.domain.kanban_ev import assembly, claims, conveyor, design, gains, workstations
from turnpost.domain.kanban_ev.action import Action, always, only
from turnpost.domain.kanban_ev.components import ASSEMBLY
from turnpost.domain.kanban_ev.moves import Move
from turnpost.domain.kanban_ev.notes import Log
from turnpost.domain.kanban_ev.state import Player, State, Turn, department_of


def begin(state: State, log: Log) -> State:
    player = state.players[state.queue[0]]
    department = department_of(player.station)
    shifts = workstations.shifts_at(state, player.station)
    log.note("turn_began", seat=player.seat, department=department, shifts=shifts)
    state = state._replace(decision="work", turn=Turn(department, shifts=shifts))
    return assembly.clear_full_models(state, log) if department == ASSEMBLY else state


def _end(state: State, player: Player, move: Move, log: Log) -> State:
    log.note("turn_ended", seat=player.seat, unused=state.turn.shifts)
    state = claims.close_up(state, log)
    state = design.refill(state, log)
    state = conveyor.replace_demand(state, log)
    return gains.settle(state, player, log).next_in_queue()


END = Action(only("end"), always, _end)
