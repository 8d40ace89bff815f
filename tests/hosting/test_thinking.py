"""Long computations in a child process."""

import os
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest

from tests.support.programs import wait_for
from tests.support.served import survivors
from turnpost.service import thinking
from turnpost.service.thinking import PROMPT, Died, Failed, Interrupted, Thinker

FOR_EVER = partial(time.sleep, 3600)


@pytest.fixture
def thinker(monkeypatch):
    monkeypatch.setattr(thinking, "WATCH_EVERY_SECONDS", 0)
    with Thinker(PROMPT) as thinker:
        yield thinker


def test_one_nice_child_does_all_the_work_and_ends_with_it():
    with Thinker(PROMPT) as thinker:
        child = psutil.Process(thinker.compute(os.getpid))
        assert thinker.compute(os.getpid) == child.pid != os.getpid()
        assert child.nice() >= PROMPT
    assert not child.is_running()


def test_work_that_fails_is_told_from_a_child_that_dies(thinker):
    with pytest.raises(Failed, match="ZeroDivisionError"):
        thinker.compute(partial(divmod, 1, 0))
    with pytest.raises(Failed, match="cannot be handed"):
        thinker.compute(lambda: None)
    with pytest.raises(Died):
        thinker.compute(partial(os._exit, 1))
    assert thinker.compute(partial(divmod, 7, 2)) == (3, 1)


def test_a_watcher_sees_progress_and_can_end_the_work(thinker):
    def watch(progress):
        if progress == (3, 8):
            raise TimeoutError

    child = psutil.Process(thinker.compute(os.getpid))
    work = f"import time, {thinking.__name__} as thinking; thinking.report(3, 8); time.sleep(3600)"
    with pytest.raises(TimeoutError):
        thinker.compute(partial(exec, work, {}), watch)
    assert not child.is_running()


def test_a_worker_that_is_stopping_waits_for_no_child(thinker):
    try:
        with pytest.raises(Interrupted):
            thinker.compute(FOR_EVER, lambda _: thinking.stopping.set())
    finally:
        thinking.stopping.clear()


def test_a_busy_child_dies_with_its_parent():
    script = f"""
import functools, {thinking.__name__} as thinking
thinker = thinking.Thinker(0)
thinker.compute(functools.partial(exec, "import os\\nprint(os.getpid(), flush=True)\\nwhile 1: 0"))
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
    wait_for(lambda: not survivors([child]), "the child to end")
