"""A game's page: the board as its reader may see it, with a draft of moves laid on top."""

import logging

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from turnpost.domain.game import Game
from turnpost.domain.playing import split_moves
from turnpost.domain.position import Position
from turnpost.service.accounts.addresses import unreached_seats
from turnpost.service.boards.headlines import headlines
from turnpost.service.boards.story import Presenter
from turnpost.service.club.lists import GamesPage, open_table
from turnpost.service.club.rating_lists import rating_news
from turnpost.service.context import run
from turnpost.service.current import current_site
from turnpost.service.errors import NotFound
from turnpost.service.games import chat, orders, seating
from turnpost.service.games.listing import agenda_of
from turnpost.service.games.open_seats import closes_at
from turnpost.service.games.transaction import Replaced, StoredGame, own_game
from turnpost.service.games.typed_addresses import typed_by
from turnpost.service.games.unread import count_unread, mark_read
from turnpost.service.games.visits import page_version, record_visit
from turnpost.service.games.watching import watched_game
from turnpost.service.notifications import muting
from turnpost.service.store.database import Connection
from turnpost.service.web import forms
from turnpost.service.web.drafting import Draft, draw
from turnpost.service.web.game_view import GameView, choices_of
from turnpost.service.web.log import log_lines, news_among, not_own_doing, passages_as_named
from turnpost.service.web.order_menus import Menus
from turnpost.service.web.playback import to_be_shown
from turnpost.service.web.typed_box import rest_as_typed
from turnpost.service.web.undoing import Undoing, undoing_of
from turnpost.service.web.visitor import caller, player
from turnpost.service.web.wording import preferences
from turnpost.service.workflows.reviews import may_ask

blueprint = Blueprint("game", __name__, url_prefix="/games/<game_id>")

log = logging.getLogger(__name__)

LOGGED_EVENTS = 80
"""The page lists the latest. The replay has them all."""

MOST_NEWS = 1000
"""Somebody who takes over a long game is sent to the replay for the events before these."""


@blueprint.get("", endpoint="show")
def visit(game_id: str) -> ResponseReturnValue:
    """Show a player their game, and another member its open seats or its replay."""
    try:
        return show(game_id)
    except Replaced:
        raise
    except NotFound:
        if closes_at(watched_game(caller(), game_id)[0].game):
            table = current_site().read(open_table, game_id, player().id)
            return render_template("club/tables.html", page=GamesPage([table], None), alone=True)
        return redirect(url_for("replay.show", game_id=game_id))


def show(game_id: str) -> str:
    site, account = current_site(), player()
    # Read first: if somebody moves meanwhile, the page is fetched once more, not left behind.
    try:
        version = site.read(page_version, game_id, account.id)
    except NotFound:
        own_game(caller(), game_id)  # This tells a replaced player why.
        raise
    stored, seat = own_game(caller(), game_id)
    game, begun_at = stored.game, forms.optional_number("begun")
    texts = _drafted(game, seat, begun_at)
    shown = stored.presenter(seat, zone=preferences().tzinfo)
    idle = game.status == "running" and seat not in game.waiting_for
    seen = run(caller(), record_visit, game, seat)
    # Marks on the board leave out the reader's own moves.
    moved = game.last_move_in_person(seat)
    marked = max(seen, moved.seq if moved else 0)
    try:
        drawing, menus = draw(shown, texts, begun_at, marked), Menus.of(shown)
        wanted = max(LOGGED_EVENTS, min(game.seq - seen, MOST_NEWS))
        told = log_lines(shown, game.entries[-wanted:])
    except Exception:  # Whatever is wrong with a game, its players must be able to leave it.
        log.exception("Game %s cannot be drawn", game_id)
        drawing, menus, told = None, Menus(), []
    unseen = news_among(game, told, seen, seat)
    # When a game has been cut short, its result is the news, and old moves would cover it.
    cut_short = game.over and game.entries[-1].event.data["reason"] != "played"
    unplayed = to_be_shown(shown, seen) if drawing and not cut_short else []
    moves = "; ".join(drawing.draft.moves) if drawing else ""
    return render_template(
        "game/page.html",
        game=GameView.of(stored, site.now()),
        seat=seat,
        names=stored.names,
        imported=stored.imported,
        now=site.now(),
        page_version=version,
        drawing=drawing,
        menus=menus,
        draft=drawing and drawing.draft,
        kept={"draft": moves, "begun": game.seq} if moves else {},
        typed=_left_in_the_box(drawing.draft) if drawing else "; ".join(texts),
        log=passages_as_named(shown, told[-LOGGED_EVENTS:]),
        elsewhere=site.read(agenda_of, account.id).yours if idle else [],
        news=passages_as_named(shown, unseen),
        counted_news=not_own_doing(unseen, seat),
        headlines=headlines(shown, game.entries[unseen[0].seq - 1 :]) if unseen else [],
        playback=(seen, unplayed[-1].step.seq) if unplayed else None,
        more_news=seen < game.seq - MOST_NEWS,
        handed_over=_why_the_bot_plays(shown, seat),
        undoing=site.read(undoing_of, shown, seat) if drawing else Undoing(),
        may_review=may_ask(game, seat),
        may=choices_of(game, seat, site.now()),
        **site.read(_beside_the_board, stored, account.id),
    )


