"""Celery beat: `python -m turnpost.workers.beat`. It only wakes tasks, and loads none of them."""

import logging
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from celery.beat import ScheduleEntry, Scheduler, Service
from celery.schedules import schedule

from turnpost.service.hosting.start_up import start_up
from turnpost.service.settings import Settings
from turnpost.service.tasks import SECONDS_APART, create_celery

log = logging.getLogger("turnpost.workers.beat")


class _Scheduler(Scheduler):
    """It keeps no file, since due times are in the database, and it outlasts a broker's absence."""

    producer: Any = None

    def apply_entry(self, entry: ScheduleEntry, producer: Any = None) -> None:
        try:
            self.app.send_task(str(entry.task), ignore_result=True)
        except Exception as error:  # The next tick tries again.
            log.warning("Could not wake %s: %s", entry.name, error)


def timetable(elapsed: Callable[[], float] = time.monotonic) -> dict[str, dict[str, object]]:
    """Pace the tasks by a clock that cannot be set.

    By the system's, a task that last ran while that was a year ahead would next run in a year.
    """

    def now() -> datetime:
        return datetime.fromtimestamp(elapsed(), UTC)

    return {
        task: {"task": task, "schedule": schedule(seconds, nowfun=now)}
        for task, seconds in SECONDS_APART.items()
    }


def keep_time(settings: Settings) -> None:
    """Wake each task at its intervals, for ever."""
    celery = create_celery(settings)
    celery.conf.result_expires = None  # Or Celery adds a task to clear results, and there are none.
    celery.conf.beat_schedule = timetable()
    Service(celery, scheduler_cls=_Scheduler).start()


def main() -> None:
    settings = start_up("beat")
    with suppress(KeyboardInterrupt):
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        keep_time(settings)


if __name__ == "__main__":
    main()
