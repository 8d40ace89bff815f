"""A real `turnpost serve`, on free loopback ports.

    with Served(tmp_path, "--demo", SMTP_URL=post_office.url) as served:
        token = served.add_user("Ann")
        status, games = served.api("GET", "/games", token)

Keyword arguments are TURNPOST_* variables; rate limits are off unless you say otherwise. Starting
costs about five seconds of CPU, so share one among a module's tests.
"""

import http.client
import json
import os
import re
import smtplib
import subprocess
import sys
from contextlib import closing, suppress
from functools import cached_property
from pathlib import Path

import psutil

from tests.support.club import Club, as_player
from tests.support.programs import free_port, wait_for
from turnpost.service.accounts.credentials import issue_token
from turnpost.service.bootstrap import build_site
from turnpost.service.context import run
from turnpost.service.settings import Settings

TURNPOST = str(Path(sys.executable).with_name("turnpost"))
WORKER = "turnpost.workers.combined"


def environment(**variables):
    """This process's environment, with only the given TURNPOST_* variables."""
    outer = {name: value for name, value in os.environ.items() if "TURNPOST_" not in name}
    # Without bytecode, each of the processes would compile every library again.
    outer.pop("PYTHONDONTWRITEBYTECODE", None)
    return outer | {f"TURNPOST_{name}": str(value) for name, value in variables.items()}


def request(port, method, path, body=None, headers=None):
    """Return the response, with its `body` read."""
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        response.body = response.read()
        return response


def call_api(port, method, path, token, body=None, **headers):
    """Return the status and the JSON."""
    headers |= {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    body = None if body is None else json.dumps(body)
    response = request(port, method, f"/api/v1{path}", body, headers)
    return response.status, json.loads(response.body or "null")


def survivors(processes):
    def is_alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return list(filter(is_alive, processes))


def thinker_among(processes):
    """The process in which one of these has a search running, if any has."""
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            for child in process.children():
                if "turnpost.service.thinking" in " ".join(child.cmdline()):
                    return child
    return None


def add_user(site, name, address=None):
    """Return a new account's API token."""
    person = Club(site).person(name, address)
    return run(as_player(site, person), issue_token, "tests")[1]


class Served:
    def __init__(self, folder, *arguments, **variables):
        self.port, self.smtp_port = free_port(), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.data, self.log = Path(folder) / "data", Path(folder) / "serve.log"
        self.environ = environment(**{"DATA": self.data, "RATE_LIMITS": "off"} | variables)
        ports = ["--port", str(self.port), "--smtp-port", str(self.smtp_port)]
        self.command = [TURNPOST, "serve", *ports, *arguments]

    def start(self):
        with self.log.open("w") as log:
            self.process = subprocess.Popen(self.command, env=self.environ, stdout=log, stderr=log)
        try:
            wait_for(lambda: "Ctrl-C" in self.output or self.process.poll(), "serve", timeout=130)
            assert self.process.poll() is None, self.output
        except BaseException:
            self.stop()
            raise

    def stop(self):
        self.process.terminate()
        self.process.wait()
        if "site" in vars(self):
            self.site.engine.dispose()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, failure, *_):
        self.stop()
        if failure:
            print(self.output)

    @property
    def output(self):
        return self.log.read_text()

    @property
    def links(self):
        """What it printed: the mailbox's link (without SMTP_URL), then the demo's sign-in link."""
        return re.findall(r"(?m)^ +(http\S+)$", self.output)

    @cached_property
    def site(self):
        """The same site in this process, to set things up with `Club(served.site)`."""
        return build_site(Settings.read({"TURNPOST_BASE_URL": self.url} | self.environ))

    def processes(self):
        serve = psutil.Process(self.process.pid)
        return [serve, *serve.children(recursive=True)]

    def child(self, module):
        """The child that runs a module, such as "gunicorn"; waits if it is being restarted."""

        def find():
            with suppress(psutil.NoSuchProcess):
                children = psutil.Process(self.process.pid).children()
                return next((child for child in children if module in child.cmdline()), None)

        return wait_for(find, module)

    def add_user(self, name, address=None):
        return add_user(self.site, name, address)

    def api(self, method, path, token, body=None, **headers):
        return call_api(self.port, method, path, token, body, **headers)

    def mail_in(self, message):
        """Deliver an `EmailMessage` to the listener."""
        with smtplib.SMTP("127.0.0.1", self.smtp_port, "client.test", timeout=60) as smtp:
            smtp.send_message(message)
