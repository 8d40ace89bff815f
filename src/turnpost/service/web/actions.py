"""The forms of a game's page. Each runs a use case, and leads back to the game."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from flask import Blueprint, flash, redirect, request, url_for
from werkzeug import Response

from turnpost.domain import commands
from turnpost.domain.errors import Conflict, Invalid
from turnpost.domain.levels import bot_level
from turnpost.domain.messages import msg
from turnpost.domain.playing import split_moves
from turnpost.service.boards.labelling import label_of_step
from turnpost.service.context import run
from turnpost.service.errors import TooMany
from turnpost.service.games import chat, interventions, orders, seating, unread
from turnpost.service.games.idempotency import do_once
from turnpost.service.games.move_sets import play_together, take_back
from turnpost.service.games.open_seats import NoOpenSeat, take_seat
from turnpost.service.games.transaction import GameTransaction, act, apply
from turnpost.service.language import gettext, joined, translate
from turnpost.service.notifications import chat_mail, muting, reminders
from turnpost.service.reading.reader import Reading
from turnpost.service.reading.rehearsal import Writer
from turnpost.service.reading.transcribing import in_notation
from turnpost.service.times import read_span
from turnpost.service.web import asking, forms, game
from turnpost.service.web.drafting import read_typed
from turnpost.service.web.errors import show_refusals_on
from turnpost.service.web.order_menus import Menus
from turnpost.service.web.submissions import submission
from turnpost.service.web.typed_box import misplaced_command, rest_as_typed
from turnpost.service.web.visitor import caller, player

blueprint = Blueprint("actions", __name__, url_prefix="/games/<game_id>")

T = TypeVar("T")

MAX_TYPED = 1000
"""A draft travels in the page's address, and servers refuse one of over 4,000 bytes."""


def game_page() -> str:
    assert request.view_args
    game_id = request.view_args["game_id"]
    if "replacement" in request.form:
        with suppress(Conflict, Invalid):  # The seat may have been filled meanwhile.
            return asking.hand_over(game_id)
    return game.show(game_id)


show_refusals_on(blueprint, game_page)


@blueprint.post("/try")
def try_out(game_id: str) -> Response:
    """Add typed moves to the draft. It is a POST, since it shares its form with playing them."""
    player()
    return _to_draft(game_id, forms.text("draft"), typed_moves(), forms.optional_number("seq"))


@blueprint.post("/moves")
def move(game_id: str) -> Response:
    player()
    seq, draft, typed = forms.number("seq"), forms.text("draft"), typed_moves()
    texts = split_moves(f"{draft};{typed}")

    try:
        reading, played = act(caller(), game_id, _play_once, seq, texts).result
    except Conflict as conflict:
        if not misplaced_command(typed):  # Whose turn it is has no bearing on a command.
            flash(gettext("Nothing was played. {why}", why=conflict), "problem")
        return _to_draft(game_id, draft, typed, seq)
    if reading is None:
        flash(gettext("Already played: {moves}", moves=joined(played, "semicolons")))
        return redirect(game.address_of(game_id), 303)
    if played:
        flash(gettext("Played: {moves}", moves=joined(played, "semicolons")))
    if reading.whole:
        if order := forms.text("then"):
            flash(translate(act(caller(), game_id, _repeat_from_now, order, seq).result))
        return redirect(game.address_of(game_id), 303)
    rest = reading.draft[len(reading.sure) :] or texts
    if reading.proposed and not reading.failure:
        flash(gettext("That is probably what you meant. Check it, and then confirm it."))
        return _to_draft(game_id, "; ".join(rest), "", None)
    refused = [reading.failure.text, *reading.failure.later] if reading.failure else rest
    flash(gettext("“{move}” was not played.", move=refused[0][:80]), "problem")
    if reading.sure:
        draft, typed = "; ".join(rest[: -len(refused)]), rest_as_typed(typed, refused)
    return _to_draft(game_id, draft, typed, None)


