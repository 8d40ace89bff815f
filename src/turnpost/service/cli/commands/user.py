"""Accounts, for the host."""

from collections import Counter
from typing import BinaryIO, get_args

import click

from turnpost.service.accounts import credentials, membership
from turnpost.service.accounts.people import address_spelling
from turnpost.service.cli.listing import paged, show
from turnpost.service.cli.opening import find_account, open_site
from turnpost.service.club import address_lists, oversight, welcoming
from turnpost.service.context import Caller, run
from turnpost.service.language import ENGLISH, LANGUAGES
from turnpost.service.workflows import suspension
from turnpost.service.workflows.personal_data import erase_account
from turnpost.service.workflows.sign_in import add_member


@click.group()
def user() -> None:
    """Find, add, invite, suspend and remove accounts."""


@user.command()
@click.argument("email")
@click.option("--name", help="What the other players see. An existing account is renamed.")
def add(email: str, name: str | None) -> None:
    """Add an account, or find it, and print a new API token on the last line."""
    site = open_site(create=True)
    account = run(Caller(site, "host"), add_member, email, name)
    if site.read(membership.standing_of, account.id).suspension:
        raise click.ClickException(f"{account.address} is suspended. See `turnpost user restore`.")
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


@user.command("list")
@click.argument("search", default="")
@click.option("--only", type=click.Choice(get_args(oversight.Group)), help="Show just these.")
@paged
def list_(search: str, only: oversight.Group | None, after: str, limit: int) -> None:
    """List accounts, or those with a word in a name or address that begins with SEARCH."""
    page = open_site().read(oversight.find_people, search, only, after, limit)
    rows = [
        (each.address, each.name, each.joined_at.date() if each.joined_at else "", _marks(each))
        for each in page.items
    ]
    show(("Address", "Name", "Joined", "Notes"), rows, page.after)


def _marks(person: oversight.Person) -> str:
    marks = {
        "host": person.host,
        "invited": not person.joined_at,
        "suspended": person.suspended,
        "bouncing": person.bouncing,
    }
    return ", ".join(mark for mark, holds in marks.items() if holds)


@user.command()
@click.argument("file", type=click.File("rb"))
@click.option(
    "--language", type=click.Choice(list(LANGUAGES)), default=ENGLISH, help="Of the welcome mail."
)
@click.option("--note", default="", help="Your own words in that mail.")
@click.option("--dry-run", is_flag=True, help="Report, and send nothing.")
def invite(file: BinaryIO, language: str, note: str, dry_run: bool) -> None:
    """Invite the addresses in a list or CSV file, or with - in standard input.

    Nobody is invited twice. Exit with 1 if an entry is unreadable; the others are still invited.
    """
    text = address_lists.decoded(file.read(address_lists.MAX_BYTES + 1))
    verdicts = welcoming.invite_list(open_site(), text, welcoming.Welcome(language, note, dry_run))
    rows = ((each.line, each.text, each.name, each.detail) for each in verdicts)
    show(("Line", "Address", "Name", "Outcome"), rows)
    counts = Counter(each.outcome for each in verdicts)
    click.echo(", ".join(f"{outcome}: {count}" for outcome, count in counts.items()))
    if counts["unreadable"]:
        raise click.exceptions.Exit(1)


@user.command()
@click.argument("email")
@click.option("--reason", default="", help="The member reads it.")
@click.confirmation_option(prompt="Give their seats in running games to the bot for good?")
def suspend(email: str, reason: str) -> None:
    """Shut an account out, and take it out of its games."""
    site = open_site()
    account = site.read(find_account, email)
    click.echo(run(Caller(site, "host"), suspension.suspend, account.id, reason))


@user.command()
@click.argument("email")
def restore(email: str) -> None:
    """Let a suspended account, or the address of one that was deleted, play again."""
    site, address = open_site(), address_spelling(email)
    host = Caller(site, "host")
    if run(host, lambda tx: membership.unbar(tx.db, address)):
        click.echo(f"{address} is no longer suspended, and can have an account again.")
    else:
        click.echo(run(host, suspension.restore, site.read(find_account, address).id))
