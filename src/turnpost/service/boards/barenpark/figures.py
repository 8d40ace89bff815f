"""Tiles and parks measured out in a panel's units, ready for the templates to paint."""

from collections.abc import Collection
from typing import NamedTuple

from turnpost.domain.barenpark.grid import SIDE, Point
from turnpost.domain.canonical import Json
from turnpost.service.boards.barenpark.parks import ParkMap
from turnpost.service.boards.barenpark.shapes import (
    Spot,
    extent,
    lying_flat,
    middle_first,
    outline,
)
from turnpost.service.boards.board import PANEL_WIDTH

EMBLEM = 24
"""Every emblem is drawn in a square of this size, round the origin."""

CARD_WIDTH, CARD_HEIGHT = 82, 80

_CARD_ROOM = (75, 51)
_LARGEST_CARD_CELL = 22
_LARGEST_CELL = 58
_LOWEST_CELL = 28
"""A name and an icon need this height, so the cells of a very wide park are not square."""
_TALLEST_PARK = 480
_MARGIN = 4
_NARROWEST_SITE = 32
_SITE_HEIGHT = 48


class Figure(NamedTuple):
    """A tile or a statue."""

    name: str
    kind: str
    animal: str | None
    points: int
    outline: str
    fence: str
    centres: list[Spot]
    """Of its cells, the most central first."""
    scale: float
    """What makes an emblem fill a cell."""


class Card(NamedTuple):
    """A tile on show, in a hand or in the supply."""

    figure: Figure
    offset: Spot
    copies: str
    change: str
    target: str | None
    label: str


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Frame(NamedTuple):
    """Where a park lies in its panel."""

    cell: Spot
    left: float
    above: float
    """The room kept for sites north of the park."""
    height: float
    sites: dict[str, Rect]


def figure(
    components: Json, name: str, points: int, cells: Collection[Point], cell: Spot
) -> Figure:
    tile = components["tiles"].get(name, {"kind": "statue"})
    side = min(cell)
    return Figure(
        name=name,
        kind=tile["kind"],
        animal=tile.get("animal"),
        points=points,
        outline=outline(cells, cell, 1, round(side / 6)),
        fence=outline(cells, cell, 1 + round(side / 12), round(side / 8)),
        centres=[((x + 0.5) * cell[0], (y + 0.5) * cell[1]) for x, y in middle_first(cells)],
        scale=round(side / EMBLEM, 3),
    )


def on_card(components: Json, name: str, points: int) -> tuple[Figure, Spot]:
    """Return a tile as large as a card can hold it, and the offset that centres it there."""
    cells = lying_flat(components["tiles"][name])
    width, height = extent(cells)
    side = min(_LARGEST_CARD_CELL, _CARD_ROOM[0] // width, _CARD_ROOM[1] // height)
    offset = (CARD_WIDTH - width * side) / 2, 11 + (_CARD_ROOM[1] - height * side) / 2
    return figure(components, name, points, cells, (side, side)), offset


def frame(park: ParkMap, *, with_sites: bool) -> Frame:
    """Make the park as large as it can be. Sites beyond its edges get what room is left."""
    columns, rows = (areas * SIDE for areas in park.size)
    sides = _MARGIN + _NARROWEST_SITE * with_sites
    across = min(_LARGEST_CELL, (PANEL_WIDTH - 2 * sides) // columns, _TALLEST_PARK // rows)
    cell = (across, max(across, _LOWEST_CELL))
    left, height = (PANEL_WIDTH - across * columns) / 2, cell[1] * rows
    if not with_sites:
        return Frame(cell, left, 0, height, {})
    bounds = Rect(_MARGIN - left, -_SITE_HEIGHT, PANEL_WIDTH - 2 * _MARGIN, height + _SITE_HEIGHT)
    sites = {name: _site(site, cell, bounds) for name, site in park.open_sites.items()}
    return Frame(cell, left, _SITE_HEIGHT, height, sites)


def _site(site: Point, cell: Spot, bounds: Rect) -> Rect:
    width, height = SIDE * cell[0], SIDE * cell[1]
    west, north = max(site[0] * width, bounds.x), max(site[1] * height, bounds.y)
    east = min((site[0] + 1) * width, bounds.x + bounds.width)
    return Rect(west, north, east - west, (site[1] + 1) * height - north)
