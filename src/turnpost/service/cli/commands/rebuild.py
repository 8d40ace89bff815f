"""`turnpost rebuild`."""

import click

from turnpost.service.cli.every_game import for_every_game
from turnpost.service.cli.opening import open_site
from turnpost.service.games.rebuilding import rebuild_summary


@click.command()
def rebuild() -> None:
    """Make every game's summary again from its log, while the site runs."""
    site = open_site()
    for_every_game(site, "Rebuilt", lambda game_id: rebuild_summary(site, game_id))
