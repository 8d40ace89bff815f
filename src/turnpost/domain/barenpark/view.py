"""A position as JSON. Hands are open, so every seat sees the same: all but the piles' insides."""

from turnpost.domain.barenpark.components import ICONS
from turnpost.domain.barenpark.plan import LETTERS
from turnpost.domain.barenpark.state import Park, State
from turnpost.domain.canonical import Json
from turnpost.domain.pile import Pile


def view(state: State, *, opened: bool) -> Json:
    supply = state.supply
    return {
        "round": state.round,
        "to_move": None if state.over else state.seat,
        "icons": [ICONS[icon] for icon in state.icons],
        "first_full": state.first_full,
        "pit_variant": state.pit_variant,
        "parks": [_park(park) for park in state.parks],
        "supply": {
            tile.name: list(reversed(tile.stack[: supply.tiles[tile.slot]]))
            for tile in state.box.tiles.values()
        },
        "area_piles": [_pile(pile, opened=opened) for pile in supply.piles],
        "statues": list(supply.statues),
        "achievements": {kind: list(points) for kind, points in supply.achievements},
    }


def _park(park: Park) -> Json:
    plan = park.land.plan
    return {
        "areas": [
            {"id": name, "letter": letter, "site": list(site)}
            for name, letter, site in zip(park.land.areas, LETTERS, plan.sites, strict=False)
        ],
        "tiles": [
            {"tile": tile.name, "points": points, "cells": list(plan.names(cells))}
            for tile, points, cells in park.placed
        ],
        "statues": [{"points": points, "cell": plan.names(pit)[0]} for points, pit in park.statues],
        "hand": [held._asdict() for held in park.hand],
        "achievements": dict(park.achievements),
        "score": park.score,
    }


def _pile(pile: Pile[str], *, opened: bool) -> Json:
    visible: Json = {"top": pile.top, "count": len(pile)}
    return visible | {"areas": list(pile.cards)} if opened else visible