@blueprint.post("/undo")
def undo(game_id: str) -> Response:
    seq, to = forms.number("seq"), forms.optional_number("to")
    done = act(caller(), game_id, take_back, seq, to).result
    told = gettext("Taken back.") if done else gettext("The others have been asked to agree.")
    return _back(game_id, told, keep_draft=False)


@blueprint.post("/undo/answer")
def answer_undo(game_id: str) -> Response:
    accept = forms.yes("accept")
    act(caller(), game_id, apply, commands.answer_undo, forms.number("request"), accept=accept)
    told = gettext("You agreed to the undo.") if accept else gettext("The undo request is closed.")
    return _back(game_id, told)


@blueprint.post("/join")
def join(game_id: str) -> Response:
    try:
        run(caller(), take_seat, game_id, forms.text("nonce") or None)
    except (NoOpenSeat, TooMany) as refusal:  # Without a seat, they may not see the game's page.
        flash(translate(refusal), "problem")
        return redirect(url_for("club.tables"), 303)
    return _back(game_id)


@blueprint.post("/decline")
def decline(game_id: str) -> Response:
    left = act(caller(), game_id, apply, commands.decline).stored
    if left.find_seat(player().id) is None:
        flash(gettext("You have left the table, and your seat is open again."))
        return redirect(url_for("club.tables"), 303)
    return _back(game_id)


@blueprint.post("/replace")
def hand_over(game_id: str) -> Response:
    bot = f"bot:{forms.text('level') or 'standard'}"
    to = bot if forms.yes("bot") else forms.text("replacement")
    _act_once(game_id, lambda tx: seating.hand_over(tx, forms.number("seat"), to))
    if bot_level(to):
        return _back(game_id, gettext("The bot has taken the seat."))
    return _back(game_id, gettext("The invitation is on its way."))


@blueprint.post("/cancel")
def cancel(game_id: str) -> Response:
    act(caller(), game_id, apply, commands.cancel)
    return _back(game_id)


@blueprint.post("/resign")
def resign(game_id: str) -> Response:
    act(caller(), game_id, apply, commands.resign)
    return _back(game_id, keep_draft=False)


@blueprint.post("/abandon")
def abandon(game_id: str) -> Response:
    act(caller(), game_id, apply, commands.abandon, accept=forms.yes("accept"))
    return _back(game_id)


@blueprint.post("/nudge")
def nudge(game_id: str) -> Response:
    return _back(game_id, act(caller(), game_id, reminders.nudge).result)


@blueprint.post("/more-time")
def extend(game_id: str) -> Response:
    seat, span = forms.number("seat"), read_span(forms.text("span"))
    return _back(game_id, _act_once(game_id, lambda tx: interventions.extend(tx, seat, span)))


@blueprint.post("/bot-turn")
def call_bot(game_id: str) -> Response:
    seat = forms.number("seat")
    return _back(game_id, act(caller(), game_id, interventions.call_bot, seat).result)


@blueprint.post("/snooze")
def snooze(game_id: str) -> Response:
    span = read_span(forms.text("span"))
    return _back(game_id, act(caller(), game_id, muting.snooze, span).result)


@blueprint.post("/mute")
def mute(game_id: str) -> Response:
    return _back(game_id, act(caller(), game_id, muting.mute, forms.yes("muted")).result)


@blueprint.post("/orders")
def queue_order(game_id: str) -> Response:
    lines = filter(str.strip, forms.text("order").splitlines())
    text, repeat = " or ".join(lines), forms.yes("repeat")
    drafting = bool(request.args.get("draft"))
    return _back(game_id, act(caller(), game_id, _queue_order, text, repeat, drafting).result)


@blueprint.post("/orders/cancel")
def cancel_order(game_id: str) -> Response:
    return _back(game_id, act(caller(), game_id, _cancel_order, forms.number("id")).result)


@blueprint.post("/say")
def say(game_id: str) -> Response:
    _act_once(game_id, lambda tx: chat_mail.say(tx, forms.text("message")).id)
    return _back(game_id)


