"""The Celery worker and its tasks: `python -m turnpost.workers.worker`."""

import warnings
from collections.abc import Callable
from functools import partial
from typing import NoReturn

from celery import Celery, signals
from celery.exceptions import CPendingDeprecationWarning, SecurityWarning

from turnpost.service import thinking
from turnpost.service.bootstrap import build_site, channels
from turnpost.service.context import Site
from turnpost.service.games.strong_bots import move_bots
from turnpost.service.hosting.start_up import plain_errors, start_up
from turnpost.service.hosting.startup_checks import check_site
from turnpost.service.tasks import MOVE_BOTS, POLL_MAILBOX, PRUNE, REVIEW, SWEEP, create_celery
from turnpost.service.workflows.reviewing import make_reviews
from turnpost.service.workflows.sweep import prune, sweep
from turnpost.workers.coalescing import CoalescingTask


def _poll_mailbox(site: Site) -> None:
    if site.settings.imap_url:
        from turnpost.workers.imap import poll  # Most sites never need to load it.

        poll(site)


TASKS: dict[str, Callable[[Site], object]] = {
    **channels(),
    MOVE_BOTS: move_bots,
    SWEEP: sweep,
    POLL_MAILBOX: _poll_mailbox,
    PRUNE: prune,
    REVIEW: make_reviews,
}


def create_worker_app(site: Site) -> Celery:
    celery = create_celery(site.settings)
    celery.conf.update(
        worker_pool="threads",
        # One thread for each task, and one to take the wake-ups that come meanwhile.
        worker_concurrency=len(TASKS) + 1,
        # These cost nothing to hold, and with a limit the threads would wait for acknowledgements.
        worker_prefetch_multiplier=0,
        worker_enable_remote_control=False,
        worker_redirect_stdouts=False,
    )
    for name, job in TASKS.items():
        celery.task(name=name, shared=False)(CoalescingTask(name, partial(job, site)).run)
    return celery


def work(site: Site) -> NoReturn:
    """Run tasks until a signal says to stop, and then exit."""
    # It is about pickled tasks, which this worker does not accept.
    warnings.simplefilter("ignore", SecurityWarning)
    # And this one about tasks that are acknowledged late, which these are not.
    warnings.simplefilter("ignore", CPendingDeprecationWarning)
    # With a receiver here, Celery leaves the log as it is.
    signals.setup_logging.connect(lambda **_: None, weak=False)
    signals.worker_shutting_down.connect(lambda **_: thinking.stopping.set(), weak=False)
    worker = create_worker_app(site).Worker(
        quiet=True, without_gossip=True, without_mingle=True, without_heartbeat=True
    )
    worker.start()
    raise SystemExit(worker.exitcode)


def main() -> None:
    site = build_site(start_up("worker"))
    with plain_errors():
        check_site(site)
    work(site)


if __name__ == "__main__":
    main()
