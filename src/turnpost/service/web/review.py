"""Asking for a review, waiting for it, and its moments. The review itself is part of the replay."""

from dataclasses import replace

from flask import Blueprint, redirect, render_template, url_for
from werkzeug import Response

from turnpost.domain.messages import msg
from turnpost.domain.playing import split_moves
from turnpost.domain.search.findings import Review
from turnpost.service.boards.board import Panel, Selective
from turnpost.service.boards.changes import changes
from turnpost.service.boards.lessons import BETTER, ESTIMATES, PLAYED, Lesson, Line, rewound
from turnpost.service.current import current_site
from turnpost.service.errors import NotFound
from turnpost.service.games.second_tries import moment_at, try_again
from turnpost.service.games.transaction import StoredGame, act, own_game
from turnpost.service.web.actions import typed_moves
from turnpost.service.web.drafting import draw
from turnpost.service.web.game_view import GameView
from turnpost.service.web.visitor import caller, visible_game
from turnpost.service.workflows import reviews

blueprint = Blueprint("review", __name__)


@blueprint.post("/games/<game_id>/review")
def ask(game_id: str) -> Response:
    act(caller(), game_id, reviews.ask_for_review)
    return redirect(url_for(".progress", game_id=game_id), 303)


@blueprint.get("/games/<game_id>/review")
def progress(game_id: str) -> str | Response:
    (stored, seat), site = own_game(caller(), game_id), current_site()
    reviews.require_reviewable(stored.game)
    state = site.read(reviews.review_state, site, stored.game)
    if state.status == "ready":
        return redirect(url_for("replay.show", game_id=game_id, _anchor="review"), 303)
    return render_template(
        "review/waiting.html",
        game=GameView.of(stored, site.now()),
        state=state,
        may_ask=reviews.may_ask(stored.game, seat),
    )


@blueprint.get("/games/<game_id>/review/<int:seq>")
@blueprint.get("/shared/<key>/review/<int:seq>")
def moment(seq: int, **where: str) -> str:
    stored, seat, review = _reviewed(**where)
    lesson = Lesson(stored.presenter(seat), moment_at(review, seq))
    later = review.moments[review.moments.index(lesson.moment) + 1 :]
    lines = (("played", PLAYED, lesson.played), ("better", BETTER, lesson.better))
    return render_template(
        "review/moment.html",
        game=GameView.of(stored, current_site().now()),
        where=where,
        lesson=lesson,
        own=_is_own(lesson, seat),
        names=lesson.shown.tenures.names_at(seq),
        following=next((each.seq for each in later if each.seat == lesson.moment.seat), None),
        lines=[(name, title, line.labels, _marked(lesson, line)) for name, title, line in lines],
        estimates=ESTIMATES,
    )


@blueprint.get("/games/<game_id>/review/<int:seq>/try")
@blueprint.get("/shared/<key>/review/<int:seq>/try")
def second_try(seq: int, **where: str) -> str:
    """Show the board as it was before a moment, and judge a move that is tried on it."""
    stored, seat, review = _reviewed(**where)
    lesson, typed = Lesson(stored.presenter(seat), moment_at(review, seq)), typed_moves()
    then, board = rewound(lesson.shown, lesson.moment), lesson.shown.board
    drawing = draw(then, split_moves(typed), None, then.viewer.game.seq)
    assert drawing
    tried = drawing.draft.moves
    key_panels = board.key_panels(lesson.before) if isinstance(board, Selective) else ()
    return render_template(
        "review/try.html",
        game=GameView.of(stored, current_site().now()),
        where=where,
        names=then.names,
        lesson=lesson,
        own=_is_own(lesson, seat),
        drawing=drawing,
        key_panels=[panel.id for panel in key_panels],
        typed="" if tried else typed,
        verdict=try_again(stored.game, lesson.moment, tried[0]) if tried else None,
    )


def _is_own(lesson: Lesson, seat: int | None) -> bool:
    moment = lesson.moment
    return seat == moment.seat and lesson.shown.tenures.is_present(moment.seat, moment.seq)


def _marked(lesson: Lesson, line: Line) -> list[Panel]:
    """A line's panels, with its changes marked for rings in place of the board's own signs."""
    board, wanted = lesson.shown.board, [panel.id for panel in lesson.panels(line)]
    before, after = (
        [panel for panel in board.panels(scene) if panel.id in wanted]
        for scene in (replace(lesson.before, moves=()), replace(line.scene, earlier=None))
    )
    drawn = {panel.id: panel for panel in (*after, *changes(before, after))}
    return [drawn[each] for each in wanted]


def _reviewed(**where: str) -> tuple[StoredGame, int | None, Review]:
    stored, seat = visible_game(**where)
    review = current_site().read(reviews.read_review, stored.game)
    if review is None:
        raise NotFound(msg("This game has no review yet."))
    return stored, seat, review
