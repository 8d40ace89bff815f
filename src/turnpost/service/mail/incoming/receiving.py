"""The one door for the SMTP listener, the IMAP poller, the webhook and the mailbox page."""

from turnpost.service.doorbell import READ_MAIL
from turnpost.service.mail.incoming.limits import MAX_BYTES
from turnpost.service.site import Site
from turnpost.service.store.tables.inbox import inbox

_LONGEST_PATH = 320


def receive(
    site: Site, raw: bytes, envelope_from: str | None = None, recipient: str | None = None
) -> None:
    """Store a message for a worker to read. Acknowledge it only once this has returned.

    Leave out what the way in does not know. The null sender of a bounce is "" or "<>".
    """
    row = {
        "received_at": site.now(),
        # One byte too many is enough for the reader to tell the sender that it was too large.
        "raw": raw[: MAX_BYTES + 1],
        "envelope_from": _path(envelope_from),
        "recipient": _path(recipient),
        "outcome": "waiting",
        "failures": 0,
    }
    with site.engine.begin() as db:
        db.execute(inbox.insert(), row)
    site.wake(READ_MAIL)


def _path(address: str | None) -> str | None:
    return address and "".join(filter(str.isprintable, address[:_LONGEST_PATH])).strip("<> ")
