"""A game's page: the board as its reader may see it, with a draft of moves laid on top."""

import logging
from collections.abc import Sequence
from typing import NamedTuple

from flask import Blueprint, Response, render_template, request, url_for
from sqlalchemy import Connection

from turnpost.domain.game import Game
from turnpost.domain.perspective import Perspective
from turnpost.domain.playing import split_moves
from turnpost.domain.position import Position
from turnpost.service.boards.board import Decision, Offer, Panel, ScoreRow
from turnpost.service.boards.catalogue import board_for, scene_of
from turnpost.service.boards.story import narrate
from turnpost.service.current import current_site
from turnpost.service.games.agenda import agenda_of
from turnpost.service.games.pulse import pulse_of
from turnpost.service.games.table import Table, load_table
from turnpost.service.games.visits import note_visit
from turnpost.service.mail.bounces import bouncing_seats
from turnpost.service.pace import hushing, orders, rematch, talk
from turnpost.service.web import forms
from turnpost.service.web.choices import choices_of
from turnpost.service.web.draft import Draft, try_out
from turnpost.service.web.log import Line, line_for, passages, surviving
from turnpost.service.web.readers import admit
from turnpost.service.web.visitor import player

blueprint = Blueprint("game", __name__, url_prefix="/games/<game_id>")

log = logging.getLogger(__name__)

LOGGED_EVENTS = 80
"""The page lists the latest. The replay has them all."""


class Drawing(NamedTuple):
    """All of the page that the game's own rules and board have a part in."""

    draft: Draft
    stage: str
    panels: Sequence[Panel]
    score_sheet: Sequence[ScoreRow]
    notation: Sequence[tuple[str, str]]
    decision: Decision | None
    offers: Sequence[Offer]
    outcome: list[str]
    """What the draft does, in sentences."""
    latest: list[str]
    """What its last move does, without the forced moves that follow."""


@blueprint.get("")
def show(game_id: str) -> str:
    site, account = current_site(), player()
    with site.engine.begin() as db:
        # Read first: if somebody moves meanwhile, the page is fetched once more, not left behind.
        pulse = pulse_of(db, game_id, account.id)
        table = load_table(site, db, game_id)
        game, seat = table.game, table.seat_of(account.id)
        around = _around_the_table(db, game_id, account.id)
        elsewhere = [] if seat in game.waiting_for else agenda_of(db, account.id).yours
        seen = note_visit(db, account.id, game, seat, site.now())
    viewer, texts = Perspective(game, seat), _drafted()
    begun_at = forms.optional_number("begun")
    try:
        drawing = _draw(table, viewer, texts, begun_at, seen)
        told = [line_for(viewer, table.names, entry) for entry in game.entries[-LOGGED_EVENTS:]]
    except Exception:  # Whatever is wrong with a game, its players must be able to leave it.
        log.exception("Game %s cannot be drawn", game_id)
        drawing, told = None, []
    moves = "; ".join(drawing.draft.moves) if drawing else ""
    return render_template(
        "game/page.html",
        game=game,
        seat=seat,
        names=table.names,
        imported=table.imported,
        now=site.now(),
        pulse=pulse,
        drawing=drawing,
        draft=drawing and drawing.draft,
        kept={"draft": moves, "begun": game.seq} if moves else {},
        typed="; ".join(drawing.draft.unplayable if drawing else texts),
        log=passages(told, table.names),
        seen=seen,
        elsewhere=elsewhere,
        news=passages(_news(game, told, seen, seat), table.names),
        may=choices_of(table, seat, site.now()),
        **around,
    )


@blueprint.get("/pulse")
def pulse(game_id: str) -> Response:
    with current_site().engine.connect() as db:
        return Response(pulse_of(db, game_id, player().id), mimetype="text/plain")


@blueprint.get("/thumbnail.svg")
def thumbnail(game_id: str) -> Response:
    """The list of games asks for each by its `seq`, so a picture never changes."""
    table, seat = admit(game_id)
    viewer = Perspective(table.game, seat)
    try:
        position = table.game.position
        scene = position and scene_of(viewer, table.names, position, playable=False)
        svg = scene and board_for(table.game.ruleset_id).panels(scene)[0].svg
    except Exception:  # As above.
        log.exception("Game %s cannot be drawn", game_id)
        svg = None
    headers = {"Cache-Control": "private, max-age=86400"}
    return Response(svg or render_template("envelope.svg"), 200, headers, "image/svg+xml")


def address_of(game_id: str, *, keep_draft: bool = False) -> str:
    kept = {name: request.args.get(name) for name in ("draft", "begun")} if keep_draft else {}
    return url_for("game.show", game_id=game_id, **kept)  # type: ignore[arg-type]


def _drafted() -> list[str]:
    return [move for name in ("draft", "add") for move in split_moves(request.args.get(name, ""))]


def _around_the_table(db: Connection, game_id: str, account_id: str) -> dict[str, object]:
    return {
        "bouncing": bouncing_seats(db, game_id),
        "hush": hushing.hush_of(db, game_id, account_id),
        "orders": orders.orders_of(db, game_id, account_id),
        "messages": talk.messages(db, game_id),
        "notes": talk.notes_of(db, game_id, account_id),
        "rematch_id": rematch.rematch_of(db, game_id),
    }


def _draw(
    table: Table, viewer: Perspective, texts: list[str], begun_at: int | None, seen: int
) -> Drawing | None:
    game, names = table.game, table.names
    if game.position is None:
        return None
    assert viewer.seat is not None
    if game.over:
        draft = Draft(game.position, open=False)
    else:
        draft = try_out(game, viewer.seat, texts, begun_at)
    earlier = game.position if draft.steps else _position_seen(game, seen)
    board = board_for(game.ruleset_id)
    choosing = draft.open or bool(draft.stopped_at)
    scene = scene_of(viewer, names, draft.position, earlier=earlier, playable=choosing)
    offers = board.offers(scene) if scene.moves else ()
    told = [(step, narrate(viewer, names, step)) for step in draft.steps]
    unseen = [f"{o.move}: {o.effect}." for o in offers if o.move == draft.stopped_at]
    chosen = [sentences for step, sentences in told if step.channel != "auto"]
    asked = draft.open and scene.moves
    return Drawing(
        draft,
        game.rules.stage(draft.position.state),
        board.panels(scene),
        board.score_sheet(scene),
        board.notation,
        board.decision(scene) if asked else None,
        offers if asked else (),
        [sentence for _, sentences in told for sentence in sentences] + unseen,
        chosen[-1] if chosen and not draft.stopped_at else unseen,
    )


def _position_seen(game: Game, seen: int) -> Position | None:
    assert game.position
    then = game.entry(seen).position if seen else None
    then = surviving(game, then) if then else game.position.line()[0]
    return None if then is game.position else then


def _news(game: Game, told: list[Line], seen: int, seat: int) -> list[Line]:
    """Who joined is plain from the table, and players know what they did themselves."""
    began = game.position.line()[0].seq if game.position else 0
    unseen = (line for line in told if line.seq > seen and line.seq >= began)
    return [line for line in unseen if line.seat != seat or line.channel in ("order", "bot")]
