"""Any game, a move at a time. Until it is over, a reader sees it only from their own seat."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from flask import Blueprint, flash, redirect, render_template, url_for
from wcwidth import width
from werkzeug import Response

from turnpost.domain.errors import Conflict
from turnpost.domain.events import Event
from turnpost.domain.game import Entry, Game
from turnpost.domain.messages import msg
from turnpost.service.boards.board import Panel, Scene
from turnpost.service.boards.captions import ROOM, abridged
from turnpost.service.boards.changes import changes
from turnpost.service.boards.story import Presenter
from turnpost.service.current import current_site
from turnpost.service.games import sharing
from turnpost.service.games.transaction import StoredGame, act
from turnpost.service.games.watching import watched_game
from turnpost.service.language import gettext, joined
from turnpost.service.web import forms
from turnpost.service.web.chart import score_chart
from turnpost.service.web.game_view import GameView
from turnpost.service.web.log import log_line, surviving
from turnpost.service.web.review_view import review_at, review_to_come
from turnpost.service.web.undoing import can_be_restored
from turnpost.service.web.visitor import caller, player, visible_game
from turnpost.service.web.wording import preferences

blueprint = Blueprint("replay", __name__)


class Stop(NamedTuple):
    """An event that changes the board, or who plays on it."""

    seq: int
    seat: int | None
    text: str
    undone: bool


@blueprint.get("/games/<game_id>/replay")
@blueprint.get("/shared/<key>")
def show(**where: str) -> str:
    stored, seat = visible_game(**where) if "key" in where else watched_game(caller(), **where)
    game, shown = stored.game, _presenter(stored, seat)
    board, viewer = shown.board, shown.viewer
    if game.position is None:
        raise Conflict(msg("This game has not begun, so there is nothing to replay."))
    at = forms.optional_number("at")
    with_undone = forms.yes("undone") or bool(at and viewer.is_undone(game.entry(at)))
    stops = _stops(shown, with_undone)
    # Whoever is sent a link comes to watch the game, and its players to see how it stands.
    opening = 0 if "key" in where else len(stops) - 1
    step = _step(stops, at, forms.optional_number("step"), opening)
    entry = game.entry(stops[step])
    assert entry.position
    position = viewer.looking_back(entry.position)
    scene = _scene(shown, stops[step])
    panels = board.panels(scene)
    changed = _changed(shown, stops[step - 1], stops[step], panels) if step else {}
    ended = game.over and step == len(stops) - 1
    caption, untold = _caption(shown, entry)
    whole = not forms.yes("frame")
    surviving_position = surviving(game, position)
    # A review shows each moment as its player saw it, with their hand.
    review = None if stored.watched else review_at(shown, surviving_position)
    return render_template(
        "replay/page.html",
        game=GameView.of(stored, current_site().now()),
        names=scene.names,
        own=seat if seat is None or shown.tenures.is_present(seat, entry.event.seq) else None,
        resigned=_resigned(game, entry.event.seq),
        ended=ended,
        where=where,
        seat=seat,
        view={
            "seat": viewer.seat if viewer.as_it_was else None,
            "undone": "yes" if with_undone else None,
        },
        stops=stops,
        step=step,
        line=log_line(shown, entry),
        caption=caption,
        untold=untold,
        position={
            "seq": position.seq,
            "to_move": position.to_move,
            "can_be_restored": can_be_restored(game, position),
        },
        scores=game.scores(position),
        withheld=position is not entry.position,
        stage=game.rules.stage(position.state),
        panels=[changed.get(panel.id, panel) for panel in panels],
        changed=list(changed),
        score_sheet=board.score_sheet(scene),
        chart=score_chart(game, surviving_position),
        whole=whole,
        holders=stored.names,
        review=review,
        to_come=review_to_come(shown, seat) if whole and not review else None,
        chapters=_chapters(shown, stops) if whole else [],
        link=own_link(game.id) if whole and seat is not None else None,
    )


@blueprint.post("/games/<game_id>/share")
def share(game_id: str) -> Response:
    act(caller(), game_id, sharing.share)
    return redirect(url_for(".show", game_id=game_id, _anchor="share"), 303)


@blueprint.post("/games/<game_id>/share/revoke")
def withdraw(game_id: str) -> Response:
    act(caller(), game_id, sharing.withdraw)
    flash(gettext("Your link no longer works."))
    return redirect(url_for(".show", game_id=game_id), 303)


def own_link(game_id: str) -> str | None:
    key = current_site().read(sharing.key_of, game_id, player().id)
    return f"{current_site().settings.base_url}{url_for('replay.show', key=key)}" if key else None


def _presenter(stored: StoredGame, seat: int | None) -> Presenter:
    chosen, zone = forms.optional_number("seat"), preferences().tzinfo
    if stored.game.over and chosen is not None:
        return stored.presenter(stored.game.seat(chosen), as_it_was=True, zone=zone)
    return stored.presenter(seat, zone=zone)


def _scene(shown: Presenter, seq: int) -> Scene:
    position = shown.viewer.game.entry(seq).position
    assert position
    return shown.scene(shown.viewer.looking_back(position), playable=False, at=seq)


def _changed(
    shown: Presenter, previous: int, seq: int, panels: Sequence[Panel]
) -> dict[str, Panel]:
    """The panels that a step has changed, by id, and first the one on which the move was made."""
    told = shown.account(shown.viewer.game.entry(seq))
    before = shown.board.panels(_scene(shown, previous))
    place = told[0].about.panel
    # A pass changes nothing, and is still shown where it happened.
    found = changes(before, panels, {place}) or [each for each in panels if each.id == place]
    return {each.id: each for each in found}


def _caption(shown: Presenter, entry: Entry) -> tuple[str, int]:
    """The move and what matters most of its outcome, and how many sentences that leaves out."""
    move, *outcome = shown.account(entry)
    kept = abridged(outcome, ROOM - width(move.text))
    return joined((each.text for each in (move, *kept)), "sentences"), len(outcome) - len(kept)


def _stops(shown: Presenter, with_undone: bool) -> list[int]:
    """The numbers of the events at which the replay stops."""
    stops = []
    for entry in shown.viewer.game.entries:
        event, undone = entry.event, shown.viewer.is_undone(entry)
        if undone or event.type == "undone":
            wanted = with_undone
        else:
            played = event.type in ("started", "moved")
            wanted = played or bool(entry.position and _changes_the_table(event))
        if wanted:
            stops.append(event.seq)
    return stops


def _changes_the_table(event: Event) -> bool:
    return event.type in ("resigned", "handed_over", "joined", "finished", "abandoned")


def _resigned(game: Game, seq: int) -> set[int | None]:
    return {event.seat for event, _ in game.entries[:seq] if event.type == "resigned"}


def _step(stops: list[int], at: int | None, step: int | None, opening: int) -> int:
    """Find the stop that is meant: links name an event, and the slider counts stops."""
    if at is not None:
        return max(0, bisect_right(stops, at) - 1)
    return min(len(stops) - 1, opening if step is None else step)


def _chapters(shown: Presenter, stops: list[int]) -> list[tuple[str, list[Stop]]]:
    game = shown.viewer.game

    def listed(seq: int) -> Stop:
        entry = game.entry(seq)
        return Stop(seq, entry.event.seat, shown.tell(entry)[0], shown.viewer.is_undone(entry))

    def stage(stop: Stop) -> str:
        event, position = game.entry(stop.seq)
        assert position
        moved = event.type in ("moved", "undone")
        return game.rules.stage((position.parent if moved and position.parent else position).state)

    return [(name, list(run)) for name, run in groupby(map(listed, stops), stage)]
