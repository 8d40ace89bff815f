"""Sending whatever is due. Any number of workers may do so at once."""

import logging
import time
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import partial

from turnpost.service.accounts.addresses import block_address, is_bouncing, printable_reason
from turnpost.service.accounts.people import account_by_id
from turnpost.service.accounts.preferences import Preferences, preferences_of, unsubscribe_token
from turnpost.service.context import Caller, Site, Transaction, run
from turnpost.service.games.transaction import load_game
from turnpost.service.language import LANGUAGES, gettext, speaking
from turnpost.service.mail.addressing import bounce_address, new_token, our_address
from turnpost.service.mail.outgoing.composing import compose, league_letter, ways_to_switch
from turnpost.service.mail.outgoing.connections import Connections
from turnpost.service.mail.outgoing.guard import Guard
from turnpost.service.mail.outgoing.letter import Letter, Link, letter_outside_games
from turnpost.service.mail.outgoing.message import Envelope, build
from turnpost.service.mail.outgoing.smtp import Deferred, NoSuchMailbox, Refused, Smtp, Undelivered
from turnpost.service.notifications.delivery import delivery_time, is_stale, still_owed
from turnpost.service.store import local_mailbox, outbox
from turnpost.service.store.database import UNAVAILABLE, Connection
from turnpost.service.store.outbox_rows import OutboxRow, Outcome, Thread
from turnpost.service.tasks import SEND_MAIL

BATCH_SECONDS = 20
"""After this long a sender makes way for the worker's other tasks, and asks to be called again."""
LOOK_AGAIN_SECONDS = 1
"""How soon urgent mail is noticed behind a backlog."""
RENEW_SECONDS = outbox.LEASE.total_seconds() / 4

log = logging.getLogger(__name__)


def send_due(site: Site) -> int:
    """Return how many mails have gone."""
    if not site.settings.smtp_url:
        return _send_to_local_mailbox(site)
    with Connections[OutboxRow](site.settings, partial(_send, site)) as connections:
        _Batch(site, connections).send()
    return connections.sent


def _send_to_local_mailbox(site: Site) -> int:
    sent, until = 0, time.monotonic() + BATCH_SECONDS
    while due := site.read(outbox.due, site.now()):
        for row in _claims(site, due):
            sent += _send(site, None, row)
            if time.monotonic() > until:
                site.wake(SEND_MAIL)
                return sent
    return sent


def _claims(site: Site, row_ids: Iterable[int]) -> Iterator[OutboxRow]:
    """Claim one row after another, until it is time to look for more urgent ones."""
    until = time.monotonic() + LOOK_AGAIN_SECONDS
    for row_id in row_ids:
        if row := run(Caller(site), outbox.claim, row_id):
            yield row
        if time.monotonic() > until:
            return


class _Batch:
    """It lasts while any mail awaits its acknowledgement, and sends what comes due meanwhile."""

    def __init__(self, site: Site, connections: Connections[OutboxRow]) -> None:
        self.site, self.connections = site, connections
        self._renewed = time.monotonic()

    def send(self) -> None:
        until = time.monotonic() + BATCH_SECONDS
        while True:
            try:
                self._renew_leases()
                started = self._start_due()
            except UNAVAILABLE:
                if not self.connections.under_way:
                    raise
                started = False
            if self.connections.under_way:
                if not started:
                    self.connections.pause()
            elif not started:
                return
            elif time.monotonic() > until:
                self.site.wake(SEND_MAIL)
                return

    def _start_due(self) -> bool:
        """Return whether it is worth looking again at once."""
        connections = self.connections
        ours = {row.id for row in connections.under_way}
        due = self.site.read(outbox.due, self.site.now())

        def may_start(row_id: int) -> bool:
            return row_id not in ours and connections.has_room(urgent=due[row_id])

        worth_it = any(map(may_start, due))
        for row in _claims(self.site, filter(may_start, due)):
            connections.start(row)
        return worth_it

    def _renew_leases(self) -> None:
        if time.monotonic() - self._renewed > RENEW_SECONDS:
            run(Caller(self.site), outbox.renew, self.connections.under_way)
            self._renewed = time.monotonic()


def _send(site: Site, smtp: Smtp | None, row: OutboxRow) -> bool:
    try:
        return _Dispatch(site, smtp, row).send()
    except Undelivered as error:
        reason, deferred = str(error), isinstance(error, Deferred)
        log.warning("Mail %d has to wait: %s", row.id, reason)
    except Exception as error:  # One mail that cannot be written must hold up no other.
        reason, deferred = f"It could not be written: {printable_reason(repr(error))}", False
        log.exception("Mail %d could not be written", row.id)
    run(Caller(site), outbox.retry_later, row, reason, deferred=deferred)
    return False


