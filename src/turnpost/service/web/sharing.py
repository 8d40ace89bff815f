"""Links that let anybody watch and audit a game that has ended. Each player has their own."""

from typing import NamedTuple

from flask import Blueprint, flash, redirect, url_for
from sqlalchemy import select
from werkzeug import Response

from turnpost.domain.errors import Conflict
from turnpost.service.current import current_site
from turnpost.service.errors import NotFound
from turnpost.service.games.table import Table, load_table
from turnpost.service.keys import random_key
from turnpost.service.store.database import upsert
from turnpost.service.store.tables.web import share_links
from turnpost.service.web.visitor import player

blueprint = Blueprint("sharing", __name__, url_prefix="/games/<game_id>/share")


class Reader(NamedTuple):
    table: Table
    seat: int | None
    """Whoever comes by a shared link has none, even if they played."""


def admit(game_id: str | None = None, key: str | None = None) -> Reader:
    """Open a game for one of its players, or for the bearer of a link."""
    site = current_site()
    with site.engine.connect() as db:
        if game_id is not None:
            account = player()
            table = load_table(site, db, game_id)
            return Reader(table, table.seat_of(account.id))
        shared = select(share_links.c.game_id).where(share_links.c.key == key)
        game_id = db.scalar(shared) if key and key.isalnum() else None
        if game_id is None:
            raise NotFound("This link has been withdrawn, or is not complete.")
        return Reader(load_table(site, db, game_id), None)


def own_link(game_id: str) -> str | None:
    site = current_site()
    with site.engine.connect() as db:
        key = db.scalar(select(share_links.c.key).filter_by(**_own(game_id)))
    return f"{site.settings.base_url}{url_for('replay.show', key=key)}" if key else None


@blueprint.post("")
def share(game_id: str) -> Response:
    if not admit(game_id).table.game.over:
        raise Conflict("A game can be shared when it is over.")
    with current_site().engine.begin() as db:
        row = _own(game_id) | {"key": random_key(26)}
        db.execute(upsert(db, share_links).on_conflict_do_nothing(), row)
    return redirect(url_for("replay.show", game_id=game_id, _anchor="share"), 303)


@blueprint.post("/revoke")
def revoke(game_id: str) -> Response:
    admit(game_id)
    with current_site().engine.begin() as db:
        db.execute(share_links.delete().filter_by(**_own(game_id)))
    flash("Your link no longer works.")
    return redirect(url_for("replay.show", game_id=game_id), 303)


def _own(game_id: str) -> dict[str, str]:
    return {"game_id": game_id, "account_id": player().id}
