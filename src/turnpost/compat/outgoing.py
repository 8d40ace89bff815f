"""The outbox, and writing a letter."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Connection

from turnpost.compat.logs import presenter
from turnpost.compat.site import borrowed
from turnpost.compat.sitting import Table
from turnpost.domain.game import Game
from turnpost.domain.perspective import Perspective
from turnpost.service.accounts.addresses import Bounce
from turnpost.service.accounts.preferences import Preferences
from turnpost.service.boards.board import Scene
from turnpost.service.context import Site
from turnpost.service.mail.outgoing import game_status, wording
from turnpost.service.mail.outgoing.composing import compose
from turnpost.service.mail.outgoing.game_status import Recipient
from turnpost.service.mail.outgoing.inspection import queue_report
from turnpost.service.mail.outgoing.letter import Block, Letter, Opening
from turnpost.service.notifications import delivery
from turnpost.service.store import local_mailbox, outbox
from turnpost.service.store.outbox_rows import Kind, OutboxRow, Outcome, Thread, Trouble


class Reader(Recipient):
    def __init__(
        self, game: Game, seat: int, names: list[str], preferences: Preferences, now: datetime
    ) -> None:
        super().__init__(presenter(Perspective(game, seat), names), seat, preferences, now)


class Backlog(NamedTuple):
    due: int
    due_since: datetime | None
    held: int
    failing: list[Trouble]
    refused: list[Trouble]
    bouncing: list[Bounce]


def backlog(db: Connection, now: datetime) -> Backlog:
    found = queue_report(db, now)
    since = now - timedelta(seconds=found.due.oldest_seconds) if found.due.size else None
    return Backlog(
        found.due.size, since, found.held.size, found.failing, found.refused, found.bouncing
    )


def post_letter(
    db: Connection,
    now: datetime,
    kind: Kind,
    address: str,
    account_id: str | None,
    details: Mapping[str, object],
) -> None:
    outbox.add_letter(borrowed(db, now), kind, address, account_id, details)


def release_held(db: Connection, account_id: str, now: datetime) -> None:
    outbox.release_held(borrowed(db, now), account_id)


def retry_now(db: Connection, now: datetime) -> int:
    return outbox.retry_now(borrowed(db, now))


def due(db: Connection, now: datetime) -> list[int]:
    return list(outbox.due(db, now))


def claim(db: Connection, row_id: int, now: datetime) -> OutboxRow | None:
    return outbox.claim(borrowed(db, now), row_id)


def stamp(db: Connection, owed: OutboxRow, now: datetime, **columns: object) -> bool:
    return outbox.stamp(borrowed(db, now), owed, **columns)


def hold(db: Connection, owed: OutboxRow, until: datetime) -> None:
    # The caller's clock is unknown, and a hold is cut short if it ends long after the present.
    outbox.hold(borrowed(db, until), owed, until)


def retry_later(
    db: Connection, owed: OutboxRow, now: datetime, error: str, *, deferred: bool
) -> None:
    outbox.retry_later(borrowed(db, now), owed, error, deferred=deferred)


def close(
    db: Connection, owed: OutboxRow, now: datetime, outcome: Outcome, error: str | None = None
) -> None:
    outbox.close(borrowed(db, now), owed, outcome, error)


def thread_of(db: Connection, owed: OutboxRow) -> Thread:
    return outbox.thread_of(db, owed)


def prune(db: Connection, now: datetime) -> None:
    local_mailbox.prune(borrowed(db, now))
    outbox.prune(borrowed(db, now))


def is_stale(table: Table, owed: OutboxRow, thread: Thread) -> bool:
    return delivery.is_stale(table, owed, thread)


def opening(reader: Recipient, owed: OutboxRow) -> Opening:
    return wording.opening(reader, owed)


def seat_lost(reader: Recipient, owed: OutboxRow) -> Opening:
    return wording.seat_lost(reader, owed)


def story(reader: Recipient, after: int, title: str) -> list[Block]:
    """Tell the whole story in one block, where a letter now puts its start further down."""
    first, start = game_status.story(reader, after, title)
    end = [block for block in first if block.style == "list"]
    lines = [line for block in (*start, *end) for line in block.lines]
    return [block._replace(lines=lines, hint="") for block in end]


def decision(reader: Recipient, scene: Scene) -> Block:
    """Ask for a move with the board's own examples, where a letter now suggests whole turns."""
    ask = game_status.decision(reader, scene).first[0]
    return ask._replace(offers=reader.presenter.board.decision(scene).examples)


def game_letter(
    site: Site, db: Connection, table: Table, owed: OutboxRow, thread: Thread
) -> Letter:
    return compose(db, site, table, owed, thread)
