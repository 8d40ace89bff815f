import json
import os
import pty
import select
import subprocess
import sys
import termios
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.support.games import CATALOGUE, components_of
from tests.support.programs import wait_for
from turnpost.domain import commands
from turnpost.domain.errors import Conflict
from turnpost.service.accounts.credentials import token_owner
from turnpost.service.cli import main


def turnpost(*args, env=None, status=0):
    result = CliRunner().invoke(main, [str(arg) for arg in args], env=env, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


@pytest.fixture(scope="module")
def document():
    return turnpost(
        "selfplay", "barenpark", "--players", 3, "--seed", 7, "--option", "achievements"
    )


@pytest.fixture
def file(tmp_path, document):
    (tmp_path / "game.json").write_text(document)
    return tmp_path / "game.json"


def test_selfplay_gives_the_same_game_for_the_same_seed(document):
    args = "selfplay", "barenpark", "--players", 3, "--option", "achievements=true"
    assert turnpost(*args, "--seed", 7) == document != turnpost(*args, "--seed", 8)
    assert "2 to 4 players" in turnpost("selfplay", "kanban-ev", "--players", 5, status=1)


def test_selfplay_takes_a_level_for_each_seat():
    export = json.loads(turnpost("selfplay", "barenpark", "--bots", "easy, standard,easy"))
    assert export["names"] == ["Easy bot 1", "Bot 2", "Easy bot 3"]
    assert export["events"][0]["data"]["seats"] == ["bot:easy", "bot", "bot:easy"]
    too_few = "selfplay", "barenpark", "--players", 3, "--bots", "strong,easy"
    assert "need 3 levels, not 2" in turnpost(*too_few, status=1)
    assert "easy, standard, strong" in turnpost("selfplay", "barenpark", "--bots", "x", status=2)


def test_audit_exits_0_when_sound_1_when_not_and_2_when_unreadable(file, document):
    export = json.loads(document)
    assert "is sound" in turnpost("audit", file, "--receipt", export["events"][9]["hash"])
    assert "rewritten" in turnpost("audit", file, "--receipt", "0" * 64, status=1)
    slip = export["events"][9]["hash"][2:] + "00"
    said = turnpost("audit", file, "--receipt", f"Your receipt for seat 1:\n> {slip}", status=2)
    assert ("is mistyped" in said, "not sound" in said) == (True, False)
    assert "64 hex" in turnpost("audit", file, "--receipt", "abc", status=2)
    export["events"][9]["data"]["scores"][0] += 1
    file.write_text(json.dumps(export))
    assert "Event 10:" in turnpost("audit", file, status=1)
    file.write_text(document[:5000])
    assert "cut off" in turnpost("audit", file, status=2)
    turnpost("audit", file.with_name("missing.json"), status=2)


def test_a_piped_replay_prints_the_story_and_the_board(file, document, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    moves = [event["data"].get("move") for event in json.loads(document)["events"]]
    early = turnpost("replay", file, "--at", 12)
    assert moves[11] in early
    assert "Bot 3’s park" in early
    assert "won" not in early
    assert "won" in turnpost("replay", file)
    assert "no event 9999" in turnpost("replay", file, "--at", 9999, status=1)
    assert list(tmp_path.iterdir()) == [file]


def test_a_sound_game_with_odd_components_is_pointed_out_and_still_replays(file, monkeypatch):
    odd = json.loads(json.dumps(components_of("barenpark")).replace('"koala"', '"zebra"'))
    with monkeypatch.context() as patch:
        other = replace(CATALOGUE.newest("barenpark"), components=odd)
        patch.setitem(CATALOGUE.offered, "barenpark", other)
        assert "other components" not in turnpost("audit", file)
        file.write_text(turnpost("selfplay", "barenpark", "--seed", 1))
    assert "other components" in turnpost("audit", file)
    assert "played “take koala-house”" in turnpost("replay", file)


def test_in_a_terminal_replay_steps_forwards_and_backwards(file):
    terminal, device = pty.openpty()
    command = [Path(sys.executable).with_name("turnpost"), "replay", file, "--at", "10"]
    replay = subprocess.Popen(
        command, stdin=device, stdout=device, env=os.environ | {"TERM": "xterm"}
    )

    def shows(text):
        screen = bytearray()

        def read_on():
            while select.select([terminal], [], [], 0)[0]:
                screen.extend(os.read(terminal, 65536))
            # A key pressed before the terminal is raw again would be thrown away.
            return text in screen and not termios.tcgetattr(device)[3] & termios.ICANON

        wait_for(read_on, text)

    try:
        shows(b"10/")
        for key, seq in ((b"\x1b[C", b"11/"), (b"n", b"21/"), (b"\x1b[D" * 3, b"18/")):
            os.write(terminal, key)
            shows(seq)
        os.write(terminal, b"q")
        assert replay.wait(30) == 0
    finally:
        replay.kill()
        replay.wait()
        os.close(terminal)
        os.close(device)


@pytest.mark.both_databases
def test_an_import_is_audited_read_only_and_changes_nothing_twice(file, environ, club, document):
    ann, game_id = club.person("Ann"), json.loads(document)["events"][0]["data"]["game"]
    assert "Imported" in turnpost("import", file, env=environ)
    assert "Already here" in turnpost("import", file, "--seat", 2, ann.address, env=environ)
    assert "has 3 seats" in turnpost("import", file, "--seat", 4, "a@b.org", env=environ, status=1)
    twice = "--seat", 1, "a@b.org", "--seat", 1, "c@d.org"
    assert "only once" in turnpost("import", file, *twice, env=environ, status=2)
    table = club.table(game_id)
    assert (table.imported, table.names) == (True, ["Bot 1", "Ann", "Bot 3"])
    assert table.game.head == json.loads(document)["events"][-1]["hash"]
    with pytest.raises(Conflict, match="over"):
        club.command(game_id, ann, commands.resign)
    file.write_text(document.replace('"seat": 2', '"seat": 1', 1))
    assert "does not pass the audit" in turnpost("import", file, env=environ, status=1)


def test_user_add_prints_a_token_last_and_the_host_can_revoke_it(environ, site):
    *_, token = turnpost("user", "add", "ann@example.org", "--name", "Ann", env=environ).split()
    with site.engine.connect() as db:
        assert token_owner(db, token)
        turnpost("user", "revoke", "ann@example.org", env=environ)
        assert not token_owner(db, token)
    turnpost("user", "delete", "ann@example.org", "--yes", env=environ)
    assert "No account" in turnpost("user", "revoke", "ann@example.org", env=environ, status=1)
    assert "not an email" in turnpost("user", "add", "ann", env=environ, status=1)
