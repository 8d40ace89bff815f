"""Which board shows which game, and the scene that it may draw for one viewer."""

from collections.abc import Sequence
from functools import cache
from importlib import import_module

from turnpost.domain.perspective import Perspective
from turnpost.domain.position import Position
from turnpost.service.boards.board import Board, Scene


@cache
def board_for(ruleset_id: str) -> Board:
    """A game's board is the package here that is named like its rules."""
    board: Board = import_module(f"{__package__}.{ruleset_id.replace('-', '_')}").BOARD
    return board


def scene_of(
    viewer: Perspective,
    names: Sequence[str],
    position: Position,
    *,
    earlier: Position | None = None,
    playable: bool = True,
) -> Scene:
    """`earlier` is where the viewer last looked. A replay is not `playable`."""
    return Scene(
        components=viewer.game.components,
        view=viewer.view(position),
        seat=viewer.sees_as,
        names=names,
        moves=viewer.legal_moves(position) if playable else (),
        earlier=viewer.view(earlier) if earlier else None,
    )
