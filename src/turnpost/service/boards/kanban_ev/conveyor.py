"""Where the conveyor's spaces and belts are drawn, worked out from its arrows."""

from typing import NamedTuple

from turnpost.domain.kanban_ev.components import MODELS, Components

_ROW_HEIGHT = 51
_FIRST_ROW = 55
# The middle and the width of each column.
_STARTS, _EXITS = (131, 50), (335, 38)
_PLATES = {"A": (199, 62), "B": (273, 62)}


class Place(NamedTuple):
    x: int
    y: int
    width: int


class Belt(NamedTuple):
    start: Place
    end: Place
    turn: int
    """In degrees, clockwise from rightwards."""


class Conveyor(NamedTuple):
    places: dict[str, Place]
    belts: list[Belt]


def lay_out(box: Components) -> Conveyor:
    """A plate's name gives its column and row; a start or an exit shares its plate's row."""
    arrows = box["conveyor"]
    places = {model: _place(_STARTS, arrows[model][0]) for model in MODELS}
    for plate in sorted(arrows.keys() - set(MODELS)):
        places[plate] = _place(_PLATES[plate[0]], plate)
        places |= {to: _place(_EXITS, plate) for to in arrows[plate] if to in box["exits"]}
    ends = [(places[name], places[to]) for name in sorted(arrows) for to in arrows[name]]
    return Conveyor(places, [Belt(a, b, 90 * ((b.y > a.y) - (b.y < a.y))) for a, b in ends])


def _place(column: tuple[int, int], plate: str) -> Place:
    return Place(column[0], _FIRST_ROW + _ROW_HEIGHT * (int(plate[1:]) - 1), column[1])
