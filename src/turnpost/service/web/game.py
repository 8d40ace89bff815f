"""A game's page: the board as its reader may see it, with a draft of moves laid on top."""

import logging

from flask import Blueprint, Response, render_template, request, url_for
from sqlalchemy import Connection

from turnpost.domain.perspective import Perspective
from turnpost.domain.playing import split_moves
from turnpost.service.boards.catalogue import board_for, scene_of
from turnpost.service.current import current_site
from turnpost.service.games.agenda import agenda_of
from turnpost.service.games.pulse import pulse_of
from turnpost.service.games.table import load_table
from turnpost.service.games.visits import note_visit
from turnpost.service.mail.bounces import bouncing_seats
from turnpost.service.pace import hushing, orders, rematch, talk
from turnpost.service.web import forms
from turnpost.service.web.choices import choices_of
from turnpost.service.web.drawing import draw
from turnpost.service.web.log import line_for, news_among, passages
from turnpost.service.web.readers import admit
from turnpost.service.web.visitor import player

blueprint = Blueprint("game", __name__, url_prefix="/games/<game_id>")

log = logging.getLogger(__name__)

LOGGED_EVENTS = 80
"""The page lists the latest. The replay has them all."""


@blueprint.get("")
def show(game_id: str) -> str:
    site, account = current_site(), player()
    with site.engine.begin() as db:
        # Read first: if somebody moves meanwhile, the page is fetched once more, not left behind.
        pulse = pulse_of(db, game_id, account.id)
        table = load_table(site, db, game_id)
        game, seat = table.game, table.seat_of(account.id)
        around = _around_the_table(db, game_id, account.id)
        idle = game.status == "running" and seat not in game.waiting_for
        elsewhere = agenda_of(db, account.id).yours if idle else []
        seen = note_visit(db, account.id, game, seat, site.now())
    viewer, texts = Perspective(game, seat), _drafted()
    begun_at = forms.optional_number("begun")
    try:
        drawing = draw(table, viewer, texts, begun_at, seen)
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
        news=passages(news_among(game, told, seen, seat), table.names),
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
