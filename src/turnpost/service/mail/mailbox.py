"""The local mailbox: where mail stays when there is no SMTP server, and how it is answered."""

import hmac
from datetime import datetime
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import format_datetime, make_msgid
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from turnpost.service.errors import NotFound
from turnpost.service.mail import addressing
from turnpost.service.mail.incoming.receiving import receive
from turnpost.service.settings import Settings
from turnpost.service.site import Site
from turnpost.service.store.tables.outbox import mailbox, outbox

PAGE = 50


class Kept(NamedTuple):
    id: int
    headline: str
    kind: str
    address: str
    subject: str | None
    at: datetime
    game_id: str | None
    token: str


_KEPT = select(
    mailbox.c.id,
    mailbox.c.headline,
    *(outbox.c[name] for name in ("kind", "address", "subject", "closed_at", "game_id", "token")),
).join(outbox)


def mailbox_key(settings: Settings) -> str:
    return hmac.new(settings.secret_key.encode(), b"mailbox", "sha256").hexdigest()[:32]


def mailbox_link(settings: Settings) -> str:
    return f"{settings.base_url}/mailbox?key={mailbox_key(settings)}"


def newest(db: Connection, before: int | None = None) -> list[Kept]:
    query = _KEPT.where(mailbox.c.id < before) if before else _KEPT
    return [Kept(*row) for row in db.execute(query.order_by(mailbox.c.id.desc()).limit(PAGE))]


def kept(db: Connection, mail_id: int) -> Kept:
    if row := db.execute(_KEPT.where(mailbox.c.id == mail_id)).first():
        return Kept(*row)
    raise NotFound("That mail is not in the mailbox.")


def message_of(db: Connection, mail: Kept) -> EmailMessage:
    raw = db.execute(select(mailbox.c.raw).where(mailbox.c.id == mail.id)).scalar_one()
    return message_from_bytes(raw, policy=policy.default)


def reply(site: Site, mail: Kept, text: str) -> int:
    """Answer as the recipient's mail client would. Return the outbox's last id before that."""
    settings, now = site.settings, site.now()
    to = addressing.reply_address(settings, mail.token)
    message = EmailMessage(policy.SMTP.clone(max_line_length=998))
    message["From"], message["To"], message["Subject"] = mail.address, to, "Re: your mail"
    message["Date"] = format_datetime(now)
    message["Message-ID"] = make_msgid(domain="mailbox.invalid")
    message["In-Reply-To"] = addressing.message_id(settings, mail.token)
    message.set_content(text)
    with site.engine.connect() as db:
        last = db.scalar(select(func.max(outbox.c.id))) or 0
    receive(site, message.as_bytes(), mail.address, to)
    return last


def answer_to(db: Connection, mail: Kept, after: int) -> int | None:
    """The id of the first answer that the same person has had since."""
    theirs = outbox.c.address == mail.address, outbox.c.kind == "answer", mailbox.c.id > after
    answers = select(mailbox.c.id).join(outbox).where(*theirs)
    first: int | None = db.scalar(answers.order_by(mailbox.c.id).limit(1))
    return first
