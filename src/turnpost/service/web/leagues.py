"""Leagues: their list, announcing one, and a league's own page with its forms."""

from collections.abc import Callable

from flask import Blueprint, flash, redirect, render_template, request, url_for
from werkzeug import Response

from turnpost.service.club.leagues import organising, records, reports, rules, signing_up
from turnpost.service.club.leagues.overview import figure, overview_of
from turnpost.service.club.leagues.records import OPEN, Status
from turnpost.service.club.leagues.rounds import table_limits
from turnpost.service.context import run
from turnpost.service.current import current_site
from turnpost.service.games.idempotency import do_once
from turnpost.service.language import translate
from turnpost.service.web import forms
from turnpost.service.web.errors import show_refusals_on
from turnpost.service.web.game_view import GameView
from turnpost.service.web.new_game import TURN_HOURS, chosen_game, read_clock, read_options
from turnpost.service.web.submissions import submission
from turnpost.service.web.visitor import caller, player, visitor

blueprint = Blueprint("league", __name__, url_prefix="/club/leagues")

PAGE = 10

_LISTED: tuple[Status, ...] = ("signing-up", "running", "finished")


def _refused_form() -> str:
    return show(request.view_args["league_id"]) if request.view_args else ask()


show_refusals_on(blueprint, _refused_form)


@blueprint.app_template_global()
def league_of(game: GameView) -> str | None:
    """Return the id of a game's league, for a member."""
    found = game.settings.name and visitor() and current_site().read(records.table_of, game.id)
    return found[0].id if found else None


@blueprint.get("")
def index() -> str:
    """List the newest leagues of each status, or with `after` more of that league's status."""
    site, me, after = current_site(), player().id, forms.text("after") or None
    statuses = [site.read(records.require, after).status] if after else _LISTED
    own = [] if after else site.read(records.leagues_of, me, OPEN)
    found = {status: site.read(records.with_status, status, PAGE + 1, after) for status in statuses}
    return render_template("leagues/list.html", own=own, found=found, PAGE=PAGE, **_words())


@blueprint.get("/new")
def ask() -> str:
    player()
    game = chosen_game().rules
    fewest, most = table_limits(game)
    sizes = range(fewest, most + 1)
    context = {"game": game, "sizes": sizes, "turn_hours": TURN_HOURS}
    return render_template("leagues/new.html", **context, **_words())


@blueprint.post("/new")
def create() -> Response:
    organiser, game = caller(), chosen_game().rules
    plan = organising.LeaguePlan(
        forms.text("name"),
        game.id,
        read_options(game),
        read_clock(),
        forms.number("table_size"),
        forms.number("rounds"),
        forms.yes("rated"),
    )
    made = run(organiser, do_once, submission(), lambda tx: organising.create_league(tx, plan))
    return redirect(url_for(".show", league_id=made.result), 303)


@blueprint.get("/<league_id>")
def show(league_id: str) -> str:
    site, me = current_site(), player().id
    seen = site.read(overview_of, league_id)
    league, own = seen.league, signing_up.own_entry(seen.players, me)
    return render_template(
        "leagues/show.html",
        seen=seen,
        league=league,
        own=own,
        shown_round=max(1, min(forms.optional_number("round") or league.round, league.round)),
        why_not_join=signing_up.why_not_join(league, own),
        may_leave=not signing_up.why_not_leave(league, own),
        may_start=site.read(organising.may_start, league, me),
        may_organise=league.status in OPEN and site.read(organising.may_organise, league, me),
        ON_LEAVING=signing_up.ON_LEAVING,
        figure=figure,
        **_words(),
    )


@blueprint.post("/<league_id>/join")
def join(league_id: str) -> Response:
    return _do(signing_up.join_league, league_id)


@blueprint.post("/<league_id>/leave")
def leave(league_id: str) -> Response:
    return _do(signing_up.leave_league, league_id)


@blueprint.post("/<league_id>/start")
def start(league_id: str) -> Response:
    return _do(organising.start_league, league_id)


@blueprint.post("/<league_id>/cancel")
def cancel(league_id: str) -> Response:
    return _do(organising.cancel_league, league_id)


@blueprint.post("/<league_id>/remove")
def remove(league_id: str) -> Response:
    return _do(organising.remove_player, league_id, forms.text("player"))


def _do(use_case: Callable[..., str], league_id: str, *more: str) -> Response:
    done = run(caller(), do_once, submission(), lambda tx: use_case(tx, league_id, *more))
    flash(translate(done.result))
    return redirect(url_for(".show", league_id=league_id), 303)


def _words() -> dict[str, object]:
    site = current_site()
    return {
        "league_rules": rules,
        "progress": reports.progress,
        "format_of": lambda league: reports.format_of(site, league),
    }
