"""Why a kind of move is out of place at this point of a turn."""

from turnpost.domain.barenpark.components import ICONS
from turnpost.domain.barenpark.moves import can_place
from turnpost.domain.barenpark.state import State
from turnpost.domain.errors import Illegal


def refuse_during_icons(state: State) -> None:
    if state.icons:
        raise Illegal(f"You have placed this turn's tile. {still_to_use(state.icons)}", rule="B7")


def too_early(state: State, reason: str) -> Illegal:
    if can_place(state, state.park):
        return Illegal(f"Place a tile first. {reason}", rule="B4")
    return Illegal(f"You cannot place a tile, so you must pass. {reason}", rule="B6")


def still_to_use(icons: str) -> str:
    return f"Still to use: {', '.join(ICONS[icon] for icon in icons)}."
