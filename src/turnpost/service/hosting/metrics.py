"""Metrics for Prometheus. They describe the whole site, so any one web process can be asked."""

from collections.abc import Iterator
from typing import get_args

from prometheus_client import generate_latest
from prometheus_client.core import GaugeMetricFamily as Gauge
from prometheus_client.registry import Collector

from turnpost.domain.game import Status
from turnpost.service.hosting import vitals
from turnpost.service.site import Site

_BACKLOGS = {
    "outbox": (vitals.unsent_mail, "mails that should have been sent"),
    "inbox": (vitals.unread_mail, "mails that have come in and are not yet read"),
    "sweep": (vitals.unswept_games, "games that are due for a reminder or a deadline"),
}


class _Vitals(Collector):
    def __init__(self, site: Site) -> None:
        self._site = site

    def collect(self) -> Iterator[Gauge]:
        now = self._site.now()
        with self._site.engine.connect() as db:
            for name, (measure, what) in _BACKLOGS.items():
                size, age = measure(db, now)
                yield Gauge(f"turnpost_{name}_waiting", f"The number of {what}.", size)
                yield Gauge(f"turnpost_{name}_age_seconds", f"The longest wait of {what}.", age)
            swept, counts = vitals.last_sweep(db), vitals.games_by_status(db)
        yield Gauge(
            "turnpost_last_sweep_timestamp_seconds",
            "When beat, the broker and a worker last worked together.",
            swept.timestamp() if swept else 0,
        )
        games = Gauge("turnpost_games", "The number of stored games.", labels=["status"])
        for status in get_args(Status):
            games.add_metric([status], counts.get(status, 0))
        yield games


def exposition(site: Site) -> bytes:
    return generate_latest(_Vitals(site))
