"""What goals, achievements and Sandra count."""

from collections.abc import Callable, Sequence

from turnpost.domain.kanban_ev.components import Achievement, Condition
from turnpost.domain.kanban_ev.state import Player, State, part_of

_THINGS: dict[str, Callable[[Player], Sequence[str]]] = {
    "cars": lambda player: player.cars,
    "distinct_car_models": lambda player: list(set(player.cars)),
    "most_cars_of_one_model": lambda player: _largest_group(player.cars),
    "upgraded_designs": lambda player: _parts(player.upgraded),
    "distinct_upgraded_parts": lambda player: list(set(_parts(player.upgraded))),
    "most_upgrades_of_one_part": lambda player: _largest_group(_parts(player.upgraded)),
    "tested_designs": lambda player: _parts(player.tested),
    "distinct_tested_parts": lambda player: list(set(_parts(player.tested))),
    "desk_designs": lambda player: player.desk,
    "parts": lambda player: player.parts,
    "certifications": lambda player: player.certified,
}

_AMOUNTS: dict[str, Callable[[State, Player], int]] = {
    "expert_departments": lambda state, player: player.levels.count(
        state.box["training"]["expert"]
    ),
    "books": lambda state, player: player.books,
    "vouchers": lambda state, player: player.vouchers,
    "banked_shifts": lambda state, player: player.banked_shifts,
    # K86: the token that speaks has left its slot by the time that this is counted.
    "slotted_speech": lambda state, player: max(0, player.slotted - 1),
}


def count(state: State, player: Player, condition: Condition) -> int:
    metric = condition["metric"]
    if metric in _AMOUNTS:
        return _AMOUNTS[metric](state, player)
    if "garages" in condition:
        return sum(bool(player.garages[number - 1].car) for number in condition["garages"])
    things = _THINGS[metric](player)
    if "only" in condition:
        return sum(thing in condition["only"] for thing in things)
    return len(things)


def suffices(held: int, achievement: Achievement) -> bool:
    return achievement.get("at_least", 0) <= held <= achievement.get("at_most", held)


def _parts(designs: Sequence[str]) -> list[str]:
    return [part_of(design) for design in designs]


def _largest_group(things: list[str]) -> list[str]:
    return max(
        ([other for other in things if other == thing] for thing in things), key=len, default=[]
    )
