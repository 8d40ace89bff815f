"""Open games that have been waiting for a long time, for the host."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, select

from turnpost.domain.events import read_event
from turnpost.domain.game import OPEN
from turnpost.service.games.table import SEAT_NAME
from turnpost.service.store.tables.accounts import accounts
from turnpost.service.store.tables.games import events, seats, summaries


class Stalled(NamedTuple):
    since: datetime
    id: str
    ruleset: str
    status: str
    waiting_for: dict[int, str]
    """Seats and their names."""


def stalled_games(db: Connection, before: datetime) -> Iterator[Stalled]:
    """Games in which nobody has acted since `before`. No rules are needed, so broken ones show."""
    query = select(*summaries.c["game_id", "ruleset", "status", "waiting_for"]).where(
        summaries.c.status.in_(OPEN), summaries.c.created_at <= before
    )
    for game_id, ruleset, status, waiting_for in db.execute(query).all():
        if (since := _last_action(db, game_id)) <= before:
            yield Stalled(since, game_id, ruleset, status, _names(db, game_id, waiting_for))


def _last_action(db: Connection, game_id: str) -> datetime:
    """The clock's events are no sign of life. The first event is never one of them."""
    log = select(events.c.text).where(events.c.game_id == game_id)
    latest = log.order_by(events.c.seq.desc()).limit(1)
    event = read_event(db.execute(latest).one().text)
    while event.channel == "clock":
        event = read_event(db.execute(latest.where(events.c.seq < event.seq)).one().text)
    return event.at


def _names(db: Connection, game_id: str, numbers: list[int]) -> dict[int, str]:
    query = select(seats.c.seat, SEAT_NAME).select_from(seats.outerjoin(accounts))
    rows = db.execute(query.where(seats.c.game_id == game_id, seats.c.seat.in_(numbers)))
    return {row.seat: row.name for row in rows}
