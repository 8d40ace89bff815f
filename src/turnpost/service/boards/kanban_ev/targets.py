"""The things on the panels that a player clicks to make each move."""

from turnpost.domain.kanban_ev.moves import Move
from turnpost.domain.kanban_ev.view import RouteView
from turnpost.service.boards.kanban_ev.sight import Sight

# The first of each is where the move happens; any other is what the player brings to it.
_TARGETS = {
    "go": ("station-{m.department}-{m.number}",),
    "take": ("design-{m.design}",),
    "order": ("order-{m.card}-{m.placement}",),
    "collect": ("warehouse-{m.part}",),
    "voucher": ("voucher-desk",),
    "claim": ("track-{m.number}", "desk-{m.design}"),
    "park": ("garage-{m.number}",),
    "flip": ("garage-{m.number}",),
    "upgrade": ("upgrade-{m.model}-{m.number}", "desk-{m.design}"),
    "manage": ("department-{m.department}",),
    "train": ("training-{m.department}",),
    "book": ("training-{m.department}", "books"),
    "award": ("award-{m.tiles[0]}",),
    "recycle": ("recycling-{m.wanted}", "stored-{m.part}"),
    "play": ("hand-{m.card}",),
    "propose": ("hand-{m.card}",),
    "speak": ("goal-{m.card}",),
    "end": (),
    "pass": (),
}


def route_of(move: Move, sight: Sight) -> RouteView:
    routes = sight.view["models"][sight.turn["subject"] or ""]["routes"]
    return next(route for route in routes if tuple(route["choices"]) == move.route)


def targets(move: Move, sight: Sight) -> tuple[str, ...]:
    match move.verb:
        case "certify":
            return (f"certification-{len(sight.me['certified'])}-{move.number}",)
        case "arrange":  # By the tile that is to come first, which leaves a short list.
            tiles = [garage["tile"] for garage in sight.me["garages"]]
            return (f"garage-{tiles.index(move.tiles[0]) + 1}",)
        case "provide":
            return f"assembly-{move.model}", "vouchers" if move.voucher else f"stored-{move.part}"
        case "push":
            steps = dict.fromkeys((route_of(move, sight)["path"][-1], *move.route))
            return tuple(f"conveyor-{step}" for step in steps)
    return tuple(target.format(m=move) for target in _TARGETS[move.verb])
