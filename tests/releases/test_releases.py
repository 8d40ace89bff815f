"""What each release stored must open whole in this one, and go on from where it was."""

import logging
import lzma
from collections import Counter
from urllib.parse import urlsplit

import pytest
from sqlalchemy import select

from tests.api.players import Player
from tests.releases.conftest import HERE, RELEASES
from tests.support.club import bot_choice
from tests.support.games import RULESETS
from turnpost.domain.export import export, read_export
from turnpost.sdk import audit
from turnpost.service.club.oversight import has_host
from turnpost.service.context import Caller, run
from turnpost.service.games.archive import rebuild, require_sound
from turnpost.service.mail.incoming.receiving import receive
from turnpost.service.mail.incoming.routing import read_waiting
from turnpost.service.store.backups import _opened, _tables, restore
from turnpost.service.store.database import migrate
from turnpost.service.store.events import stored_games
from turnpost.service.workflows.sign_in import add_host
from turnpost.service.workflows.sweep import sweep

pytestmark = pytest.mark.both_databases


@pytest.fixture(autouse=True)
def _no_errors_logged(caplog):
    """The sweep and the workers log what goes wrong with one game, and go on."""
    yield
    assert [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR] == []


def rows(engine, columns):
    with engine.connect() as db:
        tables = {table.name: table for table in _tables(db)}
        return {
            name: Counter(map(repr, db.execute(select(tables[name].c[*names]))))
            for name, names in columns.items()
        }


def test_every_kept_export_passes_the_audit_and_every_rules_version_has_one():
    played = set()
    for path in HERE.glob("*/*.json.xz"):
        report = audit(read_export(lzma.decompress(path.read_bytes())))
        assert report.ok, (path, report.checks[-1].detail)
        played.add(report.game.rules)
    assert played == set(RULESETS)


@pytest.mark.parametrize("way", ["in place", "from a backup"])
@pytest.mark.parametrize("release", RELEASES)
def test_an_upgrade_keeps_every_row(release, way, site, backup, request, tmp_path):
    with _opened(backup) as old:
        with old.connect() as db:
            columns = {table.name: table.c.keys() for table in _tables(db)}
        if release == "1.0.0":
            columns["summaries"].remove("due_at")  # Revision 0003 makes its open games due.
        before = rows(old, columns)
    if way == "in place":
        migrate(request.getfixturevalue("old_site").engine)
    else:
        restore(backup, site.engine, tmp_path)
    assert rows(site.engine, columns) == before
    assert before["events"].total() > 500


@pytest.mark.parametrize("release", RELEASES)
def test_a_kept_site_is_read_played_on_and_audited(kept, ask, site, club, app):
    for game_id, then in kept["games"].items():
        game = ask(f"/games/{game_id}")
        scores = [seat["score"] for seat in game["seats"]]
        assert {"status": game["status"], "head": game["head"], "scores": scores} == then
        assert game["view"]
    for link in kept["links"]:
        assert app.test_client().get(urlsplit(link).path).status_code == 200

    for game_id, mail in kept["turn_mails"].items():
        before = club.game(game_id)
        move = bot_choice(before, 0)
        receive(site, f"From: ann@example.org\r\nTo: {mail['reply_to']}\r\n\r\n{move}\r\n".encode())
        read_waiting(site)
        played = club.game(game_id).entry(before.seq + 1).event
        assert (played.channel, played.data["move"]) == ("mail", move)
        sweep(site)
        assert audit(export(club.finish(game_id), []), [mail["receipt"]]).ok

    for game_id in site.read(stored_games):
        site.read(require_sound, site, game_id)


@pytest.mark.parametrize("release", ["1.0.0"])
def test_a_site_from_before_the_club_shows_members_nothing_and_its_host_all(
    kept, ask, site, club, app, clock
):
    games = ask("/games")["games"]
    assert {game["id"]: (game["visibility"], game["rated"], game["name"]) for game in games} == (
        dict.fromkeys(kept["games"], ("private", False, None))
    )
    assert not site.read(has_host)
    run(Caller(site, "host"), add_host, "ann@example.org")
    for search, names in (("", ["Ann", "Bob"]), ("bo", ["Bob"]), ("ann@example", ["Ann"])):
        assert [each["name"] for each in ask(f"/host/members?q={search}")["members"]] == names
    for search in ("", "ann"):
        assert {g["id"] for g in ask(f"/host/games?q={search}")["games"]} == kept["games"].keys()
    clock.advance(days=15)
    stalled = {game["id"]: game["silent_since"] for game in ask("/host/stalled-games")["games"]}
    assert stalled == {
        game_id: f"{club.game(game_id).silent_since:%Y-%m-%dT%H:%M:%SZ}"
        for game_id in kept["turn_mails"]
    }

    cy = Player(app, club, "Cy")
    for game_id in kept["games"]:
        run(Caller(site, "host"), rebuild, game_id)
        cy.get(f"/games/{game_id}", 404)
    assert cy.get("/members")["members"] == []
    for path in ("/open-games", "/watchable-games", "/watchable-games?status=finished"):
        assert cy.get(path)["games"] == []
    for ruleset in ("barenpark", "kanban-ev"):
        assert cy.get(f"/ratings/{ruleset}")["ratings"] == []
