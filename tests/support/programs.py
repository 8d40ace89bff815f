"""Real servers for tests, on free loopback ports."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from itertools import cycle, islice
from pathlib import Path

import psycopg
import pytest

# A server takes seconds to claim its port. So each process has a block of its own, below the
# ports that the system hands out meanwhile.
_BLOCK = 200
_FIRST_PORT = 10_000 + os.getpid() % 100 * _BLOCK
_PORTS = cycle(range(_FIRST_PORT, _FIRST_PORT + _BLOCK))


def need(program, package):
    """The path of a system program; without it, the test is skipped."""
    folders = [
        os.environ["PATH"],
        "/usr/sbin",
        *map(str, Path("/usr/lib/postgresql").glob("*/bin")),
    ]
    found = shutil.which(program, path=os.pathsep.join(folders))
    return found or pytest.skip(f"{program} is missing. On Debian: apt-get install {package}")


def free_port():
    for port in islice(_PORTS, _BLOCK):
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", port))
            return port
    pytest.fail(f"All {_BLOCK} ports from {_FIRST_PORT} are in use.")


def wait_for(condition, what="the condition", timeout=60):
    """Return the first true value of `condition()`."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return value


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Postgres:
    """A throwaway cluster, which can be killed and started again."""

    def __init__(self, folder, *, durable):
        self.folder, self.port, self.durable = folder, free_port(), durable
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(folder, self.user)
        initdb = [need("initdb", "postgresql"), "-N", "-A", "trust", "-U", "turnpost", "-E", "UTF8"]
        subprocess.run([*initdb, folder], user=self.user, cwd="/", check=True, capture_output=True)
        self.databases = 0

    def start(self):
        command = [need("postgres", "postgresql"), "-D", self.folder, "-p", str(self.port)]
        command += ["-h", "127.0.0.1", "-k", "", "-c", f"fsync={self.durable}"]
        self.process = subprocess.Popen(
            command, user=self.user, cwd="/", stderr=subprocess.DEVNULL, start_new_session=True
        )
        wait_for(self._answers, "PostgreSQL")

    def stop(self):
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def url(self, database="postgres"):
        return f"postgresql://turnpost@127.0.0.1:{self.port}/{database}"

    def new_database(self, encoding=None):
        """Return the name of a new database."""
        self.databases += 1
        name = f"site_{self.databases}"
        other = f"TEMPLATE template0 ENCODING {encoding} LOCALE 'C'"
        with psycopg.connect(self.url(), autocommit=True) as db:
            db.execute(f"CREATE DATABASE {name} {other if encoding else ''}")
        return name

    def _answers(self):
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True


@contextmanager
def running_postgres(*, durable=False):
    with tempfile.TemporaryDirectory(prefix="turnpost-postgres-") as folder:
        postgres = Postgres(folder, durable=durable)
        postgres.start()
        try:
            yield postgres
        finally:
            postgres.stop()
