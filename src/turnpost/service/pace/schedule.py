"""When the sweep must next look at a game. Looking too early is harmless."""

from datetime import datetime, timedelta

from sqlalchemy import Connection, select

from turnpost.domain.game import OPEN, Game
from turnpost.service.games.sitting import Sitting
from turnpost.service.mail.outbox import release_held
from turnpost.service.pace.waits import waits
from turnpost.service.store.tables.games import seats, summaries

SHORTEST_INTERVAL = timedelta(hours=1)
"""The soonest that a player can ask to be reminded."""


def next_due(sitting: Sitting) -> datetime | None:
    """The earliest that anything can fall due, whatever the players have chosen.

    Every move pays for this, so it reads nothing. The sweep works out the exact time.
    """
    soonest = min(SHORTEST_INTERVAL, sitting.site.settings.remind_after)
    reminders = [wait.began + min(soonest, wait.warning) for wait in waits(sitting.game)]
    return min(reminders + deadlines(sitting.game), default=None)


def deadlines(game: Game) -> list[datetime]:
    return [turn.deadline for turn in game.turns.values() if not turn.overdue]


def look_again(db: Connection, now: datetime, account_id: str, game_id: str | None = None) -> None:
    """Have an account's held mail and its open games looked at, since its wishes have changed."""
    release_held(db, account_id, now)
    theirs = select(seats.c.game_id).where(seats.c.account_id == account_id)
    which = summaries.c.game_id == game_id if game_id else summaries.c.game_id.in_(theirs)
    still_open = summaries.c.status.in_(OPEN)
    db.execute(summaries.update().where(which, still_open).values(due_at=now))
