"""The site, for commands that need the database."""

from collections.abc import Iterator
from contextlib import contextmanager

import click
from sqlalchemy.exc import DBAPIError

from turnpost.service.settings import BadSetting, Settings
from turnpost.service.site import Site
from turnpost.service.store import database


def open_site(*, migrate: bool = True) -> Site:
    """Without `migrate`, the database is left as it is, but it must hold a site."""
    site = Site.open(Settings.read())
    click.get_current_context().call_on_close(site.engine.dispose)
    where = database.describe(site.engine)
    with storage_errors(f"Cannot use the database {where}"):
        if migrate:
            database.migrate(site.engine)
        with site.engine.connect() as db:
            if not database.stored_revision(db):
                raise BadSetting(f"There is no site in {where}. Is TURNPOST_DATA right?")
    return site


@contextmanager
def storage_errors(failure: str) -> Iterator[None]:
    """A database that is down or a disk that is full is worth one line, not a traceback."""
    try:
        yield
    except DBAPIError as error:
        raise click.ClickException(f"{failure}: {database.reason(error)}") from None
    except OSError as error:
        raise click.ClickException(f"{failure}: {error.strerror}") from None
