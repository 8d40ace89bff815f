"""The periodic work: the games in which something has fallen due, and rows that are too old."""

import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta

from turnpost.domain import commands
from turnpost.domain.clocks import LONGEST_TIME
from turnpost.domain.errors import Conflict, Invalid
from turnpost.domain.events import Actor
from turnpost.domain.recording import settle
from turnpost.service.accounts.credentials import prune_links
from turnpost.service.accounts.preferences import absences_of
from turnpost.service.club.leagues.rounds import keep_leagues
from turnpost.service.context import Caller, Site, Transaction, run
from turnpost.service.games.downtime import (
    FAR_AHEAD,
    beat,
    correct_dates,
    excuse_downtime,
    last_sweep,
    time_lost,
)
from turnpost.service.games.idempotency import forget_answers
from turnpost.service.games.open_seats import closes_at
from turnpost.service.games.orders import play_standing_orders
from turnpost.service.games.transaction import GameTransaction, act
from turnpost.service.games.unseating import unseat_suspended
from turnpost.service.notifications.questions import Wait, deadlines, waits
from turnpost.service.notifications.reminders import next_due, remind
from turnpost.service.store import inbox, local_mailbox, outbox, summaries
from turnpost.service.store.allowances import forget_renewed

BATCH = 500
RETRY_AFTER = timedelta(minutes=10)

log = logging.getLogger(__name__)


def sweep(site: Site, account_id: str | None = None) -> int:
    """Look at the games that are due, or at one account's, and return how many there were."""
    clock = Caller(site)
    if not run(clock, _begin_sweep):
        return 0
    for game_id in site.read(summaries.dated_after, site.now() + FAR_AHEAD, BATCH):
        _try(clock, game_id, _set_back)
    game_ids = site.read(summaries.due_games, site.now(), account_id, BATCH)
    for game_id in game_ids:
        # Events leave only an estimate of what is due next, so a second look follows them.
        if _try(clock, game_id, _look):
            _try(clock, game_id, _look)
    if not account_id:
        keep_leagues(site)
    return len(game_ids)


def prune(site: Site) -> None:
    """Forget what is no longer needed. Each table's owner knows how long to keep its rows."""
    if (swept := site.read(last_sweep)) and site.now() - swept > LONGEST_TIME:
        return  # By a clock that has leapt, and that the sweep still doubts, everything is old.
    for forget in (prune_links, forget_answers, inbox.prune, local_mailbox.prune, outbox.prune):
        run(Caller(site), forget)


def update_summary(tx: GameTransaction) -> None:
    """Write a game's summary, with the time at which the sweep must next look at it."""
    summaries.write_summary(tx.db, tx.game, next_due(tx), tx.stored.settings)


def _begin_sweep(tx: Transaction) -> bool:
    believed = beat(tx.db, tx.now)
    if believed:
        forget_renewed(tx.db, tx.now)
        # The senders go by their own clock, even one that the sweep doubts or never sees.
        outbox.make_due_again(tx.db, tx.now + outbox.LONGEST_HOLD + FAR_AHEAD, tx.now)
    else:
        log.warning("The clock has jumped, so the sweep waits to see whether it stays so")
    return believed


def _try(clock: Caller, game_id: str, use_case: Callable[[GameTransaction], bool]) -> bool:
    try:
        return act(clock, game_id, use_case).result
    except Exception:  # Whatever is wrong with one game must not hold up the others.
        log.exception("The sweep failed on game %s", game_id)
        run(clock, summaries.set_due, game_id, clock.site.now() + RETRY_AFTER)
        return False


def _set_back(tx: GameTransaction) -> bool:
    """Correct a game that is dated in the future, and release the mail that was dated with it."""
    for seat in tx.stored.seats:
        if seat.account_id:
            outbox.release_held(tx, seat.account_id)
    return correct_dates(tx)


def _look(tx: GameTransaction) -> bool:
    """Record what time has done to a game, or else send its reminders. Return which it was.

    Doing both at once would lock the summary before the log, against the order of every move.
    """
    if not tx.game.over and not tx.game.fault:
        _keep_time(tx)
    if not tx.new_entries:
        _send_reminders(tx)
    return bool(tx.new_entries)


def _keep_time(tx: GameTransaction) -> None:
    game, now = tx.game, tx.now
    if (closing := closes_at(game)) and closing <= now:
        commands.expire_table(game, now)
        return
    # Somebody may have resigned while the game's rules were failing, and nothing followed.
    settle(game, now)
    excuse_downtime(tx)
    unseat_suspended(tx)
    if game.over:
        return
    record_absences(tx)
    for wait in _waits(tx):
        if wait.ends and wait.ends <= now:
            if wait.kind == "invitation":
                commands.expire_invitation(game, now, wait.seat)
            elif wait.kind == "undo-request" and game.undo_request:
                commands.expire_undo_request(game, now)
    # An order that was given just as its turn began has been seen by neither command.
    play_standing_orders(tx)
    commands.enforce_deadlines(game, now)


def _send_reminders(tx: GameTransaction) -> None:
    if summaries.claim_due(tx.db, tx.game, tx.now):
        times: list[datetime | None] = [*deadlines(tx.game)]
        for wait in _waits(tx):
            times += remind(tx, wait), wait.ends
        # The whole row, since one that an earlier release wrote lacks some of its columns.
        due_at = min(filter(None, times), default=None)
        summaries.write_summary(tx.db, tx.game, due_at, tx.stored.settings)


def _waits(tx: GameTransaction) -> list[Wait]:
    """A turn's downtime is in the log. That of an invitation or request is added here."""
    return [
        wait._replace(ends=wait.ends + time_lost(tx.db, wait.began))
        if wait.ends and wait.kind != "turn"
        else wait
        for wait in waits(tx.game)
    ]


def record_absences(tx: GameTransaction) -> None:
    """Bring a game's log in line with what its players have said."""
    game, now = tx.game, tx.now
    seated = {tx.stored.seats[seat].account_id or "": seat for seat in game.humans}
    for account_id, until, channel in absences_of(tx.db, list(seated)):
        by = Actor(seated[account_id], channel, now)
        recorded = game.away_until(seated[account_id], now)
        # A log that is full takes no more absences, but its deadlines still hold. Nor does
        # any log take one that was reckoned from a wrong clock.
        with suppress(Conflict, Invalid):
            if until and until > now:
                if until != recorded:
                    commands.go_away(game, by, until)
            elif recorded:
                commands.come_back(game, by)
