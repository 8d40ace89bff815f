"""The background tasks, and waking them. The database holds the work, so no wake-up is vital."""

import logging
import threading
import time
from typing import TYPE_CHECKING

from turnpost.service.settings import Settings

if TYPE_CHECKING:
    from celery import Celery

SEND_MAIL = "turnpost.send_mail"
READ_MAIL = "turnpost.read_mail"
MOVE_BOTS = "turnpost.move_bots"
POST_CHAT = "turnpost.post_chat"
SWEEP = "turnpost.sweep"
POLL_MAILBOX = "turnpost.poll_mailbox"
PRUNE = "turnpost.prune"
REVIEW = "turnpost.review"
SECONDS_APART = {
    SEND_MAIL: 2,
    READ_MAIL: 2,
    MOVE_BOTS: 2,
    POST_CHAT: 5,
    SWEEP: 5,
    POLL_MAILBOX: 15,
    PRUNE: 3600,
    REVIEW: 15,
}
"""How often each runs unasked. For those that are woken, this catches retries and lost calls."""

# One wake-up serves every move made before it, so a busy process need not send one for each.
_PAUSE_SECONDS = 0.15
_PAUSE_AFTER_FAILURE_SECONDS = 2

log = logging.getLogger(__name__)


def create_celery(settings: Settings) -> "Celery":
    """Make a Celery app that can reach the broker, for sending tasks or for running them."""
    from celery import Celery  # Commands that wake nobody need not load it.

    celery = Celery("turnpost", set_as_current=False)
    celery.conf.update(
        task_ignore_result=True,
        task_publish_retry=False,
        broker_connection_max_retries=None,
        broker_connection_retry_on_startup=True,
    )
    if settings.broker_url:
        celery.conf.update(
            broker_url=settings.broker_url,
            broker_transport_options={"socket_timeout": 10, "socket_connect_timeout": 2},
        )
    else:
        folder = settings.data / "queue"
        folder.mkdir(exist_ok=True)
        celery.conf.update(
            broker_url="filesystem://localhost",
            broker_transport="turnpost.service.hosting.file_queue:Transport",
            broker_transport_options={"data_folder_in": str(folder), "polling_interval": 0.1},
        )
    return celery


class TaskWaker:
    """Wakes tasks from a thread of its own, so that a broker that is down never holds up a move."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._tasks: set[str] = set()
        self._asked = threading.Condition()
        self._thread: threading.Thread | None = None

    def wake(self, task: str) -> None:
        with self._asked:
            self._tasks.add(task)
            if not self._thread or not self._thread.is_alive():
                self._thread = threading.Thread(target=self._forward, daemon=True)
                self._thread.start()
            self._asked.notify()

    def _forward(self) -> None:
        celery = create_celery(self._settings)
        while True:
            with self._asked:
                self._asked.wait_for(lambda: self._tasks)
                tasks, self._tasks = self._tasks, set()
            try:
                for task in tasks:
                    celery.send_task(task, ignore_result=True)
            except Exception as error:  # Whatever the broker does, the sweep does the work.
                log.warning("Could not wake a worker: %s", error)
                time.sleep(_PAUSE_AFTER_FAILURE_SECONDS)
            time.sleep(_PAUSE_SECONDS)
