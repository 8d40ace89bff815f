"""A park from a view, laid out on a grid of its own for text and pictures to draw."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from turnpost.domain.barenpark.components import ICONS, PIT
from turnpost.domain.barenpark.grid import SIDE, Point
from turnpost.domain.barenpark.plan import plan_of
from turnpost.domain.canonical import Json
from turnpost.service.boards.board import Scene

PRINTED = ICONS | {PIT: "pit"}


class Plot(NamedTuple):
    """A cell of an area, and what is printed on it."""

    name: str
    point: Point
    icon: str | None


class Lot(NamedTuple):
    """An area in its place."""

    letter: str
    site: Point
    new: bool


class Piece(NamedTuple):
    """A tile or a statue in its place."""

    name: str
    points: int
    cells: list[Point]
    new: bool


class Holding(NamedTuple):
    """The copies of one tile in a hand."""

    name: str
    points: list[int]
    """Best first."""
    new: bool


@dataclass(frozen=True)
class ParkMap:
    """Sites and cells count from the park's own north-west corner."""

    seat: int
    lots: list[Lot]
    plots: dict[str, Plot]
    pieces: list[Piece]
    hand: list[Holding]
    open_sites: dict[str, Point]

    @property
    def size(self) -> Point:
        """In areas."""
        return max(lot.site[0] for lot in self.lots) + 1, max(lot.site[1] for lot in self.lots) + 1

    @property
    def free(self) -> list[Plot]:
        covered = {point for piece in self.pieces for point in piece.cells}
        return [plot for plot in self.plots.values() if plot.point not in covered]


def park_map(scene: Scene, seat: int) -> ParkMap:
    park = scene.view["parks"][seat]
    before = (scene.earlier or scene.view)["parks"][seat]
    sites = tuple((area["site"][0], area["site"][1]) for area in park["areas"])
    west, north = map(min, zip(*sites, strict=True))
    lots = []
    plots: dict[str, Plot] = {}
    for area, (x, y) in zip(park["areas"], sites, strict=True):
        lot = Lot(area["letter"], (x - west, y - north), area not in before["areas"])
        lots.append(lot)
        plots |= {p.name: p for p in plots_of(scene.components, area["id"], lot.letter, lot.site)}
    open_sites = {name: (x - west, y - north) for (x, y), name in plan_of(sites).open_sites.items()}
    return ParkMap(seat, lots, plots, _pieces(park, before, plots), _hand(park, before), open_sites)


def plots_of(components: Json, area: str, letter: str = "", site: Point = (0, 0)) -> list[Plot]:
    rows = components["areas"].get(area) or components["entrances"][area]
    return [
        Plot(
            f"{letter}{y * SIDE + x + 1}", (site[0] * SIDE + x, site[1] * SIDE + y), PRINTED.get(c)
        )
        for y, row in enumerate(rows)
        for x, c in enumerate(row)
    ]


def seats_in_order(scene: Scene) -> list[int]:
    """The viewer first, then the others as they play."""
    players = len(scene.view["parks"])
    return [((scene.seat or 0) + step) % players for step in range(players)]


def _pieces(park: Json, before: Json, plots: dict[str, Plot]) -> list[Piece]:
    tiles = [
        Piece(
            t["tile"], t["points"], [plots[c].point for c in t["cells"]], t not in before["tiles"]
        )
        for t in park["tiles"]
    ]
    statues = [
        Piece("statue", s["points"], [plots[s["cell"]].point], s not in before["statues"])
        for s in park["statues"]
    ]
    return tiles + statues


def _hand(park: Json, before: Json) -> list[Holding]:
    copies: dict[str, list[int]] = {}
    for held in park["hand"]:
        copies.setdefault(held["tile"], []).insert(0, held["points"])
    gained = _owned(park) - _owned(before)
    return [Holding(name, points, name in gained) for name, points in copies.items()]


def _owned(park: Json) -> Counter[str]:
    return Counter(tile["tile"] for tile in park["hand"] + park["tiles"])
