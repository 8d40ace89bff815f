"""The link at the foot of every mail. Its token is all the proof that is needed."""

from flask import Blueprint, render_template

from turnpost.service.current import current_site
from turnpost.service.errors import NotFound
from turnpost.service.pace.preferences import preferences_of, subscriber, unsubscribe
from turnpost.service.web.security import csrf

blueprint = Blueprint("unsubscribe", __name__, url_prefix="/unsubscribe/<token>")

csrf.exempt(blueprint)


@blueprint.get("")
def show(token: str) -> str:
    with current_site().engine.connect() as db:
        account_id = subscriber(db, token)
        if not account_id:
            raise NotFound("That link belongs to no account. Was it cut short?")
        return render_template("unsubscribe.html", done=preferences_of(db, account_id).unsubscribed)


@blueprint.post("")
def confirm(token: str) -> str:
    """Mail providers send this themselves (RFC 8058): with no cookie, and follow no redirect."""
    site = current_site()
    with site.engine.begin() as db:
        unsubscribe(db, site.now(), token)
    return show(token)
