"""Inviting a list of people to the site. The limits on players' invitations do not apply."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from typing import Literal, NamedTuple

from turnpost.domain.errors import Invalid
from turnpost.domain.messages import msg
from turnpost.domain.wording import printable
from turnpost.service.accounts import people
from turnpost.service.accounts.addresses import is_bouncing
from turnpost.service.accounts.credentials import Link, issue_link
from turnpost.service.accounts.membership import (
    checked_words,
    is_shut_out,
    quoting_the_host,
)
from turnpost.service.accounts.preferences import (
    checked_language,
    preferences_of,
    start_in_language,
)
from turnpost.service.club.address_lists import Entry, read_list
from turnpost.service.context import Caller, Site, Transaction, run
from turnpost.service.store import outbox
from turnpost.service.store.allowances import Allowance

WELCOMES = Allowance("welcomes", 1, timedelta(days=14))
"""Nobody is invited again while their link still works, unless its mail never reached them."""

_BATCH = 50
"""Entries in one transaction, for which SQLite's other writers wait."""
_LONGEST_SHOWN = 100

Outcome = Literal[
    "invited", "ready", "member", "already-invited", "duplicate", "skipped", "unreadable"
]


class Verdict(NamedTuple):
    """What became of one entry of a list."""

    line: int
    text: str
    name: str
    outcome: Outcome
    detail: str


class Welcome(NamedTuple):
    language: str
    note: str = ""
    """The host's own words."""
    dry_run: bool = False


def invite_list(site: Site, text: str, welcome: Welcome) -> list[Verdict]:
    """Send a welcome mail to each new address in a list. Sending it again doubles nothing."""
    checked_language(welcome.language)
    welcome = welcome._replace(note=checked_words(welcome.note))
    entries = read_list(text)
    verdicts: list[Verdict] = []
    for start in range(0, len(entries), _BATCH):
        batch = entries[start : start + _BATCH]
        verdicts += run(Caller(site, "host"), _invite_all, batch, verdicts, welcome)
    return verdicts


def _invite_all(
    tx: Transaction, entries: Sequence[Entry], earlier: Sequence[Verdict], welcome: Welcome
) -> list[Verdict]:
    seen = {each.text: each.line for each in reversed(earlier) if each.outcome != "skipped"}
    verdicts = []
    for entry in entries:
        text = printable(entry.text)[:_LONGEST_SHOWN]
        try:
            if "@" not in entry.text:
                raise Invalid(msg("There is no email address here."))
            address = people.usable_address(tx.db, entry.text)
        except Invalid as fault:
            verdicts.append(Verdict(entry.line, text, "", "unreadable", fault.words))
            continue
        name = _usable_name(entry.name)
        found: tuple[Outcome, str]
        if address in seen:
            found = "duplicate", msg("Already in line {number}.", number=seen[address])
        elif entry.aside:
            found = "skipped", msg("Not invited, because it is not in the row’s address column.")
        else:
            seen[address] = entry.line
            found = _obstacle(tx, address) or _invite(tx, address, name, welcome)
        verdicts.append(Verdict(entry.line, address, name, *found))
    return verdicts


def _usable_name(text: str) -> str:
    with suppress(Invalid):
        return people.checked_name(text)
    return ""


_ALREADY: tuple[Outcome, str] = (
    "already-invited",
    msg("Already invited, with a link that still works."),
)


def _obstacle(tx: Transaction, address: str) -> tuple[Outcome, str] | None:
    db, account = tx.db, people.account_by_address(tx.db, address)
    if is_shut_out(db, address):
        return "skipped", msg("Not invited, because this address is suspended.")
    if not account:
        return None
    if account.confirmed:
        return "member", msg("Already a member.")
    if is_bouncing(db, address):
        return "skipped", msg("Not invited, because mail to this address comes back.")
    if preferences_of(db, account.id).unsubscribed:
        return "skipped", msg("Not invited, because they have unsubscribed.")
    return None if WELCOMES.is_left(db, tx.now, account.id, _since(tx, account.id)) else _ALREADY


def _since(tx: Transaction, account_id: str) -> str:
    """Name the last welcome that was lost, since only those after it count."""
    return str(outbox.last_lost(tx.db, account_id, "welcome"))


def _invite(tx: Transaction, address: str, name: str, welcome: Welcome) -> tuple[Outcome, str]:
    if welcome.dry_run:
        return "ready", msg("Would be invited.")
    account = people.ensure_account(tx.db, address, tx.now)
    if not WELCOMES.spend(tx.db, tx.now, account.id, _since(tx, account.id)):
        return _ALREADY  # By a second click on the same button.
    if name:
        people.rename(tx.db, account.id, name)
    start_in_language(tx.db, account.id, welcome.language)
    site = tx.site.settings.base_url
    token = issue_link(tx.db, Link(address, destination="/club"), tx.now, WELCOMES.period)
    letter = {
        "subject": msg("You are invited to play board games on Turnpost"),
        "lines": [
            msg(
                "The host of {site} invites you to the club. Its members play board games at "
                "their own pace, by mail or in the browser.",
                site=site,
            ),
            *quoting_the_host(welcome.note),
            msg(
                "This link signs you in, with no password. It works once, within {days} days. "
                "After that, ask for a new one on the site.",
                days=WELCOMES.period.days,
            ),
            msg("Follow it first, even if you mean to play only by mail."),
            msg("If this is not for you, you need do nothing."),
        ],
        "link": {"label": msg("Join the club"), "url": f"{site}/sign-in/{token}"},
        "secret": True,
    }
    outbox.add_letter(tx, "welcome", address, account.id, letter)
    return "invited", msg("Invited.")
