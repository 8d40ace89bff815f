"""The host's page for the club's chat channel."""

from flask import Blueprint, flash, redirect, render_template, url_for
from werkzeug import Response

from turnpost.service.context import run
from turnpost.service.current import current_site
from turnpost.service.language import LANGUAGES, gettext
from turnpost.service.notifications import chat_channels
from turnpost.service.notifications.chat_urls import EXAMPLES
from turnpost.service.store.chat_channels import channel_of
from turnpost.service.web import forms
from turnpost.service.web.errors import show_refusals_on
from turnpost.service.web.host import require_host
from turnpost.service.web.visitor import caller

blueprint = Blueprint("club_channel", __name__, url_prefix="/host/chat")
blueprint.before_request(require_host)


@blueprint.get("")
def show() -> str:
    return render_template(
        "host/chat.html",
        channel=current_site().read(channel_of, None),
        languages=[(each.code, each.name) for each in LANGUAGES.values()],
        EXAMPLES=EXAMPLES,
        FAILURES=chat_channels.FAILURES,
    )


show_refusals_on(blueprint, show)


@blueprint.post("")
def save() -> Response:
    url, language = forms.text("url"), forms.text("language")
    run(caller(), chat_channels.set_channel, None, url, language=language)
    return redirect(url_for(".show"), 303)


@blueprint.post("/test")
def send_test() -> Response:
    run(caller(), chat_channels.send_test, None)
    return redirect(url_for(".show"), 303)


@blueprint.post("/remove")
def remove() -> Response:
    run(caller(), chat_channels.remove_channel, None)
    flash(gettext("The club has no chat channel now."))
    return redirect(url_for(".show"), 303)
