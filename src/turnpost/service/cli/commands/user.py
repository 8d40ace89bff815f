"""Accounts, for the host."""

import click
from sqlalchemy import Connection

from turnpost.service.accounts import tokens
from turnpost.service.accounts.erasure import erase_account
from turnpost.service.accounts.people import (
    Account,
    account_by_address,
    checked_address,
    confirm,
    ensure_account,
    rename,
)
from turnpost.service.cli.opening import open_site
from turnpost.service.errors import NotFound


@click.group()
def user() -> None:
    """Add and remove accounts, and revoke their tokens."""


@user.command()
@click.argument("email")
@click.option("--name", help="What the other players see. An existing account is renamed.")
def add(email: str, name: str | None) -> None:
    """Add an account, or find it, and print a new API token on the last line."""
    site = open_site(create=True)
    with site.engine.begin() as db:
        account = ensure_account(db, email, site.now())
        confirm(db, account.id, site.now())
        if name is not None:
            rename(db, account.id, name)
        _, secret = tokens.issue_token(db, account.id, "From the host", site.now())
    click.echo(f"{account.address} can sign in at {site.settings.base_url}, or use this API token:")
    click.echo(secret)


@user.command()
@click.argument("email")
def revoke(email: str) -> None:
    """Revoke all of an account's API tokens."""
    with open_site().engine.begin() as db:
        account = _find(db, email)
        held = tokens.list_tokens(db, account.id)
        for token in held:
            tokens.revoke_token(db, account.id, token.id)
    click.echo(f"Tokens revoked: {len(held)}.")


@user.command()
@click.argument("email")
@click.confirmation_option(prompt="Resign their games and delete their account for good?")
def delete(email: str) -> None:
    """Delete an account. Its games still replay and pass the audit."""
    site = open_site()
    with site.engine.connect() as db:
        account = _find(db, email)
    erase_account(site, account.id)
    click.echo(f"Deleted {account.address}.")


def _find(db: Connection, email: str) -> Account:
    if account := account_by_address(db, checked_address(email)):
        return account
    raise NotFound(f"No account has the address {email}.")
