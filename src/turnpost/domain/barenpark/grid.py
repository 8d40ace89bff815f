"""A set of cells as one integer, a bit for each cell of a grid that any park fits in.

Shifting a mask moves its shape, so a few operations try a tile at every position at once.
"""

from collections.abc import Iterable, Iterator, Sequence

SIDE = 4
"""Cells along one side of an area."""

MAX_AREAS = 4

STRIDE = 32
"""Bits in a row: seven areas, and a margin so that no shape wraps round to the next row."""

Point = tuple[int, int]
"""How far east, and how far south."""


def mask_of(points: Iterable[Point]) -> int:
    return sum(1 << (y * STRIDE + x) for x, y in points)


def marked(rows: Sequence[str], mark: str) -> list[Point]:
    """Return where `mark` stands in a shape or a layout of the component file."""
    return [(x, y) for y, row in enumerate(rows) for x, char in enumerate(row) if char == mark]


def indexes(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def around(mask: int) -> int:
    """Return the cells that share an edge with any cell of `mask`."""
    return mask << 1 | mask >> 1 | mask << STRIDE | mask >> STRIDE


def shape_of(mask: int) -> int:
    """Return `mask` with its first cell at bit 0, which is the same wherever it lay."""
    return mask >> ((mask & -mask).bit_length() - 1)


def orientations(points: Sequence[Point]) -> list[int]:
    """Return the different shapes that turning and flipping gives."""
    shapes = set()
    for turned in (points, [(y, x) for x, y in points]):
        for across, down in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            flipped = [(x * across, y * down) for x, y in turned]
            west, north = map(min, zip(*flipped, strict=True))
            shapes.add(shape_of(mask_of((x - west, y - north) for x, y in flipped)))
    return sorted(shapes)
