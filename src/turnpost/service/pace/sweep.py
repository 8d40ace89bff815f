"""The periodic look at the games in which something has fallen due."""

import logging
from datetime import datetime, timedelta

from sqlalchemy import bindparam, select

from turnpost.domain import commands
from turnpost.domain.recording import settle
from turnpost.service.games.acting import act
from turnpost.service.games.sitting import Sitting
from turnpost.service.pace.allowances import forget_renewed
from turnpost.service.pace.away import record_absences
from turnpost.service.pace.downtime import beat, excuse_downtime, time_lost
from turnpost.service.pace.orders import play_standing_orders
from turnpost.service.pace.reminders import remind
from turnpost.service.pace.schedule import deadlines
from turnpost.service.pace.waits import Wait, waits
from turnpost.service.site import Site
from turnpost.service.store.tables.games import seats, summaries

BATCH = 500
RETRY_AFTER = timedelta(minutes=10)

_SET_DUE = summaries.update().where(summaries.c.game_id == bindparam("id"))
_CLAIM = _SET_DUE.where(summaries.c.seq == bindparam("at"), summaries.c.due_at <= bindparam("now"))

log = logging.getLogger(__name__)


def sweep(site: Site, account_id: str | None = None) -> int:
    """Look at the games that are due, or at one account's, and return how many there were."""
    now = site.now()
    due = select(summaries.c.game_id).where(summaries.c.due_at <= now)
    if account_id:
        theirs = select(seats.c.game_id).where(seats.c.account_id == account_id)
        due = due.where(summaries.c.game_id.in_(theirs))
    with site.engine.begin() as db:
        forget_renewed(db, now)
        beat(db, now)
        game_ids = db.scalars(due.order_by(summaries.c.due_at).limit(BATCH)).all()
    for game_id in game_ids:
        try:
            # Events leave only an estimate of what is due next, so a second look follows them.
            if act(site, game_id, _look):
                act(site, game_id, _look)
        except Exception:  # Whatever is wrong with one game must not hold up the others.
            log.exception("The sweep failed on game %s", game_id)
            with site.engine.begin() as db:
                db.execute(_SET_DUE, {"id": game_id, "due_at": now + RETRY_AFTER})
    return len(game_ids)


def _look(sitting: Sitting) -> bool:
    """Record what time has done to a game, or else send its reminders. Return which it was.

    Doing both at once would lock the summary before the log, against the order of every move.
    """
    if not sitting.game.over and not sitting.game.fault:
        _keep_time(sitting)
    if not sitting.new_entries:
        _send_reminders(sitting)
    return bool(sitting.new_entries)


def _keep_time(sitting: Sitting) -> None:
    game, now = sitting.game, sitting.now
    # Somebody may have resigned while the game's rules were failing, and nothing followed.
    settle(game, now)
    excuse_downtime(sitting)
    record_absences(sitting)
    for wait in _waits(sitting):
        if wait.ends and wait.ends <= now:
            if wait.kind == "invitation":
                commands.expire_invitation(game, now, wait.seat)
            elif wait.kind == "undo-request" and game.undo_request:
                commands.expire_undo_request(game, now)
    # An order that was given just as its turn began has been seen by neither command.
    play_standing_orders(sitting)
    commands.enforce_deadlines(game, now)


def _send_reminders(sitting: Sitting) -> None:
    game, db = sitting.game, sitting.db
    # Taking the row shuts out a second sweeper, which then finds that nothing is due.
    claim = {"id": game.id, "at": game.seq, "now": sitting.now, "due_at": None}
    if db.execute(_CLAIM, claim).rowcount:
        times: list[datetime | None] = [*deadlines(game)]
        for wait in _waits(sitting):
            times += remind(sitting, wait), wait.ends
        db.execute(_SET_DUE, {"id": game.id, "due_at": min(filter(None, times), default=None)})


def _waits(sitting: Sitting) -> list[Wait]:
    """A turn's downtime is in the log. That of an invitation or request is added here."""
    return [
        wait._replace(ends=wait.ends + time_lost(sitting.db, wait.began))
        if wait.ends and wait.kind != "turn"
        else wait
        for wait in waits(sitting.game)
    ]
