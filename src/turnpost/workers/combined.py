"""The worker, beat and the SMTP listener in one process, as `turnpost serve` runs them.

`python -m turnpost.workers.combined --host H --port P`. They load much the same libraries, so
together they need little more memory than the worker alone.
"""

import asyncio
import logging
import os
import threading
from collections.abc import Callable

from turnpost.service.bootstrap import build_site
from turnpost.service.hosting.start_up import plain_errors, start_up
from turnpost.service.hosting.startup_checks import check_site
from turnpost.workers import beat, listener, worker

log = logging.getLogger("turnpost.workers.combined")


def _keep_running(name: str, work: Callable[[], object]) -> None:
    """Run a part in a thread. Should it end, so does the process, to be started again whole."""

    def run() -> None:
        try:
            work()
        except SystemExit as reason:
            log.error("%s", reason)
        except Exception:
            log.exception("The %s failed", name)
        os._exit(1)

    threading.Thread(target=run, name=name, daemon=True).start()


def main() -> None:
    host, port = listener.address_asked_for()
    site = build_site(start_up("worker"))
    with plain_errors():
        check_site(site)
    _keep_running(
        "listener", lambda: asyncio.run(listener.serve(site, host, port, asyncio.Event()))
    )
    _keep_running("beat", lambda: beat.keep_time(site.settings))
    worker.work(site)


if __name__ == "__main__":
    main()
