"""Each game's ratings, and a member's page."""

from datetime import date

from babel.dates import format_date
from flask import Blueprint, render_template

from turnpost.service.club.rating_lists import PAGE, leaderboard, rated_rules, skills_of
from turnpost.service.club.records import record_of
from turnpost.service.club.skill import FIRST_RATING, PROVISIONAL_GAMES
from turnpost.service.current import current_site
from turnpost.service.language import current_language, pgettext
from turnpost.service.web import forms
from turnpost.service.web.chart import rating_chart
from turnpost.service.web.visitor import player
from turnpost.service.web.wording import preferences

blueprint = Blueprint("ratings", __name__, url_prefix="/club")


@blueprint.get("/ratings")
@blueprint.get("/ratings/<ruleset_id>")
def ratings(ruleset_id: str | None = None) -> str:
    site, reader = current_site(), player()
    rules = rated_rules(site.catalogue, ruleset_id or next(iter(site.catalogue.offered)))
    start = forms.optional_number("start") or 0
    return render_template(
        "club/ratings.html",
        rules=rules,
        board=site.read(leaderboard, rules.id, start),
        own=site.read(skills_of, reader.id).get(rules.id),
        start=start,
        PAGE=PAGE,
        FIRST_RATING=FIRST_RATING,
        PROVISIONAL_GAMES=PROVISIONAL_GAMES,
    )


@blueprint.get("/members/<account_id>")
def member(account_id: str) -> str:
    reader, after = player(), forms.text("after") or None
    record = current_site().read(record_of, account_id, reader.id, preferences().tzinfo, after)
    return render_template("club/member.html", record=record, chart_of=rating_chart, dated=_dated)


def _dated(day: date) -> str:
    return format_date(day, pgettext("CLDR date pattern", "d MMM y"), current_language().locale)
