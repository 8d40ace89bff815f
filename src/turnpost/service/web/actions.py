"""The forms of a game's page: moving, undoing, and taking or leaving a seat."""

from collections.abc import Callable

from flask import Blueprint, flash, redirect, request, url_for
from werkzeug import Response

from turnpost.domain import commands
from turnpost.domain.errors import Conflict, Invalid
from turnpost.domain.events import Actor
from turnpost.domain.playing import Played, play, split_moves
from turnpost.service.current import current_site
from turnpost.service.games import lobby
from turnpost.service.games.acting import act
from turnpost.service.games.sitting import Sitting
from turnpost.service.web import forms, game
from turnpost.service.web.errors import show_refusals_on
from turnpost.service.web.visitor import player

blueprint = Blueprint("actions", __name__, url_prefix="/games/<game_id>")

MAX_TYPED = 1000
"""A draft travels in the page's address, and servers refuse one of over 4,000 bytes."""


def game_page() -> str:
    assert request.view_args
    return game.show(request.view_args["game_id"])


show_refusals_on(blueprint, game_page)


def at_table(
    game_id: str, decide: Callable[[Sitting, Actor], str | None], *, keep_draft: bool = True
) -> Response:
    """Act as the reader's seat, then show the game with whatever `decide` has to say."""
    account = player()
    said = act(current_site(), game_id, lambda s: decide(s, s.actor(account.id, "web")))
    if said:
        flash(said)
    return redirect(game.address_of(game_id, keep_draft=keep_draft), 303)


@blueprint.post("/try")
def try_out(game_id: str) -> Response:
    """The box for typed moves is one form with two buttons, and so this too is a POST."""
    player()
    return _to_draft(game_id, forms.text("draft"), _typed(), forms.optional_number("seq"))


@blueprint.post("/moves")
def move(game_id: str) -> Response:
    account = player()
    seq, texts = forms.number("seq"), split_moves(f"{forms.text('draft')};{_typed()}")

    def decide(sitting: Sitting) -> Played | None:
        by = sitting.actor(account.id, "web")
        if not texts:
            raise Invalid("Type a move first.")
        if _sent_since(sitting, by, seq)[: len(texts)] == texts:
            return None
        return play(sitting.game, by, seq, texts)

    try:
        played = act(current_site(), game_id, decide)
    except Conflict as conflict:
        flash(f"Nothing was played. {conflict}", "problem")
        return _to_draft(game_id, "; ".join(texts), "", seq)
    if played is None:
        flash(f"Already played: {'; '.join(texts)}")
        return redirect(game.address_of(game_id), 303)
    if played.moves:
        flash(f"Played: {'; '.join(played.moves)}")
    if not played.error:
        return redirect(game.address_of(game_id), 303)
    flash(f"“{texts[played.failed_index or 0]:.80}” was not played.", "problem")
    return _to_draft(game_id, "; ".join(texts[len(played.moves) :]), "", None)


@blueprint.post("/undo")
def undo(game_id: str) -> Response:
    def decide(sitting: Sitting, by: Actor) -> str:
        done = commands.undo(sitting.game, by, forms.number("seq"), forms.optional_number("to"))
        return "Taken back." if done else "The others have been asked to agree."

    return at_table(game_id, decide, keep_draft=False)


@blueprint.post("/undo/answer")
def answer_undo(game_id: str) -> Response:
    def decide(sitting: Sitting, by: Actor) -> str:
        accept = forms.yes("accept")
        commands.answer_undo(sitting.game, by, forms.number("request"), accept=accept)
        return "You agreed to the undo." if accept else "The undo request is closed."

    return at_table(game_id, decide)


@blueprint.post("/join")
def join(game_id: str) -> Response:
    nonce = forms.text("nonce") or None
    return at_table(game_id, lambda sitting, _: lobby.join(sitting, player().id, "web", nonce))


@blueprint.post("/decline")
def decline(game_id: str) -> Response:
    return at_table(game_id, lambda sitting, by: commands.decline(sitting.game, by))


@blueprint.post("/replace")
def replace(game_id: str) -> Response:
    def decide(sitting: Sitting, by: Actor) -> str:
        to = lobby.BOT if forms.yes("bot") else forms.text("replacement")
        lobby.hand_over(sitting, by, sitting.game.seat(forms.number("seat")), to)
        return "The bot has taken the seat." if to == lobby.BOT else "The invitation is on its way."

    return at_table(game_id, decide)


@blueprint.post("/cancel")
def cancel(game_id: str) -> Response:
    return at_table(game_id, lambda sitting, by: commands.cancel(sitting.game, by))


@blueprint.post("/resign")
def resign(game_id: str) -> Response:
    return at_table(game_id, lambda s, by: commands.resign(s.game, by), keep_draft=False)


@blueprint.post("/abandon")
def abandon(game_id: str) -> Response:
    return at_table(game_id, lambda s, by: commands.abandon(s.game, by, accept=forms.yes("accept")))


def _sent_since(sitting: Sitting, by: Actor, seq: int) -> list[str | None]:
    """A double click, or a second tab, sends moves that stand already."""
    line = sitting.game.position.line() if sitting.game.position else ()
    return [s.move for s in line if s.seq > seq and (s.seat, s.channel) == (by.seat, "web")]


def _typed() -> str:
    typed = forms.text("typed")
    if len((forms.text("draft") + typed).encode()) > MAX_TYPED:
        raise Invalid(f"Moves that are sent together have at most {MAX_TYPED:,} characters.")
    return typed


def _to_draft(game_id: str, draft: str, add: str, begun: int | None) -> Response:
    address = url_for(
        "game.show", game_id=game_id, draft=draft or None, add=add or None, begun=begun
    )
    return redirect(address, 303)
