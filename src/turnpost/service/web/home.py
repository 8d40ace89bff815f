"""A player's games, with those that wait for them first."""

from flask import Blueprint, render_template

from turnpost.domain.game import Status
from turnpost.service.current import current_site
from turnpost.service.games.agenda import agenda_of
from turnpost.service.games.listing import games_of
from turnpost.service.mail.bounces import is_bouncing
from turnpost.service.web import forms, sign_in
from turnpost.service.web.visitor import visitor

blueprint = Blueprint("home", __name__)

ENDED_ON_A_PAGE = 12

_ENDED: tuple[Status, ...] = ("finished", "abandoned")


@blueprint.get("/")
def show() -> str:
    account = visitor()
    if not account:
        return sign_in.form_page()
    site, after = current_site(), forms.text("after") or None
    with site.engine.connect() as db:
        agenda = agenda_of(db, account.id)
        ended = games_of(db, account.id, limit=ENDED_ON_A_PAGE + 1, statuses=_ENDED, after=after)
        bouncing = is_bouncing(db, account.address)
    return render_template(
        "home.html",
        **agenda._asdict(),
        ended=ended[:ENDED_ON_A_PAGE],
        more=len(ended) > ENDED_ON_A_PAGE,
        bouncing=bouncing,
        now=site.now(),
    )
