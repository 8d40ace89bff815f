"""Going through all stored games, with a progress bar."""

import sys
from collections.abc import Callable

import click
from rich.console import Console
from rich.progress import track

from turnpost.domain.errors import Refusal
from turnpost.domain.wording import printable
from turnpost.service.context import Site
from turnpost.service.store.database import UNAVAILABLE
from turnpost.service.store.events import games_as_they_ended


def for_every_game(site: Site, done: str, work: Callable[[str], None]) -> None:
    """Do some work on each game, then exit. A game that fails is named, and holds up no other."""
    # In this order, a rebuild rates each game once.
    game_ids, console, failed = site.read(games_as_they_ended), Console(stderr=True), 0
    for game_id in track(game_ids, "Games", console=console, disable=not console.is_terminal):
        try:
            work(game_id)
        except UNAVAILABLE:
            raise
        except Exception as error:  # A damaged log can hold anything at all.
            why = error if isinstance(error, Refusal) else f"It cannot be read: {error!r:.120}"
            click.echo(printable(f"Game {game_id}: {why}"))
            failed += 1
    click.echo(f"{done}: {len(game_ids) - failed:,} of {len(game_ids):,} games.")
    sys.exit(1 if failed else 0)
