"""Accounts, for the host."""

import click

from turnpost.service.accounts import credentials
from turnpost.service.cli.opening import find_account, open_site
from turnpost.service.context import Caller, run
from turnpost.service.workflows.personal_data import erase_account
from turnpost.service.workflows.sign_in import add_member


@click.group()
def user() -> None:
    """Add and remove accounts, and revoke their tokens."""


@user.command()
@click.argument("email")
@click.option("--name", help="What the other players see. An existing account is renamed.")
def add(email: str, name: str | None) -> None:
    """Add an account, or find it, and print a new API token on the last line."""
    site = open_site(create=True)
    account = run(Caller(site, "host"), add_member, email, name)
    _, secret = run(Caller(site, "host", account.id), credentials.issue_token, "From the host")
    click.echo(f"{account.address} can sign in at {site.settings.base_url}, or use this API token:")
    click.echo(secret)


@user.command()
@click.argument("email")
def revoke(email: str) -> None:
    """Revoke all of an account's API tokens."""
    site = open_site()
    owner = Caller(site, "host", site.read(find_account, email).id)
    revoked = run(owner, credentials.revoke_tokens)
    click.echo(f"Tokens revoked: {revoked}.")


@user.command()
@click.argument("email")
@click.confirmation_option(prompt="Resign their games and delete their account for good?")
def delete(email: str) -> None:
    """Delete an account. Its games still replay and pass the audit."""
    site = open_site()
    account = site.read(find_account, email)
    erase_account(site, account.id)
    click.echo(f"Deleted {account.address}.")
