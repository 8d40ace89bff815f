"""Where a park's areas lie, what its cells are called, and where it can grow."""

from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import NamedTuple

from turnpost.domain.barenpark.grid import MAX_AREAS, SIDE, STRIDE, Point, indexes

LETTERS = "ABCD"
DIRECTIONS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}

Site = Point
"""Where an area lies, counted in areas from the entrance."""

ENTRANCE: Site = (0, 0)


class Cell(NamedTuple):
    """Cells sort as a move lists them: by area, then by number."""

    order: int
    name: str
    bit: int


@dataclass(frozen=True, slots=True)
class Plan:
    """All that follows from the sites alone. There are few plans, so every game shares them."""

    sites: tuple[Site, ...]
    ground: int = field(compare=False, repr=False)
    areas: tuple[int, ...] = field(compare=False, repr=False)
    cells: dict[str, Cell] = field(compare=False, repr=False)
    """By name, in lower case as well as upper."""
    by_index: dict[int, Cell] = field(compare=False, repr=False)
    open_sites: dict[Site, str] = field(compare=False, repr=False)
    """Where B9 allows another area, with each site's canonical name."""

    def names(self, mask: int) -> tuple[str, ...]:
        return _names(self.sites, mask)

    def mask(self, names: list[str]) -> int:
        return sum([self.cells[name].bit for name in names])


@cache
def plan_of(sites: tuple[Site, ...]) -> Plan:
    areas = [_cells(number, site) for number, site in enumerate(sites)]
    cells = [cell for area in areas for cell in area]
    return Plan(
        sites=sites,
        ground=sum(cell.bit for cell in cells),
        areas=tuple(sum(cell.bit for cell in area) for area in areas),
        cells={name: cell for cell in cells for name in (cell.name, cell.name.lower())},
        by_index={cell.bit.bit_length() - 1: cell for cell in cells},
        open_sites=_open_sites(sites) if len(sites) < MAX_AREAS else {},
    )


@lru_cache(maxsize=4096)
def _names(sites: tuple[Site, ...], mask: int) -> tuple[str, ...]:
    """Every view names the cells of every placed tile again."""
    cells = plan_of(sites).by_index
    return tuple([cell.name for cell in sorted([cells[index] for index in indexes(mask)])])


def corner(site: Site) -> int:
    """Return the index of the bit at the north-west corner of `site`."""
    x, y = site
    return ((y + MAX_AREAS - 1) * STRIDE + x + MAX_AREAS - 1) * SIDE


def beside(site: Site, direction: str) -> Site:
    east, south = DIRECTIONS[direction]
    return site[0] + east, site[1] + south


def _cells(area: int, site: Site) -> list[Cell]:
    return [
        Cell(
            order=area * SIDE * SIDE + n,
            name=f"{LETTERS[area]}{n + 1}",
            bit=1 << (corner(site) + n // SIDE * STRIDE + n % SIDE),
        )
        for n in range(SIDE * SIDE)
    ]


def _open_sites(sites: tuple[Site, ...]) -> dict[Site, str]:
    found: dict[Site, str] = {}
    for letter, neighbour in zip(LETTERS, sites, strict=False):
        for direction in DIRECTIONS:
            site = beside(neighbour, direction)
            if site not in sites and site[1] <= ENTRANCE[1]:
                found.setdefault(site, f"{direction} {letter}")
    return found
