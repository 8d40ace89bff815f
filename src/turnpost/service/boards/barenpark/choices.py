"""What the viewer is asked, and what each legal move would bring."""

from turnpost.domain.barenpark.components import open_box
from turnpost.domain.barenpark.grid import mask_of, shape_of
from turnpost.domain.wording import counted
from turnpost.service.boards.barenpark.parks import park_map, plots_of
from turnpost.service.boards.barenpark.words import a_tile, some
from turnpost.service.boards.board import Decision, Offer, Scene

_FEW = 8
_USES = {
    "wheelbarrow": "take a green tile",
    "cement truck": "take a house or a green tile",
    "excavator": "take any tile",
    "crew": "add an area",
}


def offers(scene: Scene) -> list[Offer]:
    if not scene.moves:
        return []
    if scene.moves[0].startswith("place"):
        return _placements(scene)
    return [_area(scene, m) if m.startswith("area") else _tile(scene, m) for m in scene.moves]


def decision(scene: Scene) -> Decision:
    choices = offers(scene)
    last = "This is your last turn. " if scene.view["first_full"] is not None else ""
    return Decision(last + _prompt(scene), choices if len(choices) <= _FEW else _examples(choices))


def _prompt(scene: Scene) -> str:
    if icons := scene.view["icons"]:
        uses = "; ".join(_use(icon, icons.count(icon)) for icon in dict.fromkeys(icons))
        return f"Use, in any order: {uses}." if len(set(icons)) > 1 else f"Use {uses}."
    if scene.moves[0] == "pass":
        return "You cannot place a tile and no green tile is left, so you pass."
    if scene.moves[0].startswith("pass"):
        return "You cannot place a tile, so you pass and take a green one."
    if scene.view["parks"][scene.view["to_move"]]["tiles"]:
        return "Choose a tile, and place it so that it shares an edge with one in your park."
    return (
        "Place your first tile anywhere but on the pit. Each icon that it covers earns something."
    )


def _use(icon: str, count: int) -> str:
    return f"{some([icon] * count)} to {_USES[icon]}{' each' if count > 1 else ''}"


def _examples(choices: list[Offer]) -> list[Offer]:
    """Return some for each tile in hand, each pile and each kind of tile in the supply."""
    groups: dict[str, list[Offer]] = {}
    for offer in choices:
        taking = offer.move.startswith("take")
        kind = "house" if "house" in offer.move else str(offer.move[-1].isdigit())
        groups.setdefault(kind if taking else offer.targets[0], []).append(offer)
    each = max(1, min(4, _FEW // len(groups)))
    return [offer for group in groups.values() for offer in group[:: -(-len(group) // each)]]


def _placements(scene: Scene) -> list[Offer]:
    park = park_map(scene, scene.view["to_move"])
    by_shape = open_box(scene.components, len(scene.view["parks"])).by_shape
    best = {held.name: held.points[0] for held in park.hand}
    unfinished = {plot.name for plot in park.free if plot.icon != "pit"}
    open_pits = [plot.name for plot in park.free if plot.icon == "pit"]
    needs = {pit: {name for name in unfinished if name[0] == pit[0]} for pit in open_pits}
    found = []
    for move in scene.moves:
        cells = move.split()[1:]
        plots = [park.plots[cell] for cell in cells]
        tile = by_shape[shape_of(mask_of(plot.point for plot in plots))].name
        effect = [tile, counted(best[tile], "point")] if best[tile] else [tile]
        effect.append(f"covers {some(plot.icon for plot in plots if plot.icon)}")
        finished = [pit for pit, need in needs.items() if need <= set(cells) and pit not in cells]
        effect += [f"statue worth {n}" for n in scene.view["statues"][: len(finished)]]
        found.append(Offer(move, ", ".join(effect), (f"hand-{tile}",)))
    return found


def _tile(scene: Scene, move: str) -> Offer:
    _, _, name = move.partition(" ")
    if not name:
        return Offer(move, "ends your turn")
    stack = scene.view["supply"][name]
    effect = f"{a_tile(scene.components, name, stack[0])}, {len(stack)} left"
    return Offer(move, effect, (f"supply-{name}",))


def _area(scene: Scene, move: str) -> Offer:
    _, pile, direction, letter = move.split()
    top = scene.view["area_piles"][int(pile) - 1]
    pit = next(plot.name for plot in plots_of(scene.components, top["top"]) if plot.icon == "pit")
    effect = f"pile {pile}’s area (pit on {pit}), {direction} of {letter}"
    shows = "; shows the next area" if top["count"] > 1 else ""
    return Offer(move, effect + shows, (f"pile-{pile}", f"site-{direction}-{letter}"))
