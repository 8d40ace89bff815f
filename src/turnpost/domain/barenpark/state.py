"""A position. Everything is a tuple, so positions share whatever a move leaves alone."""

from typing import NamedTuple

from turnpost.domain.barenpark.components import ICONS, Area, Box, Tile
from turnpost.domain.barenpark.plan import Plan, Site, corner, plan_of
from turnpost.domain.pile import Pile


class Held(NamedTuple):
    tile: str
    points: int


class Placed(NamedTuple):
    tile: Tile
    points: int
    cells: int


class Statue(NamedTuple):
    points: int
    cell: int


class Land(NamedTuple):
    """A park's areas, and what is printed on them."""

    areas: tuple[str, ...] = ()
    plan: Plan = plan_of(())
    icons: tuple[int, ...] = (0,) * len(ICONS)
    pits: int = 0

    def extended(self, name: str, area: Area, site: Site) -> "Land":
        shift = corner(site)
        return Land(
            (*self.areas, name),
            plan_of((*self.plan.sites, site)),
            tuple([old | new << shift for old, new in zip(self.icons, area.icons, strict=True)]),
            self.pits | area.pit << shift,
        )

    def icons_on(self, cells: int) -> str:
        """Return a letter for each icon on `cells`, weakest first."""
        found = ""
        for icon, mask in zip(ICONS, self.icons, strict=True):
            if covered := mask & cells:
                found += icon * covered.bit_count()
        return found


class Park(NamedTuple):
    """All that one player has."""

    land: Land
    hand: tuple[Held, ...]
    """Sorted, so the best copy of a tile comes last."""
    covered: int = 0
    placed: tuple[Placed, ...] = ()
    score: int = 0
    statues: tuple[Statue, ...] = ()
    achievements: tuple[tuple[str, int], ...] = ()


class Supply(NamedTuple):
    tiles: tuple[int, ...]
    """How many are left in each tile's slot."""
    piles: tuple[Pile[str], ...]
    statues: tuple[int, ...]
    achievements: tuple[tuple[str, tuple[int, ...]], ...]


class State(NamedTuple):
    box: Box
    pit_variant: bool
    parks: tuple[Park, ...]
    supply: Supply
    turn: int = 0
    """How many turns have been played."""
    icons: str = ""
    """The icons that this turn has yet to resolve. With none, a tile is to be placed."""
    first_full: int | None = None
    """The seat whose full park began the last round (B12)."""
    over: bool = False

    @property
    def seat(self) -> int:
        return self.turn % len(self.parks)

    @property
    def park(self) -> Park:
        return self.parks[self.turn % len(self.parks)]

    @property
    def round(self) -> int:
        return self.turn // len(self.parks) + 1
