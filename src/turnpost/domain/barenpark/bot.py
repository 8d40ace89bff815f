"""A player that looks one move ahead: it packs tightly, keeps tiles coming and takes points."""

from collections.abc import Sequence

from turnpost.domain.barenpark.components import CREW, EXCAVATOR, TRUCK, WHEELBARROW, open_box
from turnpost.domain.barenpark.grid import MAX_AREAS, STRIDE, around, shape_of
from turnpost.domain.barenpark.imagining import land_of
from turnpost.domain.barenpark.plan import plan_of
from turnpost.domain.canonical import Json
from turnpost.domain.chance import Stream


def bot_move(components: Json, view: Json, moves: Sequence[str], stream: Stream) -> str:
    worths = rate_moves(components, view, moves)
    best = max(worths.values())
    return stream.choice([move for move, worth in worths.items() if worth == best])


def rate_moves(components: Json, view: Json, moves: Sequence[str]) -> dict[str, float]:
    """Return what each move is worth, in rough points."""
    judge = _Judge(components, view)
    return {move: judge.worth(move) for move in moves}


def placeable_tiles(components: Json, view: Json) -> set[str]:
    """Return the tiles for which the mover's park has a place, beside a tile that is there."""
    judge = _Judge(components, view)
    return {name for name in judge.box.tiles if judge.has_a_place(name)}


class _Judge:
    """Rates moves in rough points."""

    def __init__(self, components: Json, view: Json) -> None:
        park = view["parks"][view["to_move"]]
        self.view = view
        self.box = open_box(components, len(view["parks"]))
        self.land = land_of(self.box, park)
        covered = self.land.plan.mask([cell for tile in park["tiles"] for cell in tile["cells"]])
        self.free = self.land.plan.ground & ~covered & ~self.land.pits
        self.border = around(covered)
        self.hand = [held["tile"] for held in park["hand"]]
        self.points = {held["tile"]: held["points"] for held in park["hand"]}

    def worth(self, move: str) -> float:
        verb, *words = move.split()
        if verb == "place":
            return self._placing(self.land.plan.mask(words))
        if verb == "area":
            return self._adding(" ".join(words[1:]))
        return self._taking(words[0]) if words else 0

    def has_a_place(self, name: str) -> bool:
        return any(
            self._starts(offsets) & self.border >> offset
            for _, offsets in self.box.tiles[name].shapes
            for offset in offsets
        )

    def _placing(self, cells: int) -> float:
        points: int = self.points[self.box.by_shape[shape_of(cells)].name]
        left = self.free & ~cells
        finished = sum(1 for area in self.land.plan.areas if area & cells and not area & left)
        statues: int = sum(self.view["statues"][:finished])
        if self.view["first_full"] is not None:
            return points + statues
        holes = (left & ~around(left)).bit_count()
        edges = (left ^ left >> 1).bit_count() + (left ^ left >> STRIDE).bit_count()
        income = self._income(self.land.icons_on(cells))
        return points + statues + cells.bit_count() + income - 2 * holes - edges / 2

    def _income(self, icons: str) -> float:
        """An empty hand costs a whole turn, and so does a park with no room."""
        crew = 5 if len(self.land.areas) < MAX_AREAS else 0
        worth = {WHEELBARROW: 1, TRUCK: 2, EXCAVATOR: 3, CREW: crew}
        starved = len(self.hand) == 1 and not icons.strip(CREW)
        return sum(worth[icon] for icon in icons) - 8 * starved

    def _taking(self, name: str) -> float:
        shapes = self.box.tiles[name].shapes
        worth: float = len(shapes[0][1]) + self.view["supply"][name][0] - 2 * self.hand.count(name)
        if name == "toilet":
            worth += 3 * (self.free & ~around(self.free)).bit_count()
        growing = len(self.land.areas) < MAX_AREAS and self.hand
        fits = any(self._starts(offsets) for _, offsets in shapes)
        return worth if growing or fits else worth - 20

    def _starts(self, offsets: tuple[int, ...]) -> int:
        """Return the cells from which a shape would lie on free ground."""
        starts = self.free
        for offset in offsets:
            starts &= self.free >> offset
        return starts

    def _adding(self, site_name: str) -> float:
        """Add areas before taking tiles, which may then fit, and beside the most free cells."""
        site = next(site for site, name in self.land.plan.open_sites.items() if name == site_name)
        area = plan_of((site,)).ground
        return 100 + (around(area) & self.free).bit_count()
