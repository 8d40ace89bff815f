"""`turnpost migrate`."""

import click

from turnpost.service.cli.opening import open_site
from turnpost.service.store.database import describe


@click.command()
def migrate() -> None:
    """Create the database's tables, or bring them up to date."""
    click.echo(f"{describe(open_site(create=True).engine)} is up to date.")
