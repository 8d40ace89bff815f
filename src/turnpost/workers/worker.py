"""The Celery worker and its tasks: `python -m turnpost.workers.worker`."""

import warnings
from collections.abc import Callable
from functools import partial

from celery import Celery, signals
from celery.exceptions import CPendingDeprecationWarning, SecurityWarning

from turnpost.service.doorbell import READ_MAIL, SEND_MAIL, create_celery
from turnpost.service.hosting.fitness import require_fit
from turnpost.service.hosting.pruning import prune
from turnpost.service.hosting.start_up import plain_errors, start_up
from turnpost.service.mail.incoming.reading import read_waiting
from turnpost.service.mail.outgoing.sending import send_due
from turnpost.service.pace.sweep import sweep
from turnpost.service.site import Site
from turnpost.workers.errand import Errand
from turnpost.workers.schedule import POLL_MAILBOX, PRUNE, SWEEP


def _poll_mailbox(site: Site) -> None:
    if site.settings.imap_url:
        from turnpost.workers.imap import poll  # Most sites never need to load it.

        poll(site)


TASKS: dict[str, Callable[[Site], object]] = {
    SEND_MAIL: send_due,
    READ_MAIL: read_waiting,
    SWEEP: sweep,
    POLL_MAILBOX: _poll_mailbox,
    PRUNE: prune,
}


def create_worker_app(site: Site) -> Celery:
    celery = create_celery(site.settings)
    celery.conf.update(
        worker_pool="threads",
        # One thread for each errand, and one to take the rings that come meanwhile.
        worker_concurrency=len(TASKS) + 1,
        # Rings cost nothing to hold, and with a limit the threads would wait for acknowledgements.
        worker_prefetch_multiplier=0,
        worker_enable_remote_control=False,
        worker_redirect_stdouts=False,
    )
    for name, work in TASKS.items():
        celery.task(name=name, shared=False)(Errand(name, partial(work, site)).run)
    return celery


def main() -> None:
    site = Site.open(start_up("worker"))
    with plain_errors():
        require_fit(site)
    # It is about pickled tasks, which this worker does not accept.
    warnings.simplefilter("ignore", SecurityWarning)
    # And this one about tasks that are acknowledged late, which these are not.
    warnings.simplefilter("ignore", CPendingDeprecationWarning)
    # With a receiver here, Celery leaves the log as it is.
    signals.setup_logging.connect(lambda **_: None, weak=False)
    worker = create_worker_app(site).Worker(
        quiet=True, without_gossip=True, without_mingle=True, without_heartbeat=True
    )
    worker.start()
    raise SystemExit(worker.exitcode)


if __name__ == "__main__":
    main()
