"""Games against bots and a club to host, so that a newcomer has something to play at once."""

from turnpost.service.accounts.credentials import Link
from turnpost.service.club.oversight import find_people
from turnpost.service.context import Caller, Site, run
from turnpost.service.games import seating
from turnpost.service.games.transaction import act
from turnpost.service.hosting.demo_club import add_demo_club, has_demo_club, play_on
from turnpost.service.settings import DEMO_DOMAIN
from turnpost.service.store import summaries
from turnpost.service.workflows.sign_in import add_host, add_member, sign_in_link

PLAYER = f"guest@{DEMO_DOMAIN}"


def add_demo(site: Site) -> str:
    """Add what is missing of the demo, and return a fresh link that signs in to it."""
    player = Caller(site, "api", run(Caller(site, "host"), add_member, PLAYER).id)
    known = site.read(summaries.games_of, player.account_id)
    featured, *others = site.catalogue.offered
    if not has_demo_club(site):
        # A host sees every address, and the demo's link is for anybody to try.
        if [each.address for each in site.read(find_people).items] == [PLAYER]:
            run(Caller(site, "host"), add_host, PLAYER)
        add_demo_club(site, featured)
    if not known:
        act(player, _open(player, featured), play_on)
    # The featured game comes last, so that its mail is the newest.
    for ruleset_id in (*others, featured):
        if all(game.ruleset != ruleset_id for game in known):
            _open(player, ruleset_id)
    running = site.read(summaries.games_of, player.account_id, statuses=["running"])
    page = next((f"/games/{game.id}" for game in running if game.ruleset == featured), "/")
    return run(player, sign_in_link, Link(PLAYER, destination=page))


def _open(player: Caller, ruleset_id: str) -> str:
    """Open a game in which the bots move first, so that the first mail has something to tell."""
    edition = player.site.catalogue.newest(ruleset_id).edition({})
    bots = min(edition.rules.players, key=lambda players: abs(players - 3)) - 1
    plan = seating.Plan(edition, [seating.BOT] * bots, creator_seat=bots)
    return run(player, seating.open_game, plan).game.id
