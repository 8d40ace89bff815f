"""The one command path: load, decide, then store events, summary and mail in one transaction."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import OperationalError

from turnpost.domain.errors import Conflict
from turnpost.service.doorbell import SEND_MAIL
from turnpost.service.games.sitting import Sitting
from turnpost.service.games.table import load_table
from turnpost.service.mail.notices import post_notices
from turnpost.service.pace.orders import play_standing_orders
from turnpost.service.pace.schedule import next_due
from turnpost.service.site import Site
from turnpost.service.store.logs import Overtaken, append
from turnpost.service.store.summaries import write_summary

T = TypeVar("T")

# Each lost race means that another writer got through, so a few tries are enough.
_TRIES = 20
# Two commands can lock one game's rows in opposite orders. PostgreSQL then makes one the loser.
_DEADLOCK = "40P01"

_ONE_AT_A_TIME = threading.RLock()


def act(site: Site, game_id: str, decide: Callable[[Sitting], T]) -> T:
    """Let `decide` change a game, and commit whatever it did unless it raises.

    If another writer gets in first, `decide` is called again on the newer game, so it must have no
    effects outside the sitting. Bots have moved by the time that a command returns; standing
    orders are played after `decide`, so read the final game from the sitting afterwards.
    """

    def sit_down(db: Connection) -> Sitting:
        table = load_table(site, db, game_id)
        before, table.game = table.game, table.game.copy()
        return Sitting(site, db, table, before, site.now())

    for _ in range(_TRIES):
        try:
            return transact(site, sit_down, decide)
        except Overtaken:
            continue
        except OperationalError as error:
            if getattr(error.orig, "sqlstate", None) != _DEADLOCK:
                raise
    raise Conflict("Too much is happening in this game at once. Please try again.")


def transact(
    site: Site, sit_down: Callable[[Connection], Sitting], decide: Callable[[Sitting], T]
) -> T:
    with _queue(site), site.engine.begin() as db:
        sitting = sit_down(db)
        result = decide(sitting)
        if sitting.new_entries:
            play_standing_orders(sitting)
            append(db, sitting.game, after=sitting.stored_seq)
            post_notices(sitting)
            write_summary(db, sitting.game, next_due(sitting))
    site.logs.remember(sitting.game)
    if sitting.posted:
        site.wake(SEND_MAIL)
    return result


def _queue(site: Site) -> AbstractContextManager[object]:
    """SQLite has one writer, and makes the others sleep ever longer. A queue keeps waits even."""
    return _ONE_AT_A_TIME if site.engine.dialect.name == "sqlite" else nullcontext()
