"""The site, for commands that need the database."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from turnpost.service.accounts.people import Account, account_by_address, usable_address
from turnpost.service.bootstrap import build_site
from turnpost.service.context import Site
from turnpost.service.errors import NotFound
from turnpost.service.settings import Settings
from turnpost.service.store import database
from turnpost.service.store.database import Connection


def configured_site() -> Site:
    """The site that the settings name, untried. Its connections close when the command ends."""
    site = build_site(Settings.read())
    click.get_current_context().call_on_close(site.engine.dispose)
    return site


def open_site(*, create: bool = False, migrate: bool = True) -> Site:
    """Open the site, which must exist unless `create`, and by default migrate its database."""
    site = configured_site()
    with storage_errors(f"Cannot use the database {database.describe(site.engine)}"):
        if not create:
            site.read(database.require_site)
        if migrate:
            database.migrate(site.engine)
    click.get_current_context().with_resource(_database_errors("The database failed"))
    return site


@contextmanager
def storage_errors(failure: str) -> Iterator[None]:
    """Report a database that is down, or a disk that is full, in one line."""
    try:
        with _database_errors(failure):
            yield
    except OSError as error:
        raise click.ClickException(f"{failure}: {error.strerror}") from None


@contextmanager
def _database_errors(failure: str) -> Iterator[None]:
    try:
        yield
    except database.DRIVER_ERRORS as error:
        raise click.ClickException(f"{failure}: {database.reason(error)}") from None


def find_account(db: Connection, email: str) -> Account:
    if account := account_by_address(db, usable_address(db, email)):
        return account
    raise NotFound(f"No account has the address {email}.")
