"""Keeping child processes running, and leaving none behind."""

import logging
import os
import signal
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress

GRACE_SECONDS = 12
_STEADY_SECONDS = 30
_LONGEST_PAUSE_SECONDS = 30

# Its input ends when the supervisor does, even by SIGKILL; it then kills its process group.
_LIFELINE = ("/bin/sh", "-c", "read _; kill -KILL 0")

log = logging.getLogger(__name__)


class Child:
    """A command in a process group of its own, so that its own children end with it."""

    def __init__(self, name: str, command: Sequence[str], environ: Mapping[str, str]) -> None:
        self.name, self._command, self._environ = name, command, environ
        self._pause = 0.0
        self._restart_at: float | None = None
        self._start()

    def tend(self) -> None:
        """Start it again if it has ended: at once, but ever later if it keeps failing."""
        now = time.monotonic()
        if self._restart_at is None:
            if self._process.poll() is None and self._lifeline.poll() is None:
                return
            self.kill()
            if now - self._started > _STEADY_SECONDS:
                self._pause = 0
            self._restart_at = now + self._pause
            self._pause = min(2 * self._pause + 0.25, _LONGEST_PAUSE_SECONDS)
            log.warning("%s ended (status %d); restarting it.", self.name, self._process.returncode)
        if now >= self._restart_at:
            self._start()

    def ask_to_stop(self) -> None:
        self._process.terminate()

    def wait(self, until: float) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(max(0, until - time.monotonic()))

    def kill(self) -> None:
        if self._restart_at is None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._lifeline.pid, signal.SIGKILL)
            self._lifeline.communicate()
            self._process.wait()

    def _start(self) -> None:
        self._lifeline = subprocess.Popen(_LIFELINE, stdin=subprocess.PIPE, process_group=0)
        self._process = subprocess.Popen(
            self._command,
            env=self._environ,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            process_group=self._lifeline.pid,
        )
        self._started, self._restart_at = time.monotonic(), None


@contextmanager
def running(
    commands: Mapping[str, Sequence[str]], environ: Mapping[str, str]
) -> Iterator[list[Child]]:
    """Start the commands. At the end they may finish their work, unless interrupted again."""
    children: list[Child] = []
    try:
        children.extend(Child(name, command, environ) for name, command in commands.items())
        yield children
    finally:
        try:
            for child in children:
                child.ask_to_stop()
            deadline = time.monotonic() + GRACE_SECONDS
            for child in children:
                child.wait(deadline)
        finally:
            for child in children:
                child.kill()
