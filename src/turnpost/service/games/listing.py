"""An account's games, from the summaries alone: it works even where a game's rules do not."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, select, tuple_

from turnpost.domain.game import Holder, Status
from turnpost.service.games.table import SEAT_NAME
from turnpost.service.store.tables.accounts import accounts
from turnpost.service.store.tables.games import seats, seeds, summaries


class Listed(NamedTuple):
    id: str
    ruleset: str
    status: Status
    seq: int
    head: str
    holders: list[Holder]
    scores: list[int]
    to_move: list[int]
    waiting_for: list[int]
    winners: list[int]
    created_at: datetime
    updated_at: datetime
    imported: bool
    seat: int
    """The account's own."""
    names: list[str]


def games_of(
    db: Connection,
    account_id: str,
    *,
    limit: int,
    statuses: Sequence[Status] = (),
    after: str | None = None,
) -> list[Listed]:
    """Newest first. `after` is the id of the last game on the page before."""
    order = summaries.c.created_at, summaries.c.game_id
    query = (
        select(summaries.c.game_id, *summaries.c[Listed._fields[1:-3]])
        .add_columns(seeds.c.imported, seats.c.seat)
        .select_from(seats.join(seeds).join(summaries))
        .where(seats.c.account_id == account_id)
        .order_by(*(column.desc() for column in order))
        .limit(limit)
    )
    if statuses:
        query = query.where(summaries.c.status.in_(statuses))
    if after:
        last = summaries.alias()
        mark = select(last.c.created_at, last.c.game_id).where(last.c.game_id == after)
        query = query.where(tuple_(*order) < mark.scalar_subquery())
    rows = db.execute(query).all()
    names = _names(db, [row.game_id for row in rows])
    return [Listed._make((*row, names[row.game_id])) for row in rows]


def _names(db: Connection, game_ids: list[str]) -> dict[str, list[str]]:
    names = defaultdict(list)
    query = select(seats.c.game_id, SEAT_NAME).select_from(seats.outerjoin(accounts))
    for game_id, name in db.execute(
        query.where(seats.c.game_id.in_(game_ids)).order_by(seats.c.seat)
    ):
        names[game_id].append(name)
    return names
