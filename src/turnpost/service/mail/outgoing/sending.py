"""Sending whatever is due. Any number of workers may do so at once."""

import logging
import time
from contextlib import nullcontext
from dataclasses import replace
from datetime import datetime

from sqlalchemy import Connection

from turnpost.domain.history import replay
from turnpost.service.accounts.people import account_by_id
from turnpost.service.doorbell import SEND_MAIL
from turnpost.service.games.table import Table, load_table
from turnpost.service.mail.addressing import bounce_address, new_token, our_address
from turnpost.service.mail.bounces import is_bouncing, printable_reason, record_bounce
from turnpost.service.mail.outgoing import queue
from turnpost.service.mail.outgoing.composing import game_letter
from turnpost.service.mail.outgoing.guard import Guard
from turnpost.service.mail.outgoing.letter import Letter, Link, letter_outside_games
from turnpost.service.mail.outgoing.message import Envelope, build
from turnpost.service.mail.outgoing.queue import Outcome, Owed, Thread
from turnpost.service.mail.outgoing.smtp import Deferred, NoSuchMailbox, Refused, Smtp, Undelivered
from turnpost.service.mail.outgoing.staleness import is_stale
from turnpost.service.pace.delivery import delivery_time
from turnpost.service.pace.preferences import unsubscribe_token
from turnpost.service.site import Site
from turnpost.service.store.database import insert_new
from turnpost.service.store.tables.outbox import mailbox

BATCH_SECONDS = 20
"""After this long a sender makes way for the worker's other tasks, and asks to be called again."""

log = logging.getLogger(__name__)


def send_due(site: Site) -> int:
    """Return how many mails have gone."""
    sent, until = 0, time.monotonic() + BATCH_SECONDS
    with Smtp(site.settings) if site.settings.smtp_url else nullcontext() as smtp:
        while row_ids := _due(site):
            for row_id in row_ids:
                if time.monotonic() > until:
                    site.wake(SEND_MAIL)
                    return sent
                sent += _send(site, smtp, row_id)
    return sent


def _due(site: Site) -> list[int]:
    with site.engine.connect() as db:
        return queue.due(db, site.now())


def _send(site: Site, smtp: Smtp | None, row_id: int) -> bool:
    with site.engine.begin() as db:
        owed = queue.claim(db, row_id, site.now())
    if not owed:
        return False
    try:
        return _Dispatch(site, smtp, owed).run()
    except Undelivered as error:
        reason, deferred = str(error), isinstance(error, Deferred)
        log.warning("Mail %d has to wait: %s", owed.id, reason)
    except Exception as error:  # One mail that cannot be written must hold up no other.
        reason, deferred = f"It could not be written: {printable_reason(repr(error))}", False
        log.exception("Mail %d could not be written", owed.id)
    with site.engine.begin() as db:
        queue.retry_later(db, owed, site.now(), reason, deferred=deferred)
    return False


class _Dispatch:
    """One attempt at one mail. No transaction is open while it draws, or waits for the server."""

    def __init__(self, site: Site, smtp: Smtp | None, owed: Owed) -> None:
        self.site, self.smtp, self.owed = site, smtp, owed
        with site.engine.connect() as db:
            account = account_by_id(db, owed.account_id) if owed.account_id else None
            self.table: Table | None = load_table(site, db, owed.game_id) if owed.game_id else None
            self.thread = queue.thread_of(db, owed) if self.table else Thread()
        self.name = account.name if account else ""
        self.address = account.address if account and self.table else owed.address or ""
        self.token = owed.token or new_token()

    def run(self) -> bool:
        if not self._may_go():
            return False
        if self.smtp:
            self.smtp.open()  # While the server is down, nothing is drawn or promised.
        letter = self._write()
        if not self._stamp(letter):
            return False
        raw = self._build(letter)
        try:
            if self.smtp:
                self.smtp.send(bounce_address(self.site.settings, self.token), self.address, raw)
        except Refused as refusal:
            self._give_up(refusal)
            return False
        self._finish(letter, raw)
        return True

    def _may_go(self) -> bool:
        now = self.site.now()
        with self.site.engine.begin() as db:
            verdict = self._verdict(db, now)
            if isinstance(verdict, str):
                queue.close(db, self.owed, now, verdict)
            elif verdict > now:
                queue.hold(db, self.owed, verdict)
            else:
                return True
        return False

    def _verdict(self, db: Connection, now: datetime) -> Outcome | datetime:
        """Why the mail is dropped, or else when it may go."""
        owed = self.owed
        if self.table and is_stale(self.table, owed, self.thread):
            return "stale"
        if self.site.settings.withholds(self.address):
            return "unwanted"
        if owed.kind != "sign-in" and is_bouncing(db, self.address):
            return "bounced"
        return delivery_time(db, now, owed.kind, owed.account_id, owed.game_id) or "unwanted"

    def _write(self) -> Letter:
        if not self.table:
            return letter_outside_games(self.owed.details)
        table, first = self.table, self.owed.written_after
        if first and first < table.game.seq:
            # Or this copy could ask for a move on a board that its token cannot vouch for.
            texts = [event.text for event, _ in table.game.entries[:first]]
            table = replace(table, game=replay(texts, table.game.seed))
        with self.site.engine.connect() as db:
            return game_letter(self.site, db, table, self.owed, self.thread)

    def _stamp(self, letter: Letter) -> bool:
        """An earlier copy may have arrived, so the token vouches only for what every copy shows."""
        owed = self.owed
        letter.subject = owed.subject or self.thread.subject or letter.subject
        seq = letter.seq if owed.seq is None else min(owed.seq, letter.seq)
        stamps = {
            "token": self.token,
            "sender": our_address(self.site.settings).addr_spec,
            "address": self.address,
            "subject": letter.subject,
            "written_after": letter.receipt.seq if letter.receipt else None,
        }
        with self.site.engine.begin() as db:
            if self.table and owed.account_id:
                token = unsubscribe_token(db, owed.account_id)
                letter.unsubscribe = f"{self.site.settings.base_url}/unsubscribe/{token}"
                letter.footer.append(Link("Unsubscribe", letter.unsubscribe))
            return queue.stamp(db, owed, self.site.now(), seq=seq, chat_id=letter.chat_id, **stamps)

    def _build(self, letter: Letter) -> bytes:
        envelope = Envelope(
            self.owed.kind,
            self.token,
            self.name,
            self.address,
            self.site.now(),
            self.owed.game_id,
            self.thread.tokens,
            self.owed.details.get("in_reply_to"),
        )
        guard = Guard.of(self.table.game) if self.table else Guard()
        return build(self.site.settings, envelope, letter, guard)

    def _give_up(self, refusal: Refused) -> None:
        log.warning("Mail %d was refused for good", self.owed.id)
        now, bounced = self.site.now(), isinstance(refusal, NoSuchMailbox)
        with self.site.engine.begin() as db:
            queue.close(db, self.owed, now, "bounced" if bounced else "refused", str(refusal))
            if bounced:
                record_bounce(db, self.address, str(refusal), now)

    def _finish(self, letter: Letter, raw: bytes) -> None:
        owed = self.owed
        with self.site.engine.begin() as db:
            queue.close(db, owed, self.site.now(), "sent")
            if not self.smtp:
                copy = {"id": owed.id, "headline": letter.headline, "raw": raw}
                insert_new(db, mailbox, copy)
