"""A player's games, with those that wait for them first."""

from datetime import timedelta

from flask import Blueprint, render_template

from turnpost.domain.game import Status
from turnpost.domain.placings import credited
from turnpost.service.accounts.addresses import is_bouncing
from turnpost.service.boards.story import empty_in_words
from turnpost.service.club.glance import club_at_a_glance
from turnpost.service.club.leagues.reports import progress
from turnpost.service.current import current_site
from turnpost.service.games.listing import agenda_of, list_for, lost_seats
from turnpost.service.store import summaries
from turnpost.service.store.chat_channels import channel_of
from turnpost.service.web import forms, sign_in
from turnpost.service.web.visitor import visitor

blueprint = Blueprint("home", __name__)
blueprint.add_app_template_global(credited)

ENDED_ON_A_PAGE = 12
PRESSING = timedelta(hours=12)
"""A turn with less time left is marked."""

_ENDED: tuple[Status, ...] = ("finished", "abandoned")


@blueprint.get("/")
def show() -> str:
    account = visitor()
    if not account:
        return sign_in.form_page()
    site, after = current_site(), forms.text("after") or None
    ended = site.read(
        summaries.games_of, account.id, limit=ENDED_ON_A_PAGE + 1, statuses=_ENDED, after=after
    )
    piles = site.read(agenda_of, account.id)._asdict() | {"ended": ended[:ENDED_ON_A_PAGE]}
    return render_template(
        "home.html",
        **{pile: site.read(list_for, account.id, games) for pile, games in piles.items()},
        PRESSING=PRESSING,
        more=len(ended) > ENDED_ON_A_PAGE,
        bouncing=site.read(is_bouncing, account.address),
        channel=site.read(channel_of, account.id),
        lost_seats=site.read(lost_seats, site, account.id),
        club=site.read(club_at_a_glance, account.id),
        progress=progress,
        now=site.now(),
        empty_in_words=empty_in_words,
    )
