"""What a host needs to know when mail does not arrive."""

from datetime import datetime
from typing import NamedTuple

from turnpost.service.accounts.addresses import Bounce
from turnpost.service.club.oversight import find_bounces
from turnpost.service.mail.addressing import bounce_address, new_token
from turnpost.service.mail.outgoing.guard import Guard
from turnpost.service.mail.outgoing.letter import letter_outside_games
from turnpost.service.mail.outgoing.message import Envelope, build
from turnpost.service.mail.outgoing.smtp import Smtp
from turnpost.service.settings import Settings
from turnpost.service.store import inbox, outbox
from turnpost.service.store.backlog import Backlog
from turnpost.service.store.database import Connection
from turnpost.service.store.outbox_rows import Trouble

MOST_LISTED = 20

_TEST_LETTER = {
    "subject": "A test from Turnpost",
    "lines": [
        "Turnpost can send mail to this address.",
        "If this landed among spam, look in its headers for the results of SPF, DKIM and DMARC.",
    ],
}


class QueueReport(NamedTuple):
    due: Backlog
    held: Backlog
    unread: Backlog
    unreadable: Backlog
    failing: list[Trouble]
    refused: list[Trouble]
    bouncing: list[Bounce]


def queue_report(db: Connection, now: datetime) -> QueueReport:
    return QueueReport(
        *outbox.due_and_held(db, now),
        inbox.unread_mail(db, now),
        inbox.unread_mail(db, now, "failed"),
        outbox.troubles(db, MOST_LISTED),
        outbox.troubles(db, MOST_LISTED, refused_since=now - outbox.REFUSALS_OPEN_FOR),
        list(find_bounces(db, limit=MOST_LISTED).items),
    )


def send_test(settings: Settings, address: str, now: datetime, token: str | None = None) -> None:
    """Send a test straight to the server, so that it needs no worker and fails at once."""
    token = token or new_token()
    envelope = Envelope("account", token, "", address, now)
    raw = build(settings, envelope, letter_outside_games(_TEST_LETTER), Guard())
    with Smtp(settings, hurried=True) as smtp:
        smtp.send(bounce_address(settings, token), address, raw)
