"""The two ways of running Turnpost, and what can go wrong with each.

A fault is a context manager: the harm is done on entry, and mended on exit.
"""

import signal
import subprocess
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain

import psutil
import psycopg

from tests.support.fleet import Fleet, kill_tree, running_redis
from tests.support.programs import need, running_postgres, wait_for
from tests.support.served import WORKER, Served, survivors


def limit_files(processes, size):
    """With a limit of 0, every write to a file fails, as it does on a full disk."""
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            command = [need("prlimit", "util-linux"), f"--pid={process.pid}", f"--fsize={size}:"]
            ids = {"user": process.uids().real, "group": process.gids().real}
            done = subprocess.run(command, capture_output=True, cwd="/", **ids)
            assert done.returncode == 0 or not process.is_running(), done.stderr


class Community:
    """Two web servers and two workers, on PostgreSQL and Redis."""

    def __init__(self, stack, folder, office):
        self.office = office
        self.postgres = stack.enter_context(running_postgres(durable=True))
        self.redis = stack.enter_context(running_redis(folder))
        servers = {"DATABASE_URL": self.postgres.url(), "BROKER_URL": self.redis.url}
        self.fleet = fleet = stack.enter_context(Fleet(folder, SMTP_URL=office.url, **servers))
        self.site, self.environ = fleet.site, fleet.environ
        self.web_ports = [fleet.add("web", "--workers=1").port for _ in range(2)]
        self.smtp_port = fleet.add("mail-in").port
        for role in ("worker", "worker", "beat"):
            fleet.add(role)
        fleet.wait_until_up()

    def faults(self):
        programs = self.fleet.programs
        return {
            "web killed": partial(self._killed, programs["web"][0]),
            "listener killed": partial(self._killed, *programs["mail-in"]),
            "worker and beat killed": partial(
                self._killed, programs["worker"][0], *programs["beat"]
            ),
            "Redis killed": partial(self._killed, self.redis),
            "Redis frozen": self._redis_frozen,
            "PostgreSQL killed": self._postgres_killed,
            "disk full": self._disk_full,
        }

    def workers(self):
        return [psutil.Process(worker.process.pid) for worker in self.fleet.programs["worker"]]

    def senders_killed(self):
        return self._killed(*self.fleet.programs["worker"])

    @contextmanager
    def database_lost(self):
        with self._killed(*chain(*self.fleet.programs.values())):
            self.site.engine.dispose()
            with psycopg.connect(self.postgres.url(), autocommit=True) as db:
                db.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
            yield

    @contextmanager
    def _killed(self, *programs):
        for program in programs:
            program.kill()
        yield
        for program in programs:
            program.start()
        for program in programs:
            program.wait_until_up()

    @contextmanager
    def _redis_frozen(self):
        self.redis.process.send_signal(signal.SIGSTOP)
        yield
        self.redis.process.send_signal(signal.SIGCONT)

    @contextmanager
    def _postgres_killed(self):
        if self.postgres.process.poll() is None:
            kill_tree(self.postgres.process.pid)
        self.postgres.process.wait()
        yield
        self.postgres.start()

    @contextmanager
    def _disk_full(self):
        server = psutil.Process(self.postgres.process.pid)
        limit_files([server, *server.children()], 0)
        yield
        # PostgreSQL stops when it cannot write its log.
        with self._postgres_killed():
            pass


class OneMachine:
    """`turnpost serve`, on SQLite and the file queue. It restarts its children by itself."""

    def __init__(self, stack, folder, office):
        self.office = office
        self.served = stack.enter_context(Served(folder, SMTP_URL=office.url))
        self.site, self.smtp_port = self.served.site, self.served.smtp_port
        self.web_ports = [self.served.port]
        self.environ = self.served.environ

    def faults(self):
        return {
            "web killed": partial(self._killed, "gunicorn"),
            "worker, beat and listener killed": partial(self._killed, WORKER),
            "serve killed": self._serve_killed,
            "disk full": self._disk_full,
        }

    def workers(self):
        return [self.served.child(WORKER)]

    def senders_killed(self):
        return self._killed(WORKER)

    @contextmanager
    def database_lost(self):
        with self._serve_killed():
            self.site.engine.dispose()
            for file in self.served.data.glob("turnpost.db*"):
                file.unlink()
            yield

    @contextmanager
    def _killed(self, *modules):
        for module in modules:
            kill_tree(self.served.child(module).pid)
        yield

    @contextmanager
    def _serve_killed(self):
        processes = self.served.processes()
        self.served.process.kill()
        self.served.process.wait()
        wait_for(lambda: not survivors(processes), "the children to end")
        yield
        self.served.start()

    @contextmanager
    def _disk_full(self):
        limit_files(self.served.processes(), 0)
        yield
        limit_files(self.served.processes(), "unlimited")
