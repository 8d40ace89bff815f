"""Snoozing and muting one game. The other players are not told, and its clock runs on."""

from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from turnpost.domain.errors import Conflict, Invalid
from turnpost.service.games.sitting import Sitting
from turnpost.service.pace.preferences import LONGEST_INTERVAL, preferences_of
from turnpost.service.pace.schedule import SHORTEST_INTERVAL, look_again
from turnpost.service.store.database import upsert
from turnpost.service.store.tables.pace import hushes


class Hush(NamedTuple):
    muted: bool = False
    snoozed_at: datetime | None = None
    snoozed_until: datetime | None = None
    """It may have passed."""


_READ = select(*hushes.c[Hush._fields]).where(
    hushes.c.account_id == bindparam("account_id"), hushes.c.game_id == bindparam("game_id")
)


def hush_of(db: Connection, game_id: str, account_id: str) -> Hush:
    return Hush(*db.execute(_READ, {"game_id": game_id, "account_id": account_id}).first() or ())


def snooze(sitting: Sitting, account_id: str, span: timedelta) -> str:
    """Put the next reminder at the end of `span`. A muted game is no longer muted."""
    turn = sitting.game.turns.get(sitting.table.seat_of(account_id))
    if not SHORTEST_INTERVAL <= span <= LONGEST_INTERVAL:
        raise Invalid(f"You can snooze for 1 hour to {LONGEST_INTERVAL.days} days.")
    until, chosen = sitting.now + span, preferences_of(sitting.db, account_id)
    _store(sitting, account_id, Hush(False, sitting.now, until))
    answer = f"No reminders for this game until {chosen.local(until)}."
    if turn and not turn.overdue and turn.deadline <= until:
        return f"{answer} Your time runs out before then, on {chosen.local(turn.deadline)}."
    return answer


def mute(sitting: Sitting, account_id: str, muted: bool) -> str:
    """Either way, a snooze ends."""
    sitting.table.seat_of(account_id)
    _store(sitting, account_id, Hush(muted))
    if muted:
        return "This game is muted: no turn mail or reminders until you unmute it. Time runs on."
    return "Mail for this game is on."


def _store(sitting: Sitting, account_id: str, hush: Hush) -> None:
    if sitting.game.over:
        raise Conflict("The game is over, so it sends no more mail.")
    db, game_id, columns = sitting.db, sitting.game.id, hush._asdict()
    insert = upsert(db, hushes).values(account_id=account_id, game_id=game_id, **columns)
    db.execute(insert.on_conflict_do_update(index_elements=["account_id", "game_id"], set_=columns))
    look_again(db, sitting.now, account_id, game_id)
    sitting.posted = True
