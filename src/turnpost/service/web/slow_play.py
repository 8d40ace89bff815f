"""The forms of a game's page that keep a long game moving, and its players talking."""

from flask import Blueprint, redirect
from werkzeug import Response

from turnpost.domain.events import Actor
from turnpost.service.current import current_site
from turnpost.service.games.sitting import Sitting
from turnpost.service.pace import hushing, nudging, orders, rematch, stepping_in, talk
from turnpost.service.pace.times import read_span
from turnpost.service.web import forms, game
from turnpost.service.web.actions import at_table, game_page
from turnpost.service.web.errors import show_refusals_on
from turnpost.service.web.visitor import player

blueprint = Blueprint("slow_play", __name__, url_prefix="/games/<game_id>")

show_refusals_on(blueprint, game_page)


@blueprint.post("/nudge")
def nudge(game_id: str) -> Response:
    return at_table(game_id, lambda sitting, _: nudging.nudge(sitting, player().id))


@blueprint.post("/more-time")
def give_time(game_id: str) -> Response:
    def decide(sitting: Sitting, by: Actor) -> str:
        span = read_span(forms.text("span"))
        return stepping_in.give_time(sitting, by, forms.number("seat"), span)

    return at_table(game_id, decide)


@blueprint.post("/bot-turn")
def call_bot(game_id: str) -> Response:
    return at_table(game_id, lambda s, by: stepping_in.play_for(s, by, forms.number("seat")))


@blueprint.post("/snooze")
def snooze(game_id: str) -> Response:
    return at_table(
        game_id, lambda s, _: hushing.snooze(s, player().id, read_span(forms.text("span")))
    )


@blueprint.post("/mute")
def mute(game_id: str) -> Response:
    return at_table(game_id, lambda s, _: hushing.mute(s, player().id, forms.yes("muted")))


@blueprint.post("/orders")
def queue_order(game_id: str) -> Response:
    def decide(sitting: Sitting, _: Actor) -> str:
        lines = filter(str.strip, forms.text("order").splitlines())
        alternatives = orders.read_alternatives(" or ".join(lines))
        return orders.queue_order(sitting, player().id, alternatives, repeat=forms.yes("repeat"))

    return at_table(game_id, decide)


@blueprint.post("/orders/cancel")
def cancel_order(game_id: str) -> Response:
    return at_table(game_id, lambda s, _: orders.cancel_orders(s, player().id, forms.number("id")))


@blueprint.post("/say")
def say(game_id: str) -> Response:
    def decide(sitting: Sitting, _: Actor) -> None:
        talk.say(sitting, player().id, forms.text("message"))

    return at_table(game_id, decide)


@blueprint.post("/notes")
def write_notes(game_id: str) -> Response:
    def decide(sitting: Sitting, _: Actor) -> str:
        talk.write_notes(sitting, player().id, forms.text("notes"))
        return "Your notes are saved."

    return at_table(game_id, decide)


@blueprint.post("/rematch")
def play_again(game_id: str) -> Response:
    table = rematch.rematch(current_site(), game_id, player().id, "web")
    return redirect(game.address_of(table.game.id), 303)
