"""Which of our mails a message answers or reports on.

That is decided from the message alone. If the mail that it names is unknown, as after a restore,
an older one of the thread must not stand in: `yes` would then answer another question.
"""

from turnpost.service.mail.addressing import bounce_tokens, message_id_tokens, reply_tokens
from turnpost.service.mail.incoming.message import IncomingMessage
from turnpost.service.store import outbox
from turnpost.service.store.database import Connection
from turnpost.service.store.outbox_rows import SentMail


def answered_tokens(message: IncomingMessage) -> list[str]:
    """Return the answered mail's token: none if it names none, two if it contradicts itself."""
    addressed = reply_tokens(message.recipients)
    parent = message_id_tokens(message.header("In-Reply-To"))[:1]
    if parent:
        return parent if not addressed or parent[0] in addressed else [addressed[0], *parent]
    # The parent is the writer's own earlier reply, or a relay has replaced our Message-ID.
    newest = message_id_tokens(message.header("References"))[:1]
    return newest if not addressed or (newest and newest[0] in addressed) else addressed[:1]


def answered_mail(db: Connection, message: IncomingMessage) -> SentMail | None:
    """Find the answered mail, if it is known and there is no doubt which it is."""
    named = answered_tokens(message)
    sent = outbox.find_sent(db, named) if len(named) == 1 else None
    parent = message.header("In-Reply-To")
    by_references = parent and not message_id_tokens(parent) + reply_tokens(message.recipients)
    # Under a relay's Message-ID, a mail of 1.0.0 names only the mail before it.
    return None if sent and by_references and not outbox.names_itself(db, sent) else sent


def reported_tokens(message: IncomingMessage, returned: str) -> list[str]:
    """Return the token, if any, of the mail that an automatic message is about, or is itself.

    `returned` has the ids in the copy of that mail which a delivery report encloses.
    """
    return (
        bounce_tokens(message.recipients)
        or message_id_tokens(returned)
        or message_id_tokens(message.header("Message-ID"))
        or answered_tokens(message)
    )[:1]
