"""Laying the game out (B1 to B3)."""

from turnpost.domain.barenpark.achievements import KINDS
from turnpost.domain.barenpark.components import open_box
from turnpost.domain.barenpark.plan import ENTRANCE
from turnpost.domain.barenpark.state import Held, Land, Park, State, Supply
from turnpost.domain.canonical import Json
from turnpost.domain.chance import Chance
from turnpost.domain.pile import Pile
from turnpost.domain.ruleset import Note

ACHIEVEMENTS_IN_PLAY = 3


def set_up(
    components: Json, options: Json, players: int, chance: Chance
) -> tuple[State, list[Note]]:
    box = open_box(components, players)
    starting_tiles = components["starting_tiles"][str(players)]
    entrances = _draw("entrances", sorted(components["entrances"]), players, chance)
    parks = tuple(
        Park(Land().extended(entrance, box.areas[entrance], ENTRANCE), (Held(tile, 0),))
        for entrance, tile in zip(entrances, starting_tiles, strict=True)
    )
    kinds = options["achievements"]
    if kinds is True:
        kinds = _draw("achievements", list(KINDS), ACHIEVEMENTS_IN_PLAY, chance)
    supply = Supply(
        tiles=tuple(len(t.stack) - starting_tiles.count(t.name) for t in box.tiles.values()),
        piles=_area_piles(sorted(components["areas"]), chance),
        statues=tuple(components["statue_points"][str(players)]),
        achievements=tuple((k, tuple(components["achievements"][k])) for k in KINDS if k in kinds),
    )
    in_play = [kind for kind, _ in supply.achievements]
    notes = [Note("achievements-chosen", {"kinds": in_play})] if in_play else []
    return State(box, options["pit_variant"], parks, supply), notes


def _draw(name: str, cards: list[str], count: int, chance: Chance) -> list[str]:
    pile = Pile.face_down(name, cards).shuffled(chance)
    drawn = []
    for _ in range(count):
        card, pile = pile.draw(chance)
        drawn.append(card)
    return drawn


def _area_piles(areas: list[str], chance: Chance) -> tuple[Pile[str], Pile[str]]:
    deck = Pile.face_down("areas", areas).shuffled(chance)
    first, deck = deck.deal("area pile 1", len(areas) // 2, chance, open_top=True)
    second, _ = deck.deal("area pile 2", len(deck), chance, open_top=True)
    return first, second
