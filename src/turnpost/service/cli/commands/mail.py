"""`turnpost mail`."""

from datetime import datetime, timedelta

import click

from turnpost.service.accounts.addresses import clear_bounce, drop_stuck_mail
from turnpost.service.accounts.people import address_spelling
from turnpost.service.cli.listing import paged, show
from turnpost.service.cli.opening import configured_site, open_site
from turnpost.service.club.oversight import find_bounces
from turnpost.service.context import Caller, Site, run
from turnpost.service.language import span_in_words
from turnpost.service.mail.addressing import without_tokens
from turnpost.service.mail.incoming.health import ALARM_FOR, ROUND_TRIP, WayIn, ways_in
from turnpost.service.mail.mailbox import mailbox_link
from turnpost.service.mail.outgoing import inspection
from turnpost.service.mail.outgoing.smtp import Server, Undelivered
from turnpost.service.mail.round_trip import await_round_trip, send_round_trip
from turnpost.service.settings import Settings
from turnpost.service.store import inbox, outbox
from turnpost.service.store.outbox_rows import Trouble

_TOO_LONG_FOR_A_WORKER = timedelta(minutes=1)


@click.group()
def mail() -> None:
    """Find out why mail does not arrive."""


@mail.command()
@click.argument("address")
def test(address: str) -> None:
    """Send one mail to ADDRESS now, and say what the server answered."""
    address, site = address_spelling(address), configured_site()
    settings, server = site.settings, _server(site.settings)
    try:
        inspection.send_test(settings, address, site.now())
    except Undelivered as error:
        raise click.ClickException(f"The mail was not sent. {error}") from None
    click.echo(f"{server} accepted a mail for {address}.")
    click.echo(f"If it does not arrive, look for a bounce to {settings.mail_from}.")


@mail.command("round-trip")
@click.option(
    "--wait",
    type=click.IntRange(0, 3600),
    default=120,
    show_default=True,
    metavar="SECONDS",
    help="How long to wait for it.",
)
def round_trip(wait: int) -> None:
    """Send a mail to the site's own address, and see it come back. The site must be running."""
    site = open_site()
    server = _server(site.settings)
    try:
        address = send_round_trip(site)
    except Undelivered as error:
        raise click.ClickException(f"The mail was not sent. {error}") from None
    click.echo(f"{server} accepted a mail for {without_tokens(address)}. Waiting for it.")
    check = await_round_trip(site, wait)
    if not check:
        _list_ways_in([way for way in ways_in(site, log_in=True) if way.name != ROUND_TRIP])
        advice = _why_not_back(site)
        raise click.ClickException(f"The mail has not come back within {wait} seconds. {advice}")
    if not check.ok:
        raise click.ClickException(check.detail)
    click.echo(check.detail)


@mail.command()
@paged
def bounces(after: str, limit: int) -> None:
    """List the addresses that get no mail, the latest first. See `queue --unblock`."""
    page = open_site().read(find_bounces, after, limit)
    rows = ((bounce.address, bounce.at.date(), bounce.reason) for bounce in page.items)
    show(("Address", "Since", "The server said"), rows, page.after)


@mail.command()
@click.option("--retry", is_flag=True, help="Try failing and refused mail again now.")
@click.option("--unblock", metavar="ADDRESS", help="Send to an address that bounced again.")
@click.option("--give-up", metavar="ADDRESS", help="Drop its failing and refused mail.")
def queue(retry: bool, unblock: str | None, give_up: str | None = None) -> None:
    """Show what waits to be sent or read, and why. Exit with 1 if any of it is stuck."""
    site = open_site()
    host = Caller(site, "host")
    if unblock:
        run(host, clear_bounce, address_spelling(unblock))
    if give_up:
        click.echo(f"Dropped: {run(host, drop_stuck_mail, address_spelling(give_up))}")
    if retry:
        click.echo(f"To be tried again now: {run(host, outbox.retry_now)}")
    now = site.now()
    out = site.read(inspection.queue_report, now)
    click.echo(f"Due to be sent: {out.due.size}")
    click.echo(f"Held for a later hour, or until wanted: {out.held.size}")
    click.echo(f"Received and not yet read: {out.unread.size}")
    click.echo(f"Received and unreadable (see the log): {out.unreadable.size}")
    _list_troubles("Failing, and being tried again", out.failing, now)
    _list_troubles("Refused or returned in the last week (see --retry)", out.refused, now)
    if out.bouncing:
        click.echo("\nAddresses that bounced, and get no mail (see --unblock):")
    for bounce in out.bouncing:
        click.echo(f"  {bounce.address}, {span_in_words(now - bounce.at)} ago: {bounce.reason}")
    ways = ways_in(site, log_in=True)
    _list_ways_in(ways)
    idle = timedelta(seconds=max(out.due.oldest_seconds, out.unread.oldest_seconds))
    if idle > _TOO_LONG_FOR_A_WORKER:
        click.echo(f"\nMail has waited {span_in_words(idle)} for a worker. Is one running?")
    since = now - ALARM_FOR
    lost = *site.read(outbox.count_troubled, since), site.read(inbox.count_unreadable, since)
    if any(lost) or idle > _TOO_LONG_FOR_A_WORKER or not all(way.ok for way in ways):
        raise SystemExit(1)


def _server(settings: Settings) -> Server:
    if not settings.smtp_url:
        raise click.ClickException(
            f"TURNPOST_SMTP_URL is not set, so all mail stays at {mailbox_link(settings)}"
        )
    return Server.read(settings.smtp_url)


def _why_not_back(site: Site) -> str:
    if site.read(inbox.unread_mail, site.now()).size:
        return "Some mail has come in and is not yet read. Is a worker running?"
    advice = "Look at the domain's MX record, the firewall and the mailbox's spam folder."
    if site.settings.plus_addressing:
        advice += " If addresses with a + do not arrive, set TURNPOST_PLUS_ADDRESSING=off."
    return advice


def _list_ways_in(ways: list[WayIn]) -> None:
    if ways:
        click.echo("\nWays in:")
    for name, ok, detail in ways:
        click.echo(f"  {'ok  ' if ok else 'FAIL'}  {name:<10} {detail}")


def _list_troubles(title: str, troubles: list[Trouble], now: datetime) -> None:
    if troubles:
        click.echo(f"\n{title}:")
    for error, mails, since in troubles:
        click.echo(f"  {mails}, the oldest queued {span_in_words(now - since)} ago: {error}")
