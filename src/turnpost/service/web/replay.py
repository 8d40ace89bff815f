"""Any game, a move at a time. Until it is over, a reader sees it only from their own seat."""

from itertools import groupby
from typing import NamedTuple

from flask import Blueprint, render_template

from turnpost.domain.errors import Conflict
from turnpost.domain.game import Game
from turnpost.domain.perspective import Perspective
from turnpost.domain.position import Position
from turnpost.service.boards.catalogue import board_for, scene_of
from turnpost.service.web import forms
from turnpost.service.web.chart import score_chart
from turnpost.service.web.log import line_for, surviving
from turnpost.service.web.readers import Reader, admit
from turnpost.service.web.sharing import own_link

blueprint = Blueprint("replay", __name__)


class Stop(NamedTuple):
    """An event that changes the board."""

    seq: int
    seat: int | None
    text: str
    undone: bool


@blueprint.get("/games/<game_id>/replay")
@blueprint.get("/shared/<key>")
def show(**where: str) -> str:
    reader = admit(**where)
    game, names = reader.table.game, reader.table.names
    board, viewer = board_for(game.rules.id), _viewer(reader)
    if game.position is None:
        raise Conflict("This game has not begun, so there is nothing to replay.")
    at = forms.optional_number("at")
    with_undone = forms.yes("undone") or bool(at and viewer.is_undone(game.entry(at)))
    stops = _stops(viewer, with_undone)
    step = _step(stops, at, forms.optional_number("step"))
    entry = game.entry(stops[step].seq)
    assert entry.position
    position = viewer.looking_back(entry.position)
    earlier = position.parent if position.seq == entry.event.seq else None
    scene = scene_of(viewer, names, position, earlier=earlier, playable=False)
    whole = not forms.yes("frame")
    return render_template(
        "replay/page.html",
        game=game,
        names=names,
        where=where,
        seat=reader.seat,
        viewer=viewer,
        view={
            "seat": viewer.seat if viewer.as_it_was else None,
            "undone": "yes" if with_undone else None,
        },
        stops=stops,
        step=step,
        line=line_for(viewer, names, entry),
        position=position,
        withheld=position is not entry.position,
        stage=game.rules.stage(position.state),
        panels=board.panels(scene),
        score_sheet=board.score_sheet(scene),
        chart=score_chart(game, surviving(game, position)),
        chapters=_chapters(game, stops) if whole else [],
        link=own_link(game.id) if whole and reader.seat is not None else None,
    )


def _viewer(reader: Reader) -> Perspective:
    game, chosen = reader.table.game, forms.optional_number("seat")
    if game.over and chosen is not None:
        return Perspective(game, game.seat(chosen), as_it_was=True)
    return Perspective(game, reader.seat)


def _stops(viewer: Perspective, with_undone: bool) -> list[Stop]:
    stops = []
    for entry in viewer.game.entries:
        event, undone = entry.event, viewer.is_undone(entry)
        if event.type == "started":
            stops.append(Stop(event.seq, None, "Set-up", False))
        elif event.type == "moved" and (with_undone or not undone):
            stops.append(Stop(event.seq, event.seat, viewer.data(entry)["move"], undone))
        elif event.type == "undone" and with_undone:
            stops.append(Stop(event.seq, event.seat, f"Undo to {event.data['to']}", False))
    return stops


def _step(stops: list[Stop], at: int | None, step: int | None) -> int:
    """Links name an event, which stays the same for ever. The slider counts stops."""
    if at is not None:
        return max(0, sum(stop.seq <= at for stop in stops) - 1)
    return min(len(stops) - 1, len(stops) if step is None else step)


def _chapters(game: Game, stops: list[Stop]) -> list[tuple[str, list[Stop]]]:
    def stage(stop: Stop) -> str:
        position: Position | None = game.entry(stop.seq).position
        assert position
        return game.rules.stage((position.parent or position).state)

    return [(name, list(run)) for name, run in groupby(stops, stage)]
