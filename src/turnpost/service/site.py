"""One running installation: what every use case needs, handed to it rather than imported."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime

from sqlalchemy import Engine

from turnpost.service.doorbell import Doorbell
from turnpost.service.settings import Settings
from turnpost.service.store.database import open_database
from turnpost.service.store.logs import Logs


def system_clock() -> datetime:
    return datetime.now(UTC)


def random_seed() -> str:
    return secrets.token_hex(32)


@dataclass(frozen=True)
class Site:
    settings: Settings
    engine: Engine
    now: Callable[[], datetime]
    wake: Callable[[str], None]
    """Ask a worker to run the named task soon. It never waits, and may be lost."""
    logs: Logs = field(default_factory=Logs)
    new_seed: Callable[[], str] = random_seed

    @classmethod
    def open(cls, settings: Settings) -> "Site":
        engine = open_database(settings.database_url)
        return cls(settings, engine, system_clock, Doorbell(settings).ring)
