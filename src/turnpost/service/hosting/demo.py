"""Games against bots, so that a newcomer has something to play at once."""

from turnpost.domain.playing import play
from turnpost.domain.recording import bot_choice
from turnpost.domain.rulesets import NEWEST
from turnpost.service.accounts.links import Link, issue_link
from turnpost.service.accounts.people import confirm, ensure_account
from turnpost.service.accounts.sign_in import sign_in_url
from turnpost.service.games import lobby
from turnpost.service.games.acting import act
from turnpost.service.games.listing import games_of
from turnpost.service.games.sitting import Sitting
from turnpost.service.settings import DEMO_DOMAIN
from turnpost.service.site import Site

PLAYER = f"guest@{DEMO_DOMAIN}"


def add_demo(site: Site) -> str:
    """Add what is missing of the demo, and return a fresh link that signs in to it."""
    with site.engine.begin() as db:
        player = ensure_account(db, PLAYER, site.now()).id
        confirm(db, player, site.now())
        known = games_of(db, player, limit=lobby.MAX_OPEN_GAMES)
    featured, *others = NEWEST
    if not known:
        act(site, _open(site, player, featured), lambda sitting: _play_out(sitting, player))
    # The featured game comes last, so that its mail is the newest.
    for ruleset_id in (*others, featured):
        if all(game.ruleset != ruleset_id for game in known):
            _open(site, player, ruleset_id)
    with site.engine.begin() as db:
        running = games_of(db, player, limit=lobby.MAX_OPEN_GAMES, statuses=["running"])
        page = next((f"/games/{game.id}" for game in running if game.ruleset == featured), "/")
        return sign_in_url(site, issue_link(db, Link(PLAYER, destination=page), site.now()))


def _open(site: Site, player: str, ruleset_id: str) -> str:
    """The bots move first, so that the first mail has something to tell."""
    plan = lobby.Plan(lobby.new_edition(ruleset_id, {}), [lobby.BOT] * 2, creator_seat=2)
    return lobby.open_game(site, player, "api", plan).game.id


def _play_out(sitting: Sitting, player: str) -> None:
    game, by = sitting.game, sitting.actor(player, "api")
    seat = sitting.table.seat_of(player)
    while not game.over:
        if error := play(game, by, game.seq, [str(bot_choice(game, seat))]).error:
            raise error