@blueprint.post("/chat/read")
def mark_chat_read(game_id: str) -> Response:
    """The page's script sends this when the chat is in view."""
    act(caller(), game_id, lambda tx: unread.mark_read(tx, game_id, forms.number("upto")))
    return Response(status=204)


@blueprint.post("/notes")
def write_notes(game_id: str) -> Response:
    text, shown = forms.text("notes"), forms.text("notes_version")
    if act(caller(), game_id, chat.write_notes, text, shown).result:
        return _back(
            game_id, gettext("Your notes are saved, with what was added elsewhere meanwhile.")
        )
    return _back(game_id, gettext("Your notes are saved."))


@blueprint.post("/rematch")
def rematch(game_id: str) -> Response:
    return _back(act(caller(), game_id, seating.rematch).result.game.id, keep_draft=False)


def _back(game_id: str, message: str = "", *, keep_draft: bool = True) -> Response:
    if message:
        flash(translate(message))
    return redirect(game.address_of(game_id, keep_draft=keep_draft), 303)


def _act_once(game_id: str, use_case: Callable[[GameTransaction], T]) -> T:
    """Run a use case that, unlike a move or an answer, could well be done twice in a row."""
    return act(caller(), game_id, do_once, submission(), use_case).result.result


def _play_once(tx: GameTransaction, seq: int, texts: list[str]) -> tuple[Reading | None, list[str]]:
    """Play the moves that are sure, unless a double click or a second tab has sent them already.

    Return the reading, or `None` if they were sent already, and in words the moves played.
    """
    if not texts:
        raise Invalid(msg("Type a move first."))
    shown, before = tx.stored.presenter(tx.seat), tx.game.seq
    sent = game.sent_since(tx.game, tx.seat, seq)[: len(texts)]
    if [step.move for step in sent] == texts:
        return None, [label_of_step(shown, step).words for step in sent]
    writer = Writer.of(shown)
    writer.require_move(tx.by, seq)
    reading = read_typed(writer, texts, past_reveals=True)
    if reading.sure:
        play_together(tx, seq, reading.sure)
    steps = (step for event, step in tx.game.entries[before:] if event.channel == "web")
    return reading, [label_of_step(shown, step).words for step in steps if step]


def _repeat_from_now(tx: GameTransaction, text: str, seq: int) -> str:
    """Leave an order for the rest of the stage of event `seq`, unless that stage has ended."""
    then, rules = tx.game.entry(seq).position, tx.game.rules
    assert then
    stage = rules.stage(then.state)
    if tx.game.over or rules.stage(tx.game.current().state) != stage:
        return gettext("“{stage}” has ended, so no standing order was needed.", stage=stage)
    return _queue_order(tx, text, repeat=True, drafting=False)


def _queue_order(tx: GameTransaction, text: str, repeat: bool, drafting: bool) -> str:
    shown, before = tx.stored.presenter(tx.seat), tx.game.seq
    grammar, menus = Writer.of(shown).grammar, Menus.of(shown)
    alternatives = [in_notation(grammar, moves) for moves in orders.read_alternatives(text)]
    report = orders.queue_order(tx, alternatives, repeat)
    if drafting and tx.game.seq != before:
        raise Conflict(
            msg(
                "That order would be played now, in place of your draft, so it was not left. "
                "Confirm or clear the draft first."
            )
        )
    return menus.in_words(report)


def _cancel_order(tx: GameTransaction, order_id: int) -> str:
    return Menus.of(tx.stored.presenter(tx.seat)).in_words(orders.cancel_orders(tx, order_id))


def typed_moves() -> str:
    typed = forms.text("typed")
    if len((forms.text("draft") + typed).encode()) > MAX_TYPED:
        # Translators: the limit is in bytes, of which a Japanese or Chinese character has three.
        problem = msg("Moves that are sent together have at most {most} characters.")
        raise Invalid(problem.filled(most=f"{MAX_TYPED:,}"))
    return typed


def _to_draft(game_id: str, draft: str, add: str, begun: int | None) -> Response:
    address = url_for(
        "game.show", game_id=game_id, draft=draft or None, add=add or None, begun=begun
    )
    return redirect(address, 303)
