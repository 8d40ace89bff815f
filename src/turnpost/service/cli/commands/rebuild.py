"""`turnpost rebuild`."""

import click

from turnpost.service.cli.every_game import for_every_game
from turnpost.service.cli.opening import open_site
from turnpost.service.context import Caller, run
from turnpost.service.games import archive


@click.command()
def rebuild() -> None:
    """Make every game's summary, and the ratings, again from the logs, while the site runs."""
    site = open_site()
    for_every_game(
        site, "Rebuilt", lambda game_id: run(Caller(site, "host"), archive.rebuild, game_id)
    )
