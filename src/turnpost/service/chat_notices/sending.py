"""Sending the outbox's rows that are for chat. It is a task apart, so that no mail waits for it."""

import logging
import time
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from datetime import datetime, timedelta

from turnpost.domain.errors import Invalid
from turnpost.service.accounts.preferences import language_of
from turnpost.service.chat_notices.wording import (
    Notice,
    club_notice,
    game_notice,
    notice_outside_games,
)
from turnpost.service.club.announcements import announcement
from turnpost.service.context import Caller, Site, Transaction, run
from turnpost.service.games.transaction import StoredGame, load_game
from turnpost.service.language import speaking
from turnpost.service.notifications.chat_channels import note_delivery, note_failure
from turnpost.service.notifications.chat_urls import destination_of
from turnpost.service.notifications.delivery import delivery_time, is_stale_in_chat
from turnpost.service.store import outbox
from turnpost.service.store.chat_channels import ChatChannel, Failure, channel_of
from turnpost.service.store.database import UNAVAILABLE, Connection
from turnpost.service.store.outbox_rows import OutboxRow, Outcome

CHANNELS_AT_ONCE = 8
"""Each gets one notice at a time, so a slow one takes up one thread and keeps its order."""
TRIES = 6
"""About a minute's worth. Then a channel counts as failing, and mail takes over."""
CLUB_NOTICES_KEPT = timedelta(days=1)
"""No mail stands behind these, so they are tried for longer."""
BATCH_SECONDS = 20
LOOK_AGAIN_SECONDS = 1

_MAY_PASS: tuple[Failure, ...] = ("busy", "unreachable")

log = logging.getLogger(__name__)


def post_due(site: Site) -> int:
    """Return how many notices have gone."""
    posted, until = 0, time.monotonic() + BATCH_SECONDS
    under_way: dict[str | None, Future[bool]] = {}
    with ThreadPoolExecutor(CHANNELS_AT_ONCE, "chat") as threads:
        # A batch ends, so that a worker can stop; but not while a slow service holds it anyway.
        while under_way or time.monotonic() < until:
            for owner, row_id in site.read(outbox.due_in_chat, site.now()):
                may_start = owner not in under_way and len(under_way) < CHANNELS_AT_ONCE
                if may_start and (row := run(Caller(site), outbox.claim_for_chat, row_id)):
                    under_way[owner] = threads.submit(_post, site, row)
            if not under_way:
                break
            wait(under_way.values(), LOOK_AGAIN_SECONDS, FIRST_COMPLETED)
            for owner in [owner for owner, attempt in under_way.items() if attempt.done()]:
                posted += under_way.pop(owner).result()
    return posted


def _post(site: Site, row: OutboxRow) -> bool:
    try:
        return _Dispatch(site, row).post()
    except UNAVAILABLE:
        raise
    except Exception:  # One notice that cannot be written must hold up no other.
        log.exception("Notice %d could not be written", row.id)
        run(Caller(site), outbox.leave_to_mail, row)
        return False


class _Dispatch:
    """One attempt at one notice. No transaction is open while it waits for the service."""

    def __init__(self, site: Site, row: OutboxRow) -> None:
        self.site, self.row = site, row
        self.stored = site.read(load_game, site, row.game_id) if row.game_id else None

    def post(self) -> bool:
        worker = Caller(self.site)
        if not (channel := run(worker, self._channel_if_due)):
            return False
        if failure := self._hand_over(channel):
            log.warning("Notice %d did not reach %s: %s", self.row.id, channel.service, failure)
            run(worker, self._fail, channel, failure)
            return False
        run(worker, self._finish, channel)
        return True

    def _channel_if_due(self, tx: Transaction) -> ChatChannel | None:
        verdict, channel = self._verdict(tx.db, tx.now), channel_of(tx.db, self.row.account_id)
        if isinstance(verdict, str):
            outbox.close(tx, self.row, verdict)
        elif not channel:
            outbox.leave_to_mail(tx, self.row)
        elif verdict > tx.now:
            outbox.hold(tx, self.row, verdict)
        return channel if verdict == tx.now else None

    def _verdict(self, db: Connection, now: datetime) -> Outcome | datetime:
        """Why the notice is dropped, or else when it may go."""
        row = self.row
        if self.stored and self._is_stale(db, self.stored):
            return "stale"
        return delivery_time(db, now, row.kind, row.account_id, row.game_id) or "unwanted"

    def _is_stale(self, db: Connection, stored: StoredGame) -> bool:
        if self.row.account_id:
            return is_stale_in_chat(db, stored, self.row)
        return not announcement(stored, opened=self.row.details["opened"])

    def _hand_over(self, channel: ChatChannel) -> Failure | None:
        try:
            destination = destination_of(channel.url, self.site.settings)
        except Invalid:
            return "disallowed"
        # A site without channels never loads Apprise.
        from turnpost.service.chat_notices.posting import post

        return post(destination, self._write(channel))

    def _write(self, channel: ChatChannel) -> Notice:
        site, row = self.site, self.row
        with speaking(channel.language or site.read(language_of, row.account_id)):
            if not self.stored:
                return notice_outside_games(site, row)
            if not row.account_id:
                return club_notice(site, self.stored, row)
            return site.read(game_notice, site, self.stored, row)

    def _finish(self, tx: Transaction, channel: ChatChannel) -> None:
        outbox.close(tx, self.row, "posted")
        note_delivery(tx, channel)

    def _fail(self, tx: Transaction, channel: ChatChannel, failure: Failure) -> None:
        row, is_test = self.row, "test" in self.row.details
        is_failing = is_test or channel.failure or failure not in _MAY_PASS or row.attempts >= TRIES
        is_kept = not (is_test or row.account_id) and tx.now - row.created_at < CLUB_NOTICES_KEPT
        if is_failing:
            note_failure(tx, channel, failure)
        if is_failing and not is_kept:
            outbox.leave_to_mail(tx, row)
        else:
            outbox.retry_later(tx, row, failure, deferred=False)
