"""The replay's forms for making a link to a game, and for withdrawing it."""

from flask import Blueprint, flash, redirect, url_for
from werkzeug import Response

from turnpost.service.current import current_site
from turnpost.service.games import share_links
from turnpost.service.web.readers import admit
from turnpost.service.web.visitor import player

blueprint = Blueprint("sharing", __name__, url_prefix="/games/<game_id>/share")


def own_link(game_id: str) -> str | None:
    site = current_site()
    with site.engine.connect() as db:
        key = share_links.key_of(db, game_id, player().id)
    return f"{site.settings.base_url}{url_for('replay.show', key=key)}" if key else None


@blueprint.post("")
def share(game_id: str) -> Response:
    game = admit(game_id).table.game
    with current_site().engine.begin() as db:
        share_links.share(db, game, player().id)
    return redirect(url_for("replay.show", game_id=game_id, _anchor="share"), 303)


@blueprint.post("/revoke")
def revoke(game_id: str) -> Response:
    admit(game_id)
    with current_site().engine.begin() as db:
        share_links.withdraw(db, game_id, player().id)
    flash("Your link no longer works.")
    return redirect(url_for("replay.show", game_id=game_id), 303)
