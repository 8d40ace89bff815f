"""Adding, testing and removing a chat channel, and what follows when one fails.

An `owner` is the caller's account, or none for the club's channel, which is any host's to change.
"""

from datetime import timedelta

from sqlalchemy import Connection

from turnpost.domain.canonical import Json
from turnpost.domain.events import timestamp
from turnpost.domain.messages import msg
from turnpost.service.accounts.membership import all_hosts
from turnpost.service.accounts.people import account_by_id
from turnpost.service.accounts.preferences import checked_language
from turnpost.service.context import Transaction
from turnpost.service.errors import NotFound, TooMany
from turnpost.service.language import ENGLISH
from turnpost.service.notifications.chat_urls import destination_of, tidied
from turnpost.service.store import chat_channels, outbox
from turnpost.service.store.allowances import Allowance
from turnpost.service.store.chat_channels import ChatChannel, Failure, channel_of

TESTS = Allowance("tested a chat channel", 10, timedelta(hours=1))
WARNINGS = Allowance("was warned of a chat channel", 1)

REMOVED = msg("You have no chat channel now. All your notices come by mail.")
FAILURES: dict[Failure, str] = {
    "rejected": msg("The service refused the last notice. The URL may be wrong or withdrawn."),
    "busy": msg("The service is too busy, or has a fault of its own."),
    "unreachable": msg("The service could not be reached."),
    "disallowed": msg("The host no longer allows this service."),
}


def set_channel(
    tx: Transaction,
    owner: str | None,
    url: str,
    *,
    instead_of_mail: bool = False,
    language: str = ENGLISH,
) -> ChatChannel:
    """Add a channel, in place of any other, and test it. Only the club's takes a `language`."""
    url = tidied(url)
    service = destination_of(url, tx.site.settings).service
    spoken = None if owner else checked_language(language)
    chat_channels.put(tx.db, ChatChannel(owner, url, service, instead_of_mail, spoken))
    return send_test(tx, owner)


def choose_instead_of_mail(tx: Transaction, instead_of_mail: bool) -> ChatChannel:
    chat_channels.update(
        tx.db, require_channel(tx.db, tx.account_id), instead_of_mail=instead_of_mail
    )
    return require_channel(tx.db, tx.account_id)


def send_test(tx: Transaction, owner: str | None) -> ChatChannel:
    """Queue a notice that goes at any hour. The channel's status then tells how it fared."""
    channel = require_channel(tx.db, owner)
    if not TESTS.spend(tx.db, tx.now, tx.account_id or None):
        raise TooMany(msg("You can send {most} test notices an hour.", most=TESTS.times))
    details = {"test": True, "headline": msg("Notices from Turnpost will come here.")}
    outbox.add(tx, "account", via="copy", account_id=owner, details=details)
    chat_channels.update(tx.db, channel, testing=True)
    return require_channel(tx.db, owner)


def remove_channel(tx: Transaction, owner: str | None) -> None:
    """Remove a channel, if there is one. What still waits for it goes by mail."""
    chat_channels.remove(tx.db, owner)


def require_channel(db: Connection, owner: str | None) -> ChatChannel:
    if not (channel := channel_of(db, owner)):
        raise NotFound(msg("There is no chat channel. Add one first."))
    return channel


def note_delivery(tx: Transaction, channel: ChatChannel) -> None:
    chat_channels.update(tx.db, channel, testing=False, failure=None, delivered_at=tx.now)


def note_failure(tx: Transaction, channel: ChatChannel, failure: Failure) -> None:
    """Mark a channel as failing, and mail its owner if that is news and they are not testing it."""
    noted = chat_channels.update(tx.db, channel, testing=False, failure=failure)
    if not noted or channel.status != "working":
        return
    if channel.account_id:
        owners, page = [channel.account_id], "/account/chat"
        subject = msg("Your notices are not reaching {service}", service=channel.service)
        meanwhile = msg("Your notices come by mail until the channel works again.")
    else:
        owners, page = all_hosts(tx.db), "/host/chat"
        subject = msg("The club’s notices are not reaching {service}", service=channel.service)
        meanwhile = msg("Each of its notices is tried again for a day.")
    link = {"label": msg("Check the channel"), "url": tx.site.settings.base_url + page}
    letter = {"subject": subject, "lines": [FAILURES[failure], meanwhile], "link": link}
    for owner in filter(None, (account_by_id(tx.db, each) for each in owners)):
        if WARNINGS.spend(tx.db, tx.now, owner.id, page):
            outbox.add_letter(tx, "notice", owner.address, owner.id, letter | {"mail_only": True})


def describe_channel(channel: ChatChannel) -> list[str]:
    """Say where a player's notices go."""
    if channel.failure:
        words = msg("Your notices are not reaching {service}, so they come by mail.")
        return [words.filled(service=channel.service), FAILURES[channel.failure]]
    if channel.instead_of_mail:
        return [msg("Your notices go to {service} instead of mail.", service=channel.service)]
    return [msg("Your notices go to {service} as well as by mail.", service=channel.service)]


def without_url(channel: ChatChannel) -> Json:
    """Return all that the API and a player's own data show of a channel."""
    return {
        "service": channel.service,
        "instead_of_mail": channel.instead_of_mail,
        "status": channel.status,
        "failure": channel.failure,
        "delivered_at": channel.delivered_at and timestamp(channel.delivered_at),
    }
