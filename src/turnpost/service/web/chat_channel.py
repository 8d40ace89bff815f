"""A player's notices in Discord, Slack, Telegram, LINE or ntfy."""

from flask import Blueprint, flash, redirect, render_template, url_for
from werkzeug import Response

from turnpost.service.context import run
from turnpost.service.current import current_site
from turnpost.service.language import joined, translate
from turnpost.service.notifications import chat_channels
from turnpost.service.notifications.chat_urls import EXAMPLES
from turnpost.service.store.chat_channels import channel_of
from turnpost.service.web import forms
from turnpost.service.web.errors import show_refusals_on
from turnpost.service.web.visitor import caller, player

blueprint = Blueprint("chat_channel", __name__, url_prefix="/account/chat")


@blueprint.get("")
def show() -> str:
    channel = current_site().read(channel_of, player().id)
    return render_template(
        "account/chat.html", channel=channel, EXAMPLES=EXAMPLES, FAILURES=chat_channels.FAILURES
    )


show_refusals_on(blueprint, show)


@blueprint.post("")
def save() -> Response:
    url, instead = forms.text("url"), forms.yes("instead_of_mail")
    run(caller(), chat_channels.set_channel, player().id, url, instead_of_mail=instead)
    return redirect(url_for(".show"), 303)


@blueprint.post("/mail")
def choose() -> Response:
    channel = run(caller(), chat_channels.choose_instead_of_mail, forms.yes("instead_of_mail"))
    flash(joined(map(translate, chat_channels.describe_channel(channel)), "sentences"))
    return redirect(url_for(".show"), 303)


@blueprint.post("/test")
def send_test() -> Response:
    run(caller(), chat_channels.send_test, player().id)
    return redirect(url_for(".show"), 303)


@blueprint.post("/remove")
def remove() -> Response:
    run(caller(), chat_channels.remove_channel, player().id)
    flash(translate(chat_channels.REMOVED))
    return redirect(url_for(".show"), 303)
