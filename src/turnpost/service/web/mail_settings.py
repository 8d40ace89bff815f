"""When a player wants mail, and when they are away."""

from datetime import timedelta

from flask import Blueprint, flash, redirect, render_template, url_for
from werkzeug import Response

from turnpost.domain.errors import Invalid
from turnpost.service.current import current_site
from turnpost.service.doorbell import SEND_MAIL
from turnpost.service.pace import away
from turnpost.service.pace.preferences import change_preferences, describe
from turnpost.service.pace.sweep import sweep
from turnpost.service.pace.times import zones
from turnpost.service.web import forms
from turnpost.service.web.errors import show_refusals_on
from turnpost.service.web.security import local_path
from turnpost.service.web.visitor import player
from turnpost.service.web.wording import preferences

blueprint = Blueprint("mail_settings", __name__, url_prefix="/account")

_REMINDER_HOURS = (4, 12, 24, 48, 72, 168)


@blueprint.get("/mail")
def show() -> str:
    player()
    site, chosen = current_site(), preferences()
    # A choice that was made by mail need not be one of the usual ones.
    spans = {timedelta(hours=hours) for hours in _REMINDER_HOURS} | {chosen.remind_after}
    return render_template(
        "account/mail.html",
        chosen=chosen,
        away_until=chosen.away(site.now()),
        zones=zones(),
        spans=sorted(filter(None, spans)),
        usual=site.settings.remind_after,
    )


show_refusals_on(blueprint, show)


@blueprint.post("/mail")
def save() -> Response:
    site, account = current_site(), player()
    start, end = forms.optional_number("quiet_from"), forms.optional_number("quiet_until")
    if (start is None) != (end is None):
        raise Invalid("Quiet hours need both a beginning and an end.")
    seconds = forms.optional_number("remind_after")
    with site.engine.begin() as db:
        chosen = change_preferences(
            db,
            site.now(),
            account.id,
            zone=forms.text("zone"),
            quiet_hours=None if start is None or end is None else (start, end),
            daily_hour=forms.optional_number("daily_hour"),
            remind_after=timedelta(seconds=seconds) if seconds else None,
            unsubscribed=not forms.yes("subscribed"),
        )
    site.wake(SEND_MAIL)
    flash(" ".join(describe(chosen, site.settings)))
    return redirect(url_for(".show"), 303)


@blueprint.post("/away")
def go_away() -> Response:
    site, account = current_site(), player()
    with site.engine.begin() as db:
        flash(away.go_away(db, site.now(), account.id, "web", forms.text("until")))
    sweep(site, account.id)
    return redirect(url_for(".show"), 303)


@blueprint.post("/back")
def come_back() -> Response:
    site, account = current_site(), player()
    with site.engine.begin() as db:
        flash(away.come_back(db, site.now(), account.id, "web"))
    sweep(site, account.id)
    return redirect(local_path(forms.text("next")), 303)
