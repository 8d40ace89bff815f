"""Opening a game: from the beginning, or from a move of one that has ended."""

from flask import Blueprint, redirect, render_template, request
from werkzeug import Response

from turnpost.domain.clocks import Clock
from turnpost.domain.creation import Edition, continuation
from turnpost.domain.errors import Invalid
from turnpost.domain.options import Choice, Option, Switch
from turnpost.domain.ruleset import AnyRuleset
from turnpost.domain.rulesets import NEWEST, newest
from turnpost.service.accounts.acquaintances import acquaintances
from turnpost.service.current import current_site
from turnpost.service.games import lobby
from turnpost.service.web import forms, game, guests
from turnpost.service.web.errors import show_refusals_on
from turnpost.service.web.readers import admit
from turnpost.service.web.visitor import player

blueprint = Blueprint("new_game", __name__)

TURN_HOURS = (12, 24, 48, 72, 168)


def _refused_form() -> str:
    return ask_to_play_on(**request.view_args) if request.view_args else ask()


show_refusals_on(blueprint, _refused_form)


@blueprint.get("/new")
def ask() -> str:
    rules = _chosen_rules()
    empty = [guests.NOBODY] * (rules.players[-1] - rules.players[0])
    seated = [guests.ME, *[guests.BY_ADDRESS] * (rules.players[0] - 1), *empty]
    return _form("new_game.html", rules=rules, seated=seated)


@blueprint.post("/new")
def create() -> Response:
    player()
    rules = _chosen_rules()
    options = {option.name: _read_option(option) for option in rules.options}
    return _open(lobby.new_edition(rules.id, options), rules.players[-1])


@blueprint.get("/games/<game_id>/play-on")
def ask_to_play_on(game_id: str) -> str:
    origin, at = admit(game_id).table, forms.number("at")
    rules = continuation(origin.game, at).rules
    position = origin.game.entry(at).position
    assert position
    seated = [
        guests.ME if seat.account_id == player().id else seat.account_id or lobby.BOT
        for seat in origin.seats
    ]
    stage = rules.stage(position.state)
    return _form("play_on.html", rules=rules, seated=seated, origin=origin, at=at, stage=stage)


@blueprint.post("/games/<game_id>/play-on")
def play_on(game_id: str) -> Response:
    origin = admit(game_id).table.game
    return _open(continuation(origin, forms.number("at")), len(origin.holders))


def _chosen_rules() -> AnyRuleset:
    return newest(forms.text("ruleset") or next(iter(NEWEST)))


def _form(template: str, **context: object) -> str:
    with current_site().engine.connect() as db:
        known = acquaintances(db, player().id)
    return render_template(template, known=known, turn_hours=TURN_HOURS, **context)


def _read_option(option: Option) -> object:
    field = f"option-{option.name}"
    if isinstance(option, Switch):
        return forms.yes(field)
    if isinstance(option, Choice):
        return forms.text(field) or None
    if forms.text(field) != "chosen":
        return forms.text(field) == "random"
    chosen = request.form.getlist(f"{field}-chosen")
    if len(chosen) != option.size:
        raise Invalid(f"{option.label}: tick exactly {option.size}, not {len(chosen)}.")
    return chosen


def _open(edition: Edition, seat_count: int) -> Response:
    site, account = current_site(), player()
    with site.engine.connect() as db:
        invite, own_seat = guests.read_guests(db, account.id, seat_count)
    hours = forms.optional_number("hours")
    plan = lobby.Plan(
        edition,
        invite,
        Clock(hours * 3600, forms.yes("bot_plays")) if hours else None,
        shuffle_seats=forms.yes("shuffle_seats"),
        creator_seat=own_seat,
        nonce=forms.text("nonce") or None,
    )
    table = lobby.open_game(site, account.id, "web", plan)
    return redirect(game.address_of(table.game.id), 303)
