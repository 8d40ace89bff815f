"""The host's pages: accounts, invitations, games and bounces."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any, get_args

from flask import Blueprint, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response
from werkzeug.exceptions import RequestEntityTooLarge

from turnpost.domain.errors import Invalid
from turnpost.domain.game import Status
from turnpost.service.accounts.addresses import bounces_of, clear_bounce
from turnpost.service.accounts.membership import MAX_WORDS_LENGTH, standing_of
from turnpost.service.accounts.people import addresses_of, require_account
from turnpost.service.club import address_lists, oversight, stepping_in, welcoming
from turnpost.service.context import Caller, run
from turnpost.service.current import current_site
from turnpost.service.errors import status_of
from turnpost.service.games import interventions
from turnpost.service.games.transaction import GameTransaction
from turnpost.service.language import LANGUAGES, gettext, translate
from turnpost.service.store import summaries
from turnpost.service.times import read_span
from turnpost.service.web import forms
from turnpost.service.web.errors import show_refusals_on
from turnpost.service.web.visitor import player, standing
from turnpost.service.workflows import suspension

blueprint = Blueprint("host", __name__, url_prefix="/host")

_SILENCES = (1, 3, 7, 14, 30, 90)
"""The days after which the host may choose to call a game stalled."""
_LARGEST_FORM = 4 * address_lists.MAX_BYTES
"""More than a list may be, so that one which is too long is given back with the reason."""


@blueprint.url_value_preprocessor
def make_room_for_a_list(endpoint: str | None, _: object) -> None:
    """This is the one hook that comes before the form is read for its CSRF token."""
    if endpoint == "host.invite":
        request.max_content_length = request.max_form_memory_size = _LARGEST_FORM


@blueprint.before_request
def require_host() -> None:
    player()
    standing().require_host()


def _page_of_the_form() -> str:
    about = request.view_args or {}
    page: Callable[..., str] = game if "game_id" in about else person if about else invitations
    return page(**about)


show_refusals_on(blueprint, _page_of_the_form)


@blueprint.errorhandler(RequestEntityTooLarge)
def refuse_large_file(_: RequestEntityTooLarge) -> Response:
    flash(translate(address_lists.TOO_LONG), "problem")
    return redirect(url_for(".invitations"), 303)


@blueprint.get("")
def people() -> ResponseReturnValue:
    return _search("host/people.html", oversight.find_people, get_args(oversight.Group))


@blueprint.get("/members/<account_id>")
def person(account_id: str) -> str:
    read = current_site().read
    account = read(require_account, account_id)
    return render_template(
        "host/person.html",
        person=read(oversight.person_with, account.id),
        addresses=read(addresses_of, account.id),
        bounces={bounce.address: bounce for bounce in read(bounces_of, account.id)},
        suspension=read(standing_of, account.id).suspension,
        open_games=read(summaries.count_open, account.id),
        longest=MAX_WORDS_LENGTH,
    )


@blueprint.post("/members/<account_id>/suspend")
def suspend(account_id: str) -> Response:
    flash(translate(run(_host(), suspension.suspend, account_id, forms.text("reason"))))
    return redirect(url_for(".person", account_id=account_id), 303)


@blueprint.post("/members/<account_id>/restore")
def restore(account_id: str) -> Response:
    flash(translate(run(_host(), suspension.restore, account_id)))
    return redirect(url_for(".person", account_id=account_id), 303)


@blueprint.get("/invitations")
def invitations(**outcome: object) -> str:
    return render_template(
        "host/invitations.html",
        languages=LANGUAGES.values(),
        life=welcoming.WELCOMES.period,
        longest=MAX_WORDS_LENGTH,
        **outcome,
    )


@blueprint.post("/invitations")
def invite() -> str:
    text, file = request.form.get("addresses", ""), request.files.get("file")
    if file:
        text = address_lists.decoded(file.read())
    checking = forms.yes("dry_run")
    welcome = welcoming.Welcome(forms.text("language"), forms.text("note"), checking)
    verdicts = welcoming.invite_list(current_site(), text, welcome)
    return invitations(verdicts=verdicts, checking=checking, text=text)


@blueprint.get("/games")
def games() -> ResponseReturnValue:
    return _search("host/games.html", oversight.find_games, get_args(Status))


@blueprint.get("/stalled-games")
def stalled() -> str:
    site = current_site()
    days = forms.optional_number("days") or oversight.STALLED_AFTER.days
    page = site.read(oversight.find_stalled, site.now(), timedelta(days), forms.text("after"))
    return render_template(
        "host/stalled.html", page=page, days=days, silences=sorted({*_SILENCES, days})
    )


@blueprint.get("/games/<game_id>")
def game(game_id: str) -> str:
    site = current_site()
    return render_template("host/game.html", game=site.read(stepping_in.report_on, site, game_id))


@blueprint.post("/games/<game_id>/more-time")
def extend(game_id: str) -> Response:
    span = read_span(forms.text("span"))
    return _step_in(game_id, partial(interventions.extend, seat=forms.number("seat"), span=span))


@blueprint.post("/games/<game_id>/bot-turn")
def call_bot(game_id: str) -> Response:
    return _step_in(game_id, partial(interventions.call_bot, seat=forms.number("seat")))


@blueprint.post("/games/<game_id>/hand-over")
def hand_over(game_id: str) -> Response:
    seat, to = forms.number("seat"), forms.text("to")
    return _step_in(game_id, partial(stepping_in.hand_over, seat=seat, to=to))


@blueprint.post("/games/<game_id>/abandon")
def abandon(game_id: str) -> Response:
    return _step_in(game_id, stepping_in.abandon)


@blueprint.get("/bounces")
def bounces() -> str:
    page = current_site().read(oversight.find_bounces, forms.text("after"))
    return render_template("host/bounces.html", page=page)


@blueprint.post("/bounces/retry")
def retry_address() -> Response:
    run(_host(), clear_bounce, forms.text("address"))
    flash(gettext("Mail to {address} is being tried again.", address=forms.text("address")))
    return redirect(url_for(".bounces"), 303)


def _host() -> Caller:
    return Caller(current_site(), "host")


def _search(
    template: str, find: Callable[..., oversight.Page[Any]], choices: tuple[str, ...]
) -> ResponseReturnValue:
    """Show a page of a list. A search that is refused stays in its box."""
    words, only = forms.text("q"), forms.text("only") if forms.text("only") in choices else None
    show = partial(render_template, template, q=words, only=only)
    try:
        return show(page=current_site().read(find, words, only, forms.text("after")))
    except Invalid as refusal:
        g.problem = translate(refusal)
        return show(page=None), status_of(refusal)


def _step_in(game_id: str, remedy: Callable[[GameTransaction], str]) -> Response:
    seq = forms.optional_number("seq")
    flash(translate(stepping_in.step_in(current_site(), game_id, remedy, seq)))
    return redirect(url_for(".game", game_id=game_id), 303)
