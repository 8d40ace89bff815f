"""What a host needs to know when mail does not arrive."""

from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select

from turnpost.service.mail.addressing import bounce_address, new_token
from turnpost.service.mail.bounces import Bounce
from turnpost.service.mail.outgoing.guard import Guard
from turnpost.service.mail.outgoing.letter import letter_outside_games
from turnpost.service.mail.outgoing.message import Envelope, build
from turnpost.service.mail.outgoing.smtp import Smtp
from turnpost.service.settings import Settings
from turnpost.service.store.tables.outbox import bounces, outbox

MOST_LISTED = 20
REFUSALS_SHOWN_FOR = timedelta(days=7)

_TEST_LETTER = {
    "subject": "A test from Turnpost",
    "lines": [
        "Turnpost can send mail to this address.",
        "If this landed among spam, look in its headers for the results of SPF, DKIM and DMARC.",
    ],
}

_OPEN = outbox.c.due_at.is_not(None)
_FAILING = _OPEN & outbox.c.error.is_not(None) & (outbox.c.attempts > 0)


class Trouble(NamedTuple):
    """The mails that have met one and the same error."""

    error: str
    mails: int
    since: datetime


class Backlog(NamedTuple):
    due: int
    due_since: datetime | None
    held: int
    failing: list[Trouble]
    refused: list[Trouble]
    bouncing: list[Bounce]


def backlog(db: Connection, now: datetime) -> Backlog:
    due = select(func.count(), func.min(outbox.c.due_at)).where(outbox.c.due_at <= now)
    held = select(func.count()).where(outbox.c.due_at > now, outbox.c.attempts == 0)
    refused = (outbox.c.outcome == "refused") & (outbox.c.closed_at > now - REFUSALS_SHOWN_FOR)
    bouncing = select(bounces).order_by(bounces.c.at.desc()).limit(MOST_LISTED)
    count, since = db.execute(due).one()
    return Backlog(
        count,
        since,
        db.execute(held).scalar_one(),
        _troubles(db, _FAILING),
        _troubles(db, refused),
        [Bounce(*row) for row in db.execute(bouncing)],
    )


def retry_now(db: Connection, now: datetime) -> int:
    """Cut short the wait of every mail that has failed, and return how many there are."""
    return db.execute(outbox.update().where(_FAILING).values(due_at=now)).rowcount


def send_test(settings: Settings, address: str, now: datetime) -> None:
    """Straight to the server, so that it needs no worker and its error comes back at once."""
    token = new_token()
    envelope = Envelope("account", token, "", address, now)
    raw = build(settings, envelope, letter_outside_games(_TEST_LETTER), Guard())
    with Smtp(settings) as smtp:
        smtp.send(bounce_address(settings, token), address, raw)


def _troubles(db: Connection, which: ColumnElement[bool]) -> list[Trouble]:
    grouped = select(outbox.c.error, func.count(), func.min(outbox.c.created_at)).where(which)
    query = grouped.group_by(outbox.c.error).order_by(func.count().desc()).limit(MOST_LISTED)
    return [Trouble(*row) for row in db.execute(query)]
