"""What every long-running process does first."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from turnpost.service.hosting.logs import start_logging
from turnpost.service.hosting.safety import refuse_unsafe
from turnpost.service.settings import BadSetting, Settings


@contextmanager
def plain_errors() -> Iterator[None]:
    """End with one line, not a traceback, when it is the host who must act."""
    try:
        yield
    except BadSetting as error:
        sys.exit(f"Error: {error}")


def start_up(process: str) -> Settings:
    with plain_errors():
        settings = Settings.read()
        refuse_unsafe(settings)
    start_logging(settings, process)
    return settings
