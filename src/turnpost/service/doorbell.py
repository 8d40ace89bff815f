"""Waking Celery tasks by name. The database holds the work, so a lost ring only delays it."""

import logging
import threading
from typing import Any

from turnpost.service.settings import Settings

SEND_MAIL = "turnpost.send_mail"
READ_MAIL = "turnpost.read_mail"

log = logging.getLogger(__name__)


def broker_config(settings: Settings) -> dict[str, Any]:
    """Celery's settings for reaching the broker, the same for senders and workers."""
    if settings.broker_url:
        return {"broker_url": settings.broker_url}
    queue = settings.data / "queue"
    (queue / "messages").mkdir(parents=True, exist_ok=True)
    return {
        "broker_url": "filesystem://",
        "broker_transport_options": {
            "data_folder_in": str(queue / "messages"),
            "data_folder_out": str(queue / "messages"),
            "control_folder": str(queue / "control"),
            "polling_interval": 0.1,
        },
    }


class Doorbell:
    """Rings from a thread of its own, so that a broker that is down never holds up a move."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._tasks: set[str] = set()
        self._rung = threading.Condition()
        self._thread: threading.Thread | None = None

    def ring(self, task: str) -> None:
        with self._rung:
            self._tasks.add(task)
            if not self._thread or not self._thread.is_alive():
                self._thread = threading.Thread(target=self._forward, daemon=True)
                self._thread.start()
            self._rung.notify()

    def _forward(self) -> None:
        from celery import Celery  # Commands that wake nobody need not load it.

        celery = Celery(set_as_current=False)
        celery.conf.update(broker_config(self._settings))
        while True:
            with self._rung:
                self._rung.wait_for(lambda: self._tasks)
                task = self._tasks.pop()
            try:
                celery.send_task(task, retry=False, ignore_result=True)
            except Exception as error:  # Whatever the broker does, the sweep does the work.
                log.warning("Could not wake %s: %s", task, error)
