"""`turnpost restore`."""

from pathlib import Path

import click

from turnpost.service.cli.opening import storage_errors
from turnpost.service.hosting import backups
from turnpost.service.settings import Settings
from turnpost.service.store.database import describe, open_database


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Fill an empty database from a backup.

    The backup may be from SQLite or PostgreSQL, and from this release or an earlier one.
    """
    settings = Settings.read()
    engine = open_database(settings.database_url)
    with storage_errors(f"Cannot restore into {describe(engine)}"):
        games = backups.restore(file, engine, scratch=settings.data)
    click.echo(f"Restored {file} into {describe(engine)}. Games: {games:,}.")
