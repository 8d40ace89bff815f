"""The inbox, and acting on a reply."""

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection

from turnpost.compat.site import borrowed
from turnpost.compat.sitting import Sitting, as_account, seen_as
from turnpost.domain.events import Actor
from turnpost.domain.perspective import Perspective
from turnpost.service.context import Caller, Site, run
from turnpost.service.mail.incoming import answering, executing, routing
from turnpost.service.mail.incoming.answering import Question
from turnpost.service.mail.incoming.auto_replies import is_auto_reply
from turnpost.service.mail.incoming.message import IncomingMessage
from turnpost.service.mail.incoming.reply_limits import spend_answer
from turnpost.service.store import inbox
from turnpost.service.store.inbox import InboxRow, Outcome
from turnpost.service.store.outbox_rows import Passage, SentMail


class Stored(NamedTuple):
    id: int
    received_at: datetime
    failures: int
    arrival: IncomingMessage


class Reply(answering.Reply):
    def __init__(
        self,
        sitting: Sitting,
        account_id: str,
        seat: int,
        seen: int,
        question: Question,
        late_seat: int | None,
        asks: Question | None = None,
        passages: list[Passage] | None = None,
        headline: str | None = None,
        trouble: str | None = None,
        advanced: bool = False,
        shown_last: list[Callable[[answering.Reply], Passage]] | None = None,
    ) -> None:
        super().__init__(as_account(sitting, account_id, "mail"), seat, seen, question, late_seat)
        self.asks, self.headline, self.trouble, self.advanced = asks, headline, trouble, advanced
        self.passages = [] if passages is None else passages
        self.shown_last = [] if shown_last is None else shown_last


def sitting_of(reply: answering.Reply) -> Sitting:
    return seen_as(Sitting, reply.tx)


def account_of(reply: answering.Reply) -> str:
    return reply.tx.account_id


def actor_of(reply: answering.Reply) -> Actor:
    return Actor(reply.seat, "mail", reply.tx.now)


def viewer_of(reply: answering.Reply) -> Perspective:
    return Perspective(reply.game, reply.seat)


def oldest_waiting(db: Connection) -> Stored | None:
    if not (row := inbox.oldest_waiting(db)):
        return None
    arrival = IncomingMessage(row.raw, row.envelope_from, row.recipient)
    return Stored(row.id, row.received_at, row.failures, arrival)


def close(db: Connection, stored: Stored, outcome: Outcome, account_id: str | None = None) -> None:
    inbox.close(borrowed(db), _row(stored), outcome, account_id)


def amend(db: Connection, stored: Stored, **values: object) -> None:
    inbox.amend(borrowed(db), _row(stored), **values)


def close_first_copy(db: Connection, stored: Stored, account_id: str, fingerprint: str) -> bool:
    return inbox.close_first_copy(borrowed(db), _row(stored), account_id, fingerprint)


def ration(db: Connection, stored: Stored, account_id: str, outcome: Outcome, gist: str) -> int:
    return spend_answer(borrowed(db), _row(stored), account_id, outcome, gist)


def prune(db: Connection, now: datetime) -> None:
    inbox.prune(borrowed(db, now))


def is_robot(arrival: IncomingMessage) -> bool:
    return is_auto_reply(arrival)


def sort(site: Site, stored: Stored) -> None:
    routing.route(site, _row(stored))


def apologise(site: Site, stored: Stored) -> None:
    run(Caller(site), routing.apologise, _row(stored))


def act_on(site: Site, stored: Stored, sent: SentMail, account_id: str) -> None:
    executing.act_on(Caller(site, "mail", account_id), _row(stored), stored.arrival, sent)


def _row(stored: Stored) -> InboxRow:
    row_id, received_at, failures, mail = stored
    return InboxRow(row_id, received_at, failures, mail.raw, mail.envelope_from, mail.recipient)