@blueprint.get("/chat")
def read_chat(game_id: str) -> str:
    """Show the whole chat, a page at a time from its end."""
    (stored, _), site = own_game(caller(), game_id), current_site()
    messages, earlier = site.read(chat.page, game_id, forms.optional_number("before"))
    if messages:
        run(caller(), mark_read, game_id, messages[-1].id)
    game = GameView.of(stored, site.now())
    return render_template("game/chat.html", game=game, messages=messages, earlier=earlier)


@blueprint.get("/pulse")
def version(game_id: str) -> Response:
    try:
        text = current_site().read(page_version, game_id, player().id)
    except NotFound:  # A watcher is not to know when the players chat.
        text = str(watched_game(caller(), game_id)[0].game.seq)
    return Response(text, mimetype="text/plain")


@blueprint.get("/thumbnail.svg")
def thumbnail(game_id: str) -> Response:
    """Draw the first panel. The list of games asks by `seq`, so a picture never changes."""
    stored, seat = own_game(caller(), game_id)
    shown, position = stored.presenter(seat), stored.game.position
    try:
        svg = position and shown.board.panels(shown.scene(position, playable=False))[0].svg
    except Exception:  # As above.
        log.exception("Game %s cannot be drawn", game_id)
        svg = None
    headers = {"Cache-Control": "private, max-age=86400"}
    return Response(svg or render_template("envelope.svg"), 200, headers, "image/svg+xml")


def address_of(game_id: str, *, keep_draft: bool = False) -> str:
    kept = {name: request.args.get(name) for name in ("draft", "begun")} if keep_draft else {}
    return url_for("game.show", game_id=game_id, **kept)  # type: ignore[arg-type]


def sent_since(game: Game, seat: int, seq: int) -> list[Position]:
    """The moves that `seat` has sent from a page since an event, and that still stand."""
    line = game.position.line() if game.position else ()
    return [s for s in line if s.seq > seq and (s.seat, s.channel) == (seat, "web")]


def _drafted(game: Game, seat: int, begun_at: int | None) -> list[str]:
    """The address's draft, unless it is one that the browser's history kept after it was played."""
    draft, added = (split_moves(request.args.get(name, "")) for name in ("draft", "add"))
    sent = sent_since(game, seat, begun_at) if begun_at is not None and not added else []
    played = sent and all(step.move == text for step, text in zip(sent, draft, strict=False))
    return [] if played else [*draft, *added]


def _left_in_the_box(draft: Draft) -> str:
    """Words that were refused stay as they were typed, less those that the draft has taken."""
    if not draft.unplayable:
        return ""
    earlier, typed = (request.args.get(name, "") for name in ("draft", "add"))
    if typed and list(draft.moves) == split_moves(earlier):
        return typed
    return rest_as_typed(typed, draft.unplayable)


def _why_the_bot_plays(shown: Presenter, seat: int) -> str | None:
    game = shown.viewer.game
    events = (event for event, _ in reversed(game.entries) if event.type == "handed_over")
    own = (event for event in events if event.data["seat"] == seat)
    return next(map(shown.explain, own), None) if game.holders[seat] == "bot" else None


def _beside_the_board(db: Connection, stored: StoredGame, account_id: str) -> dict[str, object]:
    game_id = stored.game.id
    messages, earlier = chat.page(db, game_id)
    return {
        "typed_addresses": typed_by(db, stored, stored.require_seat(account_id)),
        "bouncing": unreached_seats(db, stored.seats),
        "muting": muting.mute_state(db, game_id, account_id),
        "orders": orders.orders_to_show(db, stored.game, account_id),
        "messages": messages,
        "unread": count_unread(db, account_id, [game_id]).get(game_id, 0),
        "earlier_messages": earlier,
        "notes": chat.notes_of(db, game_id, account_id),
        "rating_news": rating_news(db, stored, stored.require_seat(account_id)),
        "rematch_id": seating.rematch_of(db, game_id),
    }
