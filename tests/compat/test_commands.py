"""The commands in the systemd units, Compose file and image of each release still start."""

import json
import re
import subprocess
from contextlib import ExitStack

import pytest

from tests.releases.list_api import FOLDER
from tests.support.fleet import Program, on_loopback
from tests.support.programs import free_port, wait_for
from tests.support.served import environment, request

RELEASES = {path.stem: json.loads(path.read_text())["commands"] for path in FOLDER.glob("*.json")}
SINGLE = ("turnpost.service", "Dockerfile")
ROLES = ("web", "worker", "beat", "mail-in")
TOKEN = "0123456789abcdef" * 2


def each_different(*, single):
    """Commands that a release has not changed are started only once."""
    found = {}
    for release, commands in sorted(RELEASES.items()):
        own = {name: text for name, text in commands.items() if (name in SINGLE) == single}
        found.setdefault(json.dumps(own), pytest.param(own, id=release))
    return pytest.mark.parametrize("commands", found.values())


def has_swept(port):
    metrics = request(port, "GET", "/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).body
    return re.search(rb"\nturnpost_last_sweep_timestamp_seconds [1-9]", metrics)


@each_different(single=False)
def test_the_separate_services_migrate_serve_sweep_and_back_up(commands, tmp_path):
    units = {role: commands[f"turnpost-{role}.service"] for role in ("migrate", *ROLES)}
    for role, command in units.items():
        assert on_loopback(commands[f"compose.yaml {role}"]) == on_loopback(command)

    environ = environment(DATA=tmp_path / "data", METRICS_TOKEN=TOKEN)
    subprocess.run(on_loopback(units["migrate"]), env=environ, check=True)
    with ExitStack() as running:
        programs = {}
        for role in ROLES:
            port = free_port() if role in ("web", "mail-in") else None
            program = Program(on_loopback(units[role], port), tmp_path / role, environ, port)
            programs[role] = running.enter_context(program)
        programs["web"].wait_until_up()
        assert request(programs["web"].port, "GET", "/readyz").status == 200
        wait_for(lambda: has_swept(programs["web"].port), "beat to have a worker sweep", 120)
        for program in programs.values():
            program.wait_until_up()

    backup = commands["turnpost-backup.service"].replace("/var/lib/turnpost/backups", ".")
    subprocess.run(on_loopback(backup), env=environ, cwd=tmp_path, check=True)
    assert len(list(tmp_path.glob("turnpost-*.db"))) == 1


@each_different(single=True)
def test_the_single_service_serves(commands, tmp_path):
    unit, image = (
        on_loopback(re.sub(r" --smtp-port \d+", "", commands[name]).replace("0.0.0.0", "127.0.0.1"))
        for name in SINGLE
    )
    assert image == [*unit[:2], "--host", "127.0.0.1"]
    port, log = free_port(), tmp_path / "serve.log"
    command = [*unit, *image[2:], "--port", str(port), "--smtp-port", str(free_port())]
    with Program(command, log, environment(DATA=tmp_path / "data"), port) as serve:
        try:
            serve.wait_until_up()
            assert request(port, "GET", "/readyz").status == 200
        finally:
            serve.process.terminate()  # It ends the processes that it has started.
            serve.process.wait()
