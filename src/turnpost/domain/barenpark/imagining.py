"""A state made from a view, with the areas that nobody has seen in a random order."""

from turnpost.domain.barenpark.achievements import KINDS
from turnpost.domain.barenpark.components import ICONS, Box, open_box
from turnpost.domain.barenpark.state import Held, Land, Park, Placed, State, Statue, Supply
from turnpost.domain.canonical import Json
from turnpost.domain.chance import Stream
from turnpost.domain.pile import Pile

_LETTERS = {name: letter for letter, name in ICONS.items()}


def imagine(components: Json, view: Json, seat: int, stream: Stream) -> State:
    """Return a state that has this view of a game in progress."""
    players = len(view["parks"])
    box = open_box(components, players)
    supply = Supply(
        tiles=tuple(len(view["supply"][name]) for name in box.tiles),
        piles=_piles(components, view, stream),
        statues=tuple(view["statues"]),
        achievements=tuple(
            (kind, tuple(view["achievements"][kind]))
            for kind in KINDS
            if kind in view["achievements"]
        ),
    )
    return State(
        box,
        view["pit_variant"],
        tuple(_park(box, park) for park in view["parks"]),
        supply,
        turn=(view["round"] - 1) * players + view["to_move"],
        icons="".join(_LETTERS[name] for name in view["icons"]),
        first_full=view["first_full"],
    )


def land_of(box: Box, park: Json) -> Land:
    """Return the areas of a park in a view."""
    land = Land()
    for area in park["areas"]:
        land = land.extended(area["id"], box.areas[area["id"]], (*area["site"],))
    return land


def _park(box: Box, park: Json) -> Park:
    land = land_of(box, park)
    mask = land.plan.mask
    placed = [Placed(box.tiles[t["tile"]], t["points"], mask(t["cells"])) for t in park["tiles"]]
    statues = [Statue(each["points"], mask([each["cell"]])) for each in park["statues"]]
    return Park(
        land,
        hand=tuple(Held(**held) for held in park["hand"]),
        covered=sum(tile.cells for tile in placed) + sum(statue.cell for statue in statues),
        placed=tuple(placed),
        score=park["score"],
        statues=tuple(statues),
        achievements=tuple(park["achievements"].items()),
    )


def _piles(components: Json, view: Json, stream: Stream) -> tuple[Pile[str], ...]:
    known = {area["id"] for park in view["parks"] for area in park["areas"]}
    known |= {pile["top"] for pile in view["area_piles"]}
    unseen = iter(stream.shuffled(sorted(components["areas"].keys() - known)))
    piles = []
    for number, pile in enumerate(view["area_piles"], 1):
        cards = tuple(next(unseen) if depth else pile["top"] for depth in range(pile["count"]))
        seen = tuple(card == pile["top"] for card in cards)
        piles.append(Pile(f"area pile {number}", cards, seen, open_top=True))
    return tuple(piles)
