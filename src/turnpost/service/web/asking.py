"""The pages that ask before a step that cannot be taken back. Their forms post to `actions`."""

from flask import Blueprint, render_template

from turnpost.domain.errors import Conflict
from turnpost.domain.events import Actor
from turnpost.domain.messages import msg
from turnpost.service.club.stakes import cost_of_being_replaced, cost_of_resigning
from turnpost.service.current import current_site
from turnpost.service.games.leaving import if_resigned
from turnpost.service.games.transaction import StoredGame, own_game
from turnpost.service.games.typed_addresses import typed_by
from turnpost.service.notifications.questions import INVITATION_LIFE
from turnpost.service.web import forms
from turnpost.service.web.game_view import GameView, choices_of
from turnpost.service.web.visitor import caller

blueprint = Blueprint("asking", __name__, url_prefix="/games/<game_id>")


@blueprint.get("/resign")
def resign(game_id: str) -> str:
    stored, seat = own_game(caller(), game_id)
    stored.game.require_running()
    stored.game.player(Actor(seat, "web", current_site().now()))
    cost = current_site().read(cost_of_resigning, stored, seat)
    return _ask("asking/resign.html", stored, consequences=[*if_resigned(stored, seat), *cost])


@blueprint.get("/replace")
def hand_over(game_id: str) -> str:
    (stored, seat), site = own_game(caller(), game_id), current_site()
    other = stored.game.seat(forms.number("seat"))
    if other not in choices_of(stored.game, seat, site.now()).replace:
        raise Conflict(msg("That seat cannot be given away now."))
    return _ask(
        "asking/hand_over.html",
        stored,
        other=other,
        cost=site.read(cost_of_being_replaced, stored, other),
        address=site.read(typed_by, stored, seat).get(other),
        last_to_fill=stored.game.empty_seats == {other},
        invitation_life=INVITATION_LIFE,
    )


def _ask(template: str, stored: StoredGame, **context: object) -> str:
    view = GameView.of(stored, current_site().now())
    return render_template(template, game=view, names=stored.names, **context)
