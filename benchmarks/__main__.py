"""`make bench`, or `python -m benchmarks [NAME ...]`: prints the table of docs/performance.md."""

import argparse
import os
import platform
import signal
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks import sizing
from benchmarks.measuring import Row

NAMES = (
    "moves",
    "rebuild",
    "undo",
    "scale",
    "club",
    "mail",
    "thinking",
    "weight",
    "memory",
    "storage",
    "pairing",
)
LONG = ("strength", "reviews")
"""Run only when they are named, since each takes up to two hours of one core."""


def show(row):
    print(f"| {' | '.join(row)} |", flush=True)


def main():
    known = ", ".join(NAMES + LONG)
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {known}")
    names = parser.parse_args().names or NAMES
    if unknown := set(names) - {*NAMES, *LONG}:
        parser.error(f"there is no benchmark {min(unknown)!r}; choose from {known}")
    # Unwinding is what stops the servers that a benchmark has started.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    machine = f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"
    print(f"{machine}; load average at the start {os.getloadavg()[0]:.1f}\n")
    show(Row._fields)
    show(["---"] * len(Row._fields))
    figures = {}
    for name in names:
        # Not in /tmp, which is often memory, where a commit would cost nothing.
        with tempfile.TemporaryDirectory(prefix="turnpost-bench-", dir="/var/tmp") as folder:
            for row in import_module(f"benchmarks.{name}").run(Path(folder), figures):
                show(row)
    if set(names) == set(NAMES):
        print(f"\n{sizing.table(figures)}")


main()