class _Dispatch:
    """One attempt at one mail. No transaction is open while it draws, or waits for the server."""

    def __init__(self, site: Site, smtp: Smtp | None, row: OutboxRow) -> None:
        self.site, self.smtp, self.row = site, smtp, row
        account = site.read(account_by_id, row.account_id) if row.account_id else None
        self.stored = site.read(load_game, site, row.game_id) if row.game_id else None
        self.thread = site.read(outbox.thread_of, row) if self.stored else Thread()
        if self.stored:
            self.row = still_owed(self.stored, row)
        chosen = site.read(preferences_of, account.id) if account else Preferences()
        self.text_only = chosen.text_only
        asked_in = row.details.get("language")
        self.language = asked_in if asked_in in LANGUAGES else chosen.language
        self.name = account.name if account else ""
        self.address = account.address if account and self.stored else row.address or ""
        self.token = row.token or new_token()

    def send(self) -> bool:
        worker = Caller(self.site)
        if not run(worker, self._may_go):
            return False
        if self.smtp:
            self.smtp.open()  # While the server is down, nothing is drawn or promised.
        with speaking(self.language):
            letter = self._write().translated()
            if not run(worker, self._stamp, letter):
                return False
            raw = self._build(letter)
        try:
            if self.smtp:
                self.smtp.send(bounce_address(self.site.settings, self.token), self.address, raw)
        except Refused as refusal:
            run(worker, self._give_up, refusal)
            return False
        run(worker, self._finish, letter, raw)
        return True

    def _may_go(self, tx: Transaction) -> bool:
        verdict = self._verdict(tx.db, tx.now)
        if isinstance(verdict, str):
            outbox.close(tx, self.row, verdict)
        elif verdict > tx.now:
            outbox.hold(tx, self.row, verdict)
        return verdict == tx.now

    def _verdict(self, db: Connection, now: datetime) -> Outcome | datetime:
        """Why the mail is dropped, or else when it may go."""
        row = self.row
        if self.stored and is_stale(self.stored, row, self.thread):
            return "stale"
        if self.site.settings.withholds(self.address):
            return "unwanted"
        if row.kind != "sign-in" and is_bouncing(db, self.address):
            return "bounced"
        kind = "answer" if row.is_answer else row.kind
        return delivery_time(db, now, kind, row.account_id, row.game_id) or "unwanted"

    def _write(self) -> Letter:
        if self.row.kind == "league":
            return self.site.read(league_letter, self.row)
        if not self.stored:
            letter = letter_outside_games(self.row.details)
            letter.blocks[:0] = self.site.read(ways_to_switch, self.row)
            return letter
        stored, first = self.stored, self.row.written_after
        if first and first < stored.game.seq:
            # Or this copy could ask for a move on a board that its token cannot vouch for.
            stored = stored.as_of(first)
        return self.site.read(compose, self.site, stored, self.row, self.thread)

    def _stamp(self, tx: Transaction, letter: Letter) -> bool:
        """Store the mail's token, which vouches only for a board that every copy has shown."""
        row = self.row
        kept = None if row.details.get("new_subject") else self.thread.subject
        letter.subject = row.subject or kept or letter.subject
        seq = letter.seq if row.seq is None else min(row.seq, letter.seq)
        stamps = {
            "token": self.token,
            "sender": our_address(self.site.settings).addr_spec,
            "address": self.address,
            "subject": letter.subject,
            "names_itself": True,
            "suggested": letter.suggested,
            "error": None,  # Or the host's `--retry` would take the mail for a failing one.
            "written_after": letter.receipt.seq if letter.receipt else None,
        }
        if (self.stored or row.kind == "league") and row.account_id:
            token = unsubscribe_token(tx.db, row.account_id)
            letter.unsubscribe = f"{self.site.settings.base_url}/unsubscribe/{token}"
            letter.footer = [*letter.footer, Link(gettext("Unsubscribe"), letter.unsubscribe)]
        return outbox.stamp(tx, row, seq=seq, chat_id=letter.chat_id, **stamps)

    def _build(self, letter: Letter) -> bytes:
        envelope = Envelope(
            self.row.kind,
            self.token,
            self.name,
            self.address,
            self.site.now(),
            self.row.game_id,
            self.thread.tokens,
            self.row.details.get("in_reply_to"),
            self.text_only,
        )
        guard = Guard.of(self.stored.game, self.stored.catalogue) if self.stored else Guard()
        return build(self.site.settings, envelope, letter, guard)

    def _give_up(self, tx: Transaction, refusal: Refused) -> None:
        log.warning("Mail %d was refused: %s", self.row.id, refusal)
        bounced = isinstance(refusal, NoSuchMailbox)
        outbox.close(tx, self.row, "bounced" if bounced else "refused", str(refusal))
        if bounced:
            block_address(tx, self.address, str(refusal))

    def _finish(self, tx: Transaction, letter: Letter, raw: bytes) -> None:
        outbox.close(tx, self.row, "sent")
        if not self.smtp:
            local_mailbox.add(tx.db, self.row.id, letter.headline, raw)
