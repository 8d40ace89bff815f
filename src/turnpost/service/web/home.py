"""A player's games, with those that wait for them first."""

from flask import Blueprint, render_template

from turnpost.domain.game import Status
from turnpost.service.current import current_site
from turnpost.service.games.listing import games_of
from turnpost.service.games.lobby import MAX_OPEN_GAMES
from turnpost.service.mail.bounces import is_bouncing
from turnpost.service.web import forms, sign_in
from turnpost.service.web.visitor import visitor

blueprint = Blueprint("home", __name__)

ENDED_ON_A_PAGE = 12

_OPEN: tuple[Status, ...] = ("waiting", "running")
_ENDED: tuple[Status, ...] = ("finished", "abandoned")


@blueprint.get("/")
def show() -> str:
    account = visitor()
    if not account:
        return sign_in.form_page()
    site, after = current_site(), forms.text("after") or None
    with site.engine.connect() as db:
        # Invitations come on top of the games that one may open oneself.
        unended = games_of(db, account.id, limit=2 * MAX_OPEN_GAMES, statuses=_OPEN)
        ended = games_of(db, account.id, limit=ENDED_ON_A_PAGE + 1, statuses=_ENDED, after=after)
        bouncing = is_bouncing(db, account.address)
    unended.sort(key=lambda game: game.updated_at)
    invited = [game for game in unended if game.holders[game.seat] == "invited"]
    joined = [game for game in unended if game.holders[game.seat] not in ("invited", "declined")]
    return render_template(
        "home.html",
        invitations=invited,
        yours=[game for game in joined if game.seat in game.waiting_for],
        theirs=[game for game in reversed(joined) if game.seat not in game.waiting_for],
        ended=ended[:ENDED_ON_A_PAGE],
        more=len(ended) > ENDED_ON_A_PAGE,
        bouncing=bouncing,
        now=site.now(),
    )
