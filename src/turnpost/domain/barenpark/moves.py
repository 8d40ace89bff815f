"""The four kinds of move, their canonical text, and which of them are legal."""

from collections.abc import Iterator
from dataclasses import dataclass

from turnpost.domain.barenpark.components import CREW, WHEELBARROW, Tile
from turnpost.domain.barenpark.grid import MAX_AREAS, around, indexes
from turnpost.domain.barenpark.plan import Site
from turnpost.domain.barenpark.state import Park, State


@dataclass(frozen=True, slots=True)
class Place:
    tile: str
    cells: int
    names: tuple[str, ...]

    def __str__(self) -> str:
        return "place " + " ".join(self.names)


@dataclass(frozen=True, slots=True)
class Take:
    tile: str

    def __str__(self) -> str:
        return f"take {self.tile}"


@dataclass(frozen=True, slots=True)
class AddArea:
    pile: int
    """Counted from 1, as players do."""
    site: Site
    site_name: str

    def __str__(self) -> str:
        return f"area {self.pile} {self.site_name}"


@dataclass(frozen=True, slots=True)
class Pass:
    tile: str | None

    def __str__(self) -> str:
        return f"pass {self.tile}" if self.tile else "pass"


Move = Place | Take | AddArea | Pass


def legal_moves(state: State) -> Iterator[Move]:
    """Yield the moves of the player whose turn it is, lazily: some callers need only two."""
    if state.icons:
        yield from _icon_moves(state)
        return
    plan, stuck = state.park.land.plan, True
    for tile, cells in placements(state, state.park):
        stuck = False
        yield Place(tile.name, cells, plan.names(cells))
    if stuck:
        yield from [Pass(name) for name in within_reach(state, WHEELBARROW)] or [Pass(None)]


def placements(state: State, park: Park) -> Iterator[tuple[Tile, int]]:
    """Yield each tile of a hand with each set of cells that it may cover (B4, B16)."""
    free = park.land.plan.ground & ~park.covered
    if not state.pit_variant:
        free &= ~park.land.pits
    touching = around(park.covered) if park.covered else free
    for name in dict(park.hand):
        tile = state.box.tiles[name]
        for shape, offsets in tile.shapes:
            fits, touches = free, 0
            for offset in offsets:
                fits &= free >> offset
                touches |= touching >> offset
            for start in indexes(fits & touches):
                cells = shape << start
                if not cells & park.land.pits or may_cover_pits(state, park, cells):
                    yield tile, cells


def can_place(state: State, park: Park) -> bool:
    return any(placements(state, park))


def may_cover_pits(state: State, park: Park, cells: int) -> bool:
    """Whether the pit variant is on, and covering `cells` is this player's last turn (B16)."""
    if not state.pit_variant:
        return False
    land = park.land
    finishes = not land.plan.ground & ~(park.covered | cells | land.pits)
    return state.first_full is not None or (finishes and len(land.areas) == MAX_AREAS)


def within_reach(state: State, icon: str) -> list[str]:
    """Return the tiles that `icon` could take from the supply."""
    left = state.supply.tiles[: state.box.reach[icon]]
    return [name for name, count in zip(state.box.tiles, left, strict=False) if count]


def strongest_of(icons: str) -> str:
    """Return the icon that can take the most: a crew, which takes no tile, if there is no other."""
    return icons.rstrip(CREW)[-1:] or CREW


def _icon_moves(state: State) -> Iterator[Move]:
    if (strongest := strongest_of(state.icons)) != CREW:
        yield from map(Take, within_reach(state, strongest))
    if CREW in state.icons:
        for number, pile in enumerate(state.supply.piles, 1):
            if pile:
                for site, name in state.park.land.plan.open_sites.items():
                    yield AddArea(number, site, name)
