"""What each achievement asks of a park (B15).

An achievement is taken on the turn on which it is first met, so only the tile placed last can
have completed it. Each test starts from that tile, and most stop there.
"""

from collections.abc import Callable, Sequence
from functools import partial

from turnpost.domain.barenpark.grid import STRIDE, around, indexes
from turnpost.domain.barenpark.state import Placed

Tiles = Sequence[Placed]


def newly_met(kind: str, placed: Tiles, statues_this_turn: int) -> bool:
    return statues_this_turn >= 2 if kind == "statues" else _TESTS[kind](placed)


def _three_of(animal: str, placed: Tiles) -> bool:
    return placed[-1].tile.animal == animal and sum(p.tile.animal == animal for p in placed) >= 3


def _all_houses(placed: Tiles) -> bool:
    if placed[-1].tile.kind != "house":
        return False
    return len({p.tile.name for p in placed if p.tile.kind == "house"}) >= 4


def _group_of(kind: str, size: int, placed: Tiles) -> bool:
    if placed[-1].tile.kind != kind:
        return False
    apart = [p.cells for p in placed if p.tile.kind == kind]
    if len(apart) < size:
        return False
    group = [apart.pop()]
    for member in group:
        border = around(member)
        group += [cells for cells in apart if cells & border]
        apart = [cells for cells in apart if not cells & border]
    return len(group) >= size


def _long_food_street(placed: Tiles) -> bool:
    if placed[-1].tile.name != "food-street":
        return False
    streets = {p.cells for p in placed if p.tile.name == "food-street"}
    last = placed[-1].cells
    length = 3 if last & last << 1 else 3 * STRIDE
    line = [
        cells for cells in streets if cells << length in streets and cells & cells << length // 3
    ]
    return any(cells << length in line for cells in line)


def _long_river(placed: Tiles) -> bool:
    if placed[-1].tile.name != "river":
        return False
    rivers = [_mouths(p.cells) for p in placed if p.tile.name == "river"]
    mouths = {mouth for river in rivers for mouth in river}
    # Two bends cannot meet at both ends, so a river joined twice is the middle one of three.
    return any(all((beyond, end) in mouths for end, beyond in river) for river in rivers)


def _mouths(river: int) -> list[tuple[int, int]]:
    """Return each end of a river, with the cell that it points at."""
    cells = list(indexes(river))
    bend = next(cell for cell in cells if (around(1 << cell) & river).bit_count() == 2)
    return [(end, 2 * end - bend) for end in cells if end != bend]


_TESTS: dict[str, Callable[[Tiles], bool]] = {
    **{animal: partial(_three_of, animal) for animal in ("polar", "gobi", "koala", "panda")},
    "houses": _all_houses,
    "greens": partial(_group_of, "green", 6),
    "food-street": _long_food_street,
    "enclosures": partial(_group_of, "enclosure", 3),
    "river": _long_river,
}

KINDS = (*_TESTS, "statues")
