"""Who may use the host's pages and routes."""

import click

from turnpost.service.accounts import membership
from turnpost.service.cli.opening import find_account, open_site
from turnpost.service.context import Caller, run
from turnpost.service.workflows.sign_in import add_host


@click.group()
def host() -> None:
    """Choose who can manage members and games in the browser and the API."""


@host.command()
@click.argument("email")
def grant(email: str) -> None:
    """Make an account a host, adding it if need be, and print a link that signs it in."""
    account, link = run(Caller(open_site(create=True), "host"), add_host, email)
    click.echo(f"{account.address} is a host. This link signs them in, once, within an hour:")
    click.echo(link)


@host.command()
@click.argument("email")
def revoke(email: str) -> None:
    """Make a host an ordinary member again."""
    site = open_site()
    account = site.read(find_account, email)
    was_one = run(Caller(site, "host"), lambda tx: membership.unmake_host(tx.db, account.id))
    click.echo(f"{account.address} is {'no longer' if was_one else 'not'} a host.")
