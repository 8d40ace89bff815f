"""`turnpost serve`. It stays for as long as the site runs, so it loads as little as it can."""

import errno
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

import click

from turnpost.service.hosting.logs import start_logging
from turnpost.service.hosting.start_up import refuse_unsafe
from turnpost.service.hosting.supervisor import Child, running
from turnpost.service.settings import SERVED_AT, Settings

_PORT = click.IntRange(1, 65_535)
_START_SECONDS = 120
# -P: a file in the current folder must not stand in for a module.
_MODULE = (sys.executable, "-P", "-m")


class _Address(NamedTuple):
    host: str
    port: int

    @property
    def from_here(self) -> "_Address":
        """Where this machine reaches a server that listens on the address."""
        return self._replace(host={"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host))

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


@click.command()
@click.option("--port", type=_PORT, default=8000, show_default=True, help="For the site and API.")
@click.option("--smtp-port", type=_PORT, default=8025, show_default=True, help="For mail in.")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--smtp-host", help="The address to take mail on, if it is not --host.")
@click.option("--demo", is_flag=True, help="Add games and a club to try, once.")
def serve(port: int, smtp_port: int, host: str, demo: bool, smtp_host: str | None = None) -> None:
    """Run the whole site on this machine.

    Migrates the database, then runs the web server, a worker, beat and the mail listener.
    """
    if port == smtp_port:
        raise click.ClickException("--port and --smtp-port must differ.")
    web, mail = _Address(host, port), _Address(smtp_host or host, smtp_port)
    _require_free(web, "--host", "--port")
    _require_free(mail, "--smtp-host" if smtp_host else "--host", "--smtp-port")
    environ = _environ(f"http://{web.from_here}")
    settings = Settings.read(environ)
    refuse_unsafe(settings, host)
    start_logging(settings, "serve")
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
            signal.signal(number, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        links = _prepare(environ, demo)
        with running(_commands(web, mail), environ) as children, _address_noted(settings):
            _wait_until_up(children, web.from_here, mail.from_here)
            click.echo(f"Turnpost is running at {click.style(settings.base_url, bold=True)}\n")
            click.echo(f"{links}Mail comes in at {mail}.")
            click.echo(f"Data is kept in {settings.data}. Press Ctrl-C to stop.")
            while True:
                _tend(children, pause=0.25)


@contextmanager
def _address_noted(settings: Settings) -> Iterator[None]:
    """Let commands in other terminals know where links lead, for as long as that is true."""
    note = settings.data / SERVED_AT
    note.write_text(settings.base_url)
    try:
        yield
    finally:
        note.unlink(missing_ok=True)


def _environ(base_url: str) -> dict[str, str]:
    defaults = {
        "TURNPOST_BASE_URL": base_url,
        "TURNPOST_LOG_LEVEL": "warning",
        "TURNPOST_LOG_FORMAT": "text",
        # Or glibc keeps a heap for each thread, and gives little of it back.
        "MALLOC_ARENA_MAX": "1",
    }
    return dict(os.environ) | {
        name: value for name, value in defaults.items() if not os.environ.get(name, "").strip()
    }


def _commands(web: _Address, mail: _Address) -> dict[str, list[str]]:
    config = "python:turnpost.service.hosting.gunicorn_config"
    listener = ["--host", mail.host, "--port", str(mail.port)]
    return {
        "web": [*_MODULE, "gunicorn", "-c", config, "--bind", str(web)],
        "worker": [*_MODULE, "turnpost.workers.combined", *listener],
    }


def _prepare(environ: dict[str, str], demo: bool) -> str:
    command = [*_MODULE, "turnpost", "links", *(["--demo"] if demo else [])]
    prepared = subprocess.run(command, env=environ, stdout=subprocess.PIPE, text=True)
    if prepared.returncode:
        sys.exit(1)  # It has said why.
    return prepared.stdout


def _require_free(wanted: _Address, host_option: str, port_option: str) -> None:
    try:
        family, *_, address = socket.getaddrinfo(*wanted, type=socket.SOCK_STREAM)[0]
        socket.create_server(address, family=family).close()
    except UnicodeError:
        problem = f"{host_option} {wanted.host!r:.80} is not an address."
        raise click.ClickException(problem) from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            problem = f"Port {wanted.port} is already in use. Choose another with {port_option}."
        else:
            reason = str(error.strerror).partition(" (")[0]
            problem = f"Cannot listen on {wanted}: {reason}."
        raise click.ClickException(problem) from None


def _wait_until_up(children: list[Child], web: _Address, mail: _Address) -> None:
    deadline = time.monotonic() + _START_SECONDS
    checks = {
        "web server": (web, b"GET /healthz HTTP/1.0\r\n\r\n", b"HTTP/"),
        "mail listener": (mail, b"", b"220"),
    }
    for name, check in checks.items():
        while not _answers(*check):
            if time.monotonic() > deadline:
                raise click.ClickException(f"The {name} did not start.")
            _tend(children, pause=0.05)


def _answers(address: _Address, question: bytes, answer: bytes) -> bool:
    with suppress(OSError), socket.create_connection(address, timeout=5) as connection:
        connection.sendall(question)
        return connection.recv(1024).startswith(answer)
    return False


def _tend(children: list[Child], pause: float) -> None:
    time.sleep(pause)
    for child in children:
        child.tend()
