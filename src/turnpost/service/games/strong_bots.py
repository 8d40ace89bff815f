"""Strong bots' moves: noted as due with the log, thought out in a worker, and then submitted."""

import logging
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from turnpost.domain.errors import MoveError, Stale
from turnpost.domain.game import Game
from turnpost.domain.playing import play_for_bot
from turnpost.domain.search.choosing import BUDGET
from turnpost.domain.strong_bot import due_seat, not_before, search_for
from turnpost.service.context import Caller, Site, run
from turnpost.service.games.transaction import GameTransaction, act, load_game
from turnpost.service.store import bot_moves
from turnpost.service.store.bot_moves import Claim
from turnpost.service.store.database import UNAVAILABLE
from turnpost.service.tasks import MOVE_BOTS
from turnpost.service.thinking import PROMPT, Died, Failed, Interrupted, Progress, Thinker

LEASE = timedelta(seconds=6)
"""It is renewed every second, so this is how long a worker's death holds up the move."""
MOST_TRIES = 3
LONGEST_SEARCH = timedelta(minutes=2)

log = logging.getLogger(__name__)


class _Dropped(Exception):
    """The move is no longer due, or no longer this worker's to make."""


def note_due_move(tx: GameTransaction) -> None:
    """Project whether the game waits for a strong bot."""
    game = tx.game
    # While its rules fail a game has no position, and its row waits for them to be mended.
    if "strong" in game.levels and (game.over or not game.fault):
        is_due = due_seat(game) is not None
        bot_moves.set_due(tx.db, game.id, game.current().seq if is_due else None, not_before(game))
        if is_due:
            tx.tasks.add(MOVE_BOTS)


def move_bots(site: Site, budget: int = BUDGET) -> None:
    """Make due moves until there are none. Games take turns, a decision at a time."""
    with Thinker(PROMPT) as thinker, suppress(Interrupted):
        while move_next_bot(site, thinker, budget):
            pass


def move_next_bot(site: Site, thinker: Thinker, budget: int = BUDGET) -> bool:
    """Take up the move that has waited longest, and return whether there was one."""
    worker = Caller(site)
    if not (claim := run(worker, bot_moves.claim_next, LEASE)):
        return False
    try:
        _move(worker, claim, thinker, budget)
    except (_Dropped, Stale):
        pass  # Whatever changed the board has also noted what is due now.
    except Died as death:
        log.warning("The strong bot in game %s must think again: %s", claim.game_id, death)
        run(worker, bot_moves.put_back, claim, tried=True)
    except Interrupted:
        run(worker, bot_moves.put_back, claim, tried=False)
        raise
    except UNAVAILABLE:
        raise
    except Exception:  # Whatever is wrong with one game must not hold up the others.
        log.exception("The strong bot cannot move in game %s", claim.game_id)
        run(worker, bot_moves.hold, claim, bot_moves.LONGEST_HOLD)
    return True


def _move(worker: Caller, claim: Claim, thinker: Thinker, budget: int) -> None:
    site = worker.site
    game = site.read(load_game, site, claim.game_id).game
    if game.fault:
        raise Failed(game.fault)
    if (seat := due_seat(game)) is None:
        run(worker, bot_moves.drop, claim)
        return
    try:
        if claim.tries > MOST_TRIES:
            raise Failed(f"It was begun {MOST_TRIES} times, and never ended.")
        watch = partial(_watch, worker, claim, site.now())
        move = thinker.compute(search_for(game, seat, budget), watch)
        act(worker, game.id, _submit, game, seat, move)
    except (Failed, MoveError) as failure:
        log.error("The search in game %s failed, so the standard bot moves: %s", game.id, failure)
        act(worker, game.id, _submit, game, seat, None)


def _watch(worker: Caller, claim: Claim, began: datetime, _: Progress) -> None:
    if not run(worker, bot_moves.hold, claim, LEASE):
        raise _Dropped
    if worker.site.now() - began > LONGEST_SEARCH:
        raise Failed(f"It took more than {LONGEST_SEARCH}.")


def _submit(tx: GameTransaction, seen: Game, seat: int, move: str | None) -> None:
    # A question may have been put since the search was last watched.
    if not tx.game.over and (not_before(tx.game) or tx.now) <= tx.now:
        play_for_bot(tx.game, seat, seen.seq, move, tx.now)
