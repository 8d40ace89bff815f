"""The club's lists: open tables, games to watch, and members."""

from flask import Blueprint, flash, redirect, render_template, url_for
from werkzeug import Response

from turnpost.service.club.lists import club_games
from turnpost.service.club.members import find_members, set_listed
from turnpost.service.context import run
from turnpost.service.current import current_site
from turnpost.service.language import gettext
from turnpost.service.store.directory import Member, is_listed
from turnpost.service.store.summaries import ClubList
from turnpost.service.web import forms
from turnpost.service.web.visitor import caller, player

blueprint = Blueprint("club", __name__, url_prefix="/club")
watching = Blueprint("watching", __name__, url_prefix="/club/watch")
directory = Blueprint("directory", __name__, url_prefix="/club/members")


@blueprint.get("")
def tables() -> str:
    return _games("club/tables.html", "open")


@watching.get("")
def games() -> str:
    return _games("club/watch.html", "finished" if forms.yes("finished") else "running")


@directory.get("")
def members() -> str:
    account, read, words = player(), current_site().read, forms.text("q")
    return render_template(
        "club/members.html",
        words=words,
        page=read(find_members, words, forms.text("after") or None),
        me=Member(account.id, account.name),
        listed=read(is_listed, account.id),
    )


@directory.post("")
def choose() -> Response:
    run(caller(), set_listed, listed := forms.yes("listed"))
    flash(gettext("You are listed.") if listed else gettext("You are no longer listed."))
    return redirect(url_for(".members"), 303)


def _games(template: str, which: ClubList) -> str:
    page = current_site().read(club_games, which, player().id, forms.text("after") or None)
    return render_template(template, which=which, page=page)
