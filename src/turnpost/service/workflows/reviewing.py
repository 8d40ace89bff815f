"""Making the reviews that have been asked for. No transaction is open while one is worked out."""

import logging
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from turnpost.domain.errors import Refusal
from turnpost.domain.search.findings import Review
from turnpost.domain.search.review import BUDGET
from turnpost.service.context import Caller, Site, Transaction, run
from turnpost.service.games.transaction import begin, load_game
from turnpost.service.notifications.notices import post
from turnpost.service.store import reviews
from turnpost.service.store.database import UNAVAILABLE
from turnpost.service.store.reviews import Claim, Failure
from turnpost.service.thinking import PATIENT, Died, Failed, Interrupted, Progress, Thinker
from turnpost.service.workflows.log_review import review_log
from turnpost.service.workflows.reviews import FAILURES

MAX_ATTEMPTS = 3
"""A review that kills its worker must not hold up the queue for ever."""
LONGEST_REVIEW = timedelta(hours=3)
"""Nor must one that never ends. On a busy machine a sound one gets little of a core."""

log = logging.getLogger(__name__)


class _Overtaken(Exception):
    """This worker was taken for dead, and another has begun the review again."""


def make_reviews(site: Site, budget: int = BUDGET) -> None:
    """Work through the queue. Any number of workers may do so at once."""
    with Thinker(PATIENT) as thinker, suppress(Interrupted):
        while game_id := site.read(reviews.next_due, site.now()):
            if claim := run(Caller(site), reviews.claim, game_id):
                _make(site, thinker, claim, budget)


def close_review(tx: Transaction, claim: Claim, outcome: Review | Failure) -> None:
    """Store a review or its failure, and tell those who waited for it."""
    if isinstance(outcome, Review):
        waited, failure = reviews.close(tx, claim, findings=outcome.to_json()), None
    else:
        waited, failure = reviews.close(tx, claim, failure=outcome), FAILURES[outcome]
    table = begin(tx, claim.game_id)
    for account_id, by_mail in waited:
        seat = table.stored.require_seat(account_id)
        post(table, seat, "review", details={"mail_only": by_mail, "failure": failure})


def _make(site: Site, thinker: Thinker, claim: Claim, budget: int) -> None:
    worker = Caller(site)
    if claim.attempts > MAX_ATTEMPTS:
        run(worker, close_review, claim, "interrupted")
        return
    try:
        run(worker, close_review, claim, _work_out(site, thinker, claim, budget))
    except _Overtaken:
        log.warning("Another worker has taken over the review of game %s", claim.game_id)
    except Died as error:
        log.warning("The review of game %s was cut short: %s", claim.game_id, error)
        run(worker, reviews.release, claim, counted=True)
    except Interrupted:
        run(worker, reviews.release, claim, counted=False)
        raise


def _work_out(site: Site, thinker: Thinker, claim: Claim, budget: int) -> Review | Failure:
    game = site.read(load_game, site, claim.game_id).game
    texts = [event.text for event, _ in game.entries]
    try:
        work = partial(review_log, game.rules, texts, game.seed, budget)
        return thinker.compute(work, partial(_note_progress, site, claim, site.now()))
    except (Failed, Refusal) as error:
        log.error("The review of game %s failed: %s", claim.game_id, error)
        return "fault"


def _note_progress(site: Site, claim: Claim, began: datetime, progress: Progress) -> None:
    if site.now() - began > LONGEST_REVIEW:
        raise Failed(f"It took more than {LONGEST_REVIEW}.")
    percent = min(99, 100 * progress.done // max(progress.total, 1))
    # The work so far is worth keeping until the database is back.
    with suppress(*UNAVAILABLE):
        if not run(Caller(site), reviews.renew, claim, percent):
            raise _Overtaken
