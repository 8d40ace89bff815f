"""Who may use the host's pages and routes, and the club's chat channel."""

import click

from turnpost.service.accounts import membership
from turnpost.service.cli.opening import find_account, open_site
from turnpost.service.context import Caller, run
from turnpost.service.language import ENGLISH, LANGUAGES
from turnpost.service.notifications import chat_channels
from turnpost.service.store.chat_channels import channel_of
from turnpost.service.workflows.sign_in import add_host


@click.group()
def host() -> None:
    """Choose the site's hosts, and the club's chat channel."""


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


@host.command()
@click.option("--set", "action", flag_value="set", help="Ask for its URL, and send a test notice.")
@click.option("--test", "action", flag_value="test", help="Send a test notice.")
@click.option("--remove", "action", flag_value="remove", help="Remove it.")
@click.option(
    "--language",
    type=click.Choice(list(LANGUAGES)),
    default=ENGLISH,
    help="With --set: its notices'.",
)
def channel(action: str | None, language: str) -> None:
    """Show the club's chat channel for open tables and results, or change it."""
    caller = Caller(open_site(), "host")
    if action == "set":
        # As an argument, the secret would stay in the shell's history.
        url = click.prompt("URL", hide_input=True)
        run(caller, chat_channels.set_channel, None, url, language=language)
    elif action == "test":
        run(caller, chat_channels.send_test, None)
    elif action == "remove":
        run(caller, chat_channels.remove_channel, None)
    if not (found := caller.site.read(channel_of, None)):
        click.echo("The club has no chat channel.")
    elif found.testing:
        click.echo(f"{found.service}: testing. Ask again in a moment, while a worker is running.")
    else:
        why = f" {chat_channels.FAILURES[found.failure]}" if found.failure else ""
        click.echo(f"{found.service}: {found.status}.{why}")
