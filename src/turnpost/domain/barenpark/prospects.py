"""What the strong bot counts in a park. `weights` has what self-play showed each to be worth."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from turnpost.domain.barenpark.components import CREW, EXCAVATOR, TRUCK, WHEELBARROW, Tile
from turnpost.domain.barenpark.grid import MAX_AREAS, SIDE, STRIDE, around, shape_of
from turnpost.domain.barenpark.state import Park, State
from turnpost.domain.barenpark.weights import DOUBT, WEIGHTS
from turnpost.domain.evaluation import Evaluation, Prospects

_AREA_CELLS = SIDE * SIDE - 1
_CACHED = 4096
_BIG = 4
"""From this many cells, a tile is a house or an enclosure."""


class _Hand(NamedTuple):
    playable: list[tuple[int, int]]
    """The cells and the points of each tile that has a place now, largest first."""
    reach: int
    """Every cell that the next tile could cover."""
    stranded: int
    """The points on the tiles that have no place."""


def prospects(state: State, seat: int) -> Prospects:
    park = state.parks[seat]
    free = _free(park)
    left, placed = _cells_left(park), seat == state.seat and bool(state.icons)
    if state.first_full is not None or not left:
        return Prospects(0, _last_round(state, seat, free, placed))
    rival = min([_cells_left(other) for other in state.parks if other is not park] or [left])
    hand, areas = _hand(state, park, free), len(park.land.areas)
    features = {
        "packing.time": 1,
        "packing.areas": areas,
        "packing.behind": max(0, left - rival),
        "packing.ahead": max(0, rival - left),
        "packing.rival_near_end": max(0, 12 - rival),
        "packing.turn_in_hand": seat >= state.seat and not placed,
        **_ground(free, areas == MAX_AREAS),
        **_holding(park, hand, free),
        **_icons(state, park, free, hand.reach, state.icons if placed else ""),
        **_statues(state, park, free),
    }
    if state.supply.achievements:
        features |= _achievements(state, park)
    return Prospects(left, features)


def scored(state: State, seat: int) -> dict[str, int]:
    park = state.parks[seat]
    return {
        "tiles": sum(tile.points for tile in park.placed),
        "statues": sum(statue.points for statue in park.statues),
        "achievements": sum(points for _, points in park.achievements),
    }


def _free(park: Park) -> int:
    return park.land.plan.ground & ~(park.covered | park.land.pits)


def _cells_left(park: Park) -> int:
    return _free(park).bit_count() + _AREA_CELLS * (MAX_AREAS - len(park.land.areas))


def _last_round(state: State, seat: int, free: int, placed: bool) -> dict[str, int]:
    park, players = state.parks[seat], len(state.parks)
    statues, last = state.supply.statues, state.first_full
    if placed:
        areas = park.land.plan.areas
        due = sum(not area & free and area & park.covered != area for area in areas)
        return {"statues.due_at_end": sum(statues[:due])}
    if last is None or (seat - state.seat) % players >= (last - state.seat) % players:
        return {}
    points = dict(park.hand)
    best = max([each for _, each in _hand(state, park, free).playable], default=0)
    for area in park.land.plan.areas:
        tile = state.box.by_shape.get(shape_of(area & free)) if area & free else None
        if tile and tile.name in points:
            best = max(best, points[tile.name] + sum(statues[:1]))
    return {"hand.last_turn": 1, "hand.last_turn_points": best}


@lru_cache(maxsize=_CACHED)
def _ground(free: int, whole: bool) -> dict[str, int]:
    """The shape of the free ground. Until a park is `whole`, a new area may open up its gaps."""
    west, east, north, south = free << 1, free >> 1, free << STRIDE, free >> STRIDE
    several = (west | east) & (north | south) | west & east | north & south
    corners = free & east & south & south >> 1
    roomy = corners | corners << 1
    roomy |= roomy << STRIDE
    sizes = _pocket_sizes(free)
    return {
        "packing.edges": (free ^ east).bit_count() + (free ^ south).bit_count(),
        "packing.dead_ends": (free & ~several).bit_count(),
        "packing.squares": corners.bit_count(),
        "packing.narrow": (free & ~roomy).bit_count(),
        "packing.pockets": len(sizes),
        "packing.pockets_when_whole": len(sizes) * whole,
        "packing.pockets_of_1": sizes.count(1),
        "packing.pockets_of_2": sizes.count(2),
        "packing.pockets_of_3": sizes.count(3),
        "packing.fewest_tiles": sum([(size + _BIG - 1) // _BIG for size in sizes]),
    }


def _pocket_sizes(free: int) -> list[int]:
    sizes = []
    while free:
        pocket = free & -free
        while (grown := (pocket | around(pocket)) & free) != pocket:
            pocket = grown
        sizes.append(pocket.bit_count())
        free ^= pocket
    return sizes


def _hand(state: State, park: Park, free: int) -> _Hand:
    playable, reach, stranded = [], 0, 0
    touching = around(park.covered) & free if park.covered else free
    for name, points in park.hand:
        tile = state.box.tiles[name]
        if cells := _reach(tile, free, touching):
            playable.append((len(tile.shapes[0][1]), points))
            reach |= cells
        else:
            stranded += points + 1
    return _Hand(sorted(playable, reverse=True), reach, stranded)


@lru_cache(maxsize=_CACHED)
def _reach(tile: Tile, free: int, touching: int) -> int:
    """Return every cell that the tile could cover."""
    cells = 0
    for _, offsets in tile.shapes:
        fits, touches = free, 0
        for offset in offsets:
            fits &= free >> offset
            touches |= touching >> offset
        if fits := fits & touches:
            for offset in offsets:
                cells |= fits << offset
    return cells


def _holding(park: Park, hand: _Hand, free: int) -> dict[str, int]:
    names = [held.tile for held in park.hand]
    (size, points), (next_size, next_points), *_ = *hand.playable, (0, 0), (0, 0)
    holes = (free & ~around(free)).bit_count()
    growing = len(park.land.areas) < MAX_AREAS
    return {
        "hand.stuck": not hand.playable,
        "hand.one_playable": len(hand.playable) == 1,
        "hand.playable": len(hand.playable),
        "hand.kinds": len(set(names)),
        "hand.big": sum([cells >= _BIG for cells, _ in hand.playable]),
        "hand.first_cells": size,
        "hand.first_points": points,
        "hand.second_cells": next_size,
        "hand.second_points": next_points,
        "hand.points": sum([each for _, each in hand.playable]),
        "hand.stranded": hand.stranded,
        "hand.stranded_while_growing": hand.stranded * growing,
        "hand.holes_with_toilets": min(holes, names.count("toilet")),
        "hand.toilet": "toilet" in names,
        "hand.playground": "playground" in names,
        "hand.river": "river" in names,
        "hand.food_street": "food-street" in names,
        "hand.reach": hand.reach.bit_count(),
    }


def _icons(state: State, park: Park, free: int, reach: int, covered: str) -> dict[str, int]:
    """The icons that are still open, those within reach, and those just `covered`."""
    barrows, trucks, excavators, crews = park.land.icons
    if len(park.land.areas) == MAX_AREAS:
        crews = 0
    takes = covered.strip(CREW)
    best = _best_on_offer(state, takes[-1]) if takes else 0
    return {
        "icons.wheelbarrows": (barrows & free).bit_count(),
        "icons.trucks": (trucks & free).bit_count(),
        "icons.excavators": (excavators & free).bit_count(),
        "icons.wheelbarrow_in_reach": bool(barrows & reach),
        "icons.truck_in_reach": bool(trucks & reach),
        "icons.excavator_in_reach": bool(excavators & reach),
        "icons.crew_in_reach": bool(crews & reach),
        "icons.covered_wheelbarrows": covered.count(WHEELBARROW),
        "icons.covered_trucks": covered.count(TRUCK),
        "icons.covered_excavators": covered.count(EXCAVATOR),
        "icons.covered_crews": covered.count(CREW),
        "icons.best_on_offer": best,
        "icons.refill": bool(takes) and not reach,
    }


def _best_on_offer(state: State, icon: str) -> int:
    stacks = zip(
        state.box.tiles.values(), state.supply.tiles[: state.box.reach[icon]], strict=False
    )
    return max([tile.stack[count - 1] for tile, count in stacks if count], default=0)


def _statues(state: State, park: Park, free: int) -> dict[str, int]:
    statues, names = state.supply.statues, dict(park.hand)
    gaps, due, in_hand = [], 0, 0
    for area in park.land.plan.areas:
        if gap := area & free:
            gaps.append(gap.bit_count())
            tile = state.box.by_shape.get(shape_of(gap))
            in_hand += bool(tile and tile.name in names)
        elif area & park.covered != area:
            due += 1
    first, second, *_ = *sorted(gaps), _AREA_CELLS, _AREA_CELLS
    top = sum(statues[due : due + 1])
    return {
        "statues.due": sum(statues[:due]),
        "statues.next": top,
        "statues.to_raise": top * (MAX_AREAS - len(park.statues) - due),
        "statues.nearest": top * (_AREA_CELLS - first),
        "statues.nearly": top * (first <= _BIG),
        "statues.second_nearest": top * (_AREA_CELLS - second),
        "statues.in_hand": top * bool(in_hand),
        "statues.two_in_hand": top * (in_hand > 1),
    }


def _achievements(state: State, park: Park) -> dict[str, int]:
    """For each that is still to be had, its points, under the number of tiles towards it."""
    tiles = [each.tile for each in park.placed]
    held = [state.box.tiles[name] for name, _ in park.hand]
    features: Counter[str] = Counter()
    for kind, stack in state.supply.achievements:
        if stack and kind not in dict(park.achievements):
            group = "bears" if kind in ("polar", "gobi", "koala", "panda") else kind
            placed = _towards(kind, tiles)
            features[f"achievements.{group}_{placed}_placed"] += stack[0]
            features[f"achievements.{group}_{_towards(kind, tiles + held)}_owned"] += stack[0]
    return features


def _towards(kind: str, tiles: list[Tile]) -> int:
    if kind == "houses":
        return len({tile.name for tile in tiles if tile.kind == "house"})
    count = sum([kind in (tile.animal, tile.name, tile.kind + "s") for tile in tiles])
    return min(count, 6) // 2 if kind == "greens" else min(count, 3)


EVALUATION = Evaluation(prospects, scored, WEIGHTS, DOUBT, horizon=4, effort=3)
