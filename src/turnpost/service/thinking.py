"""Long computations, in a child process of low priority, so that they delay no mail or request.

The child has no database and loads only what its function needs.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from typing import Any, NamedTuple, Self, TypeVar

T = TypeVar("T")

PROMPT, PATIENT = 10, 19
"""How nice the child is: for work that a game waits for, and for work that must yield to that."""
WATCH_EVERY_SECONDS = 1.0
_LOOK_EVERY_SECONDS = 0.1

stopping = threading.Event()
"""Set when the worker is asked to stop, which it cannot while a task waits for a child."""


class Failed(Exception):
    """The function raised, or could not be handed over. It would do so again."""


class Died(Exception):
    """The child ended without an answer. Another try may go better."""


class Interrupted(Exception):
    """The worker is stopping. That is no fault of the work, which should be put back."""


class Progress(NamedTuple):
    done: int = 0
    total: int = 0


class Thinker:
    """A child process that starts with the first computation, and ends with the `with` block."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._child: tuple[subprocess.Popen[bytes], Connection] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._end()

    def compute(
        self, work: Callable[[], T], watch: Callable[[Progress], object] = lambda _: None
    ) -> T:
        """Return `work()`. It is pickled, so make it a `partial` of a module's own function.

        Meanwhile `watch` is called every second in this thread, with what the work last gave to
        `report`. Whatever it raises ends the child, and is raised here.
        """
        try:
            question = pickle.dumps(work)
        except Exception as error:  # An object may refuse in any way.
            raise Failed(f"The work cannot be handed to another process: {error}") from error
        try:
            answer: T = self._ask(question, watch)
        except BaseException:
            self._end()
            raise
        return answer

    def _ask(self, question: bytes, watch: Callable[[Progress], object]) -> Any:
        progress, watched = Progress(), time.monotonic()
        unsent: bytes | None = question
        while not stopping.is_set():
            match self._exchange(unsent):
                case "answer", answer:
                    return answer
                case "failure", trace:
                    raise Failed(trace)
                case "progress", latest:
                    progress = Progress(*latest)
            unsent = None
            if time.monotonic() - watched >= WATCH_EVERY_SECONDS:
                watch(progress)
                watched = time.monotonic()
        raise Interrupted

    def _exchange(self, question: bytes | None) -> tuple[str, Any] | None:
        try:
            _, pipe = self._child = self._child or self._start()
            if question:
                pipe.send_bytes(question)
            return pipe.recv() if pipe.poll(_LOOK_EVERY_SECONDS) else None
        except (EOFError, OSError) as error:
            raise Died(f"The thinking process ended or did not start: {error!r}") from error

    def _start(self) -> tuple[subprocess.Popen[bytes], Connection]:
        ours, theirs = Pipe()
        with theirs:
            start = f"from {__name__} import serve_parent; serve_parent({theirs.fileno()})"
            # -P: a file in the current folder must not stand in for a module.
            command = [sys.executable, "-P", "-c", start]
            child = subprocess.Popen(command, stdin=subprocess.PIPE, pass_fds=[theirs.fileno()])
        with suppress(OSError):  # It has ended already, or is nicer than that by inheritance.
            os.setpriority(os.PRIO_PROCESS, child.pid, self._niceness)
        return child, ours

    def _end(self) -> None:
        if self._child:
            (child, pipe), self._child = self._child, None
            child.kill()
            child.communicate()
            pipe.close()


class _Parent:
    """The child's way back to the process that started it."""

    pipe: Connection | None = None
    told_at = 0.0


def report(done: int, total: int) -> None:
    """Say how far the work has come, as often as is convenient. Outside a child it does nothing."""
    if _Parent.pipe and time.monotonic() - _Parent.told_at >= _LOOK_EVERY_SECONDS:
        _Parent.pipe.send(("progress", (done, total)))
        _Parent.told_at = time.monotonic()


def serve_parent(descriptor: int) -> None:
    """Do each piece of work that the parent sends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    pipe = _Parent.pipe = Connection(descriptor)
    with suppress(EOFError, OSError):
        while question := pipe.recv_bytes():
            try:
                pipe.send(("answer", pickle.loads(question)()))
            except Exception:
                pipe.send(("failure", traceback.format_exc()))


def _end_with_parent() -> None:
    os.read(0, 1)  # The input ends when the parent does, even by SIGKILL.
    os._exit(1)
