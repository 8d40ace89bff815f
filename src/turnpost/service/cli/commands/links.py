"""`turnpost links`. `serve` runs it first, in a process that then gives its memory back."""

import shlex
import shutil
import sysconfig
from pathlib import Path

import click

from turnpost.service.cli.opening import open_site, storage_errors
from turnpost.service.club.oversight import has_host
from turnpost.service.context import Site
from turnpost.service.hosting.demo import add_demo
from turnpost.service.hosting.startup_checks import check_site
from turnpost.service.mail.mailbox import mailbox_link
from turnpost.service.store import outbox


@click.command()
@click.option("--demo", is_flag=True, help="Add the demo, once, and a link that signs in to it.")
def links(demo: bool) -> None:
    """Migrate, and print the links that `serve` prints."""
    site = open_site(create=True)
    check_site(site)
    if not site.settings.smtp_url:
        _show("Mail stays on this machine. Read and answer it here:", mailbox_link(site.settings))
    if demo:
        with storage_errors("Cannot add the demo"):
            link = add_demo(site)
            if not site.settings.smtp_url:
                _fill_the_mailbox(site)
        _show("Play the demo in the browser (this link signs you in, once):", link)
    if not site.settings.open_sign_up:
        where = "by mail" if site.settings.smtp_url else "in the mailbox above"
        _show(
            "To sign in with your own address, first add it, in another terminal in this folder:",
            f"{_program()} user add you@example.org\n"
            f"  Then ask for a link at {site.settings.base_url}/sign-in and it comes {where}.",
        )
    if not site.read(has_host):
        _show(
            "To invite and manage members in the browser, make yourself the host:",
            f"{_program()} host grant you@example.org",
        )


def _fill_the_mailbox(site: Site) -> None:
    # Every start of `serve` waits for this command, and only the demo writes mail.
    from turnpost.service.mail.outgoing.sending import send_due

    # On a busy machine, one batch ends before the mail that the newcomer is to answer.
    before = None
    while (due := site.read(outbox.due, site.now())) and due != before:
        send_due(site)
        before = due


def _program() -> str:
    """Return the command that runs this installation, which need not be on the PATH."""
    script = Path(sysconfig.get_path("scripts"), "turnpost")
    if shutil.which("turnpost") == str(script):
        return "turnpost"
    here = Path.cwd()
    return shlex.quote(str(script.relative_to(here) if here in script.parents[1:] else script))


def _show(label: str, text: str) -> None:
    click.echo(f"  {label}\n    {text}\n")
