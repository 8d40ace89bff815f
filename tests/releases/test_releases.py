"""What each release stored must open whole in this one, and go on from where it was."""

import logging
import lzma
import tomllib
from collections import Counter
from urllib.parse import urlsplit

import pytest
from sqlalchemy import func, select

from tests.api.players import Player
from tests.chat_notices.service import ChatService
from tests.releases.conftest import HERE, RELEASES
from tests.releases.keep_club import SEARCH_BUDGET
from tests.releases.list_api import FOLDER, ROOT
from tests.support.club import as_player, bot_choice
from tests.support.games import RULESETS
from tests.support.leagues import open_games, play_at_random
from turnpost.domain.export import export, read_export
from turnpost.sdk import audit
from turnpost.service.chat_notices.sending import post_due
from turnpost.service.club.leagues.rounds import keep_leagues
from turnpost.service.club.oversight import has_host
from turnpost.service.context import Caller, run
from turnpost.service.games.archive import rebuild, require_sound
from turnpost.service.games.open_seats import take_seat
from turnpost.service.games.strong_bots import move_bots
from turnpost.service.mail.incoming.receiving import receive
from turnpost.service.mail.incoming.routing import read_waiting
from turnpost.service.store.backups import _opened, _tables, back_up, restore
from turnpost.service.store.database import migrate, stored_revision
from turnpost.service.store.events import stored_games
from turnpost.service.store.tables.chat_channels import chat_channels
from turnpost.service.workflows.reviewing import make_reviews
from turnpost.service.workflows.sign_in import add_host
from turnpost.service.workflows.sweep import sweep

pytestmark = pytest.mark.both_databases


@pytest.fixture(autouse=True)
def _no_errors_logged(caplog):
    """The sweep and the workers log what goes wrong with one game, and go on."""
    yield
    assert [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR] == []


@pytest.fixture
def chat(environ, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with ChatService() as service:
        environ["TURNPOST_CHAT_ALLOW"] = f"ntfy://127.0.0.1:{service.server_port}"
        yield service


def rows(engine, columns):
    with engine.connect() as db:
        tables = {table.name: table for table in _tables(db)}
        return {
            name: Counter(map(repr, db.execute(select(tables[name].c[*names]))))
            for name, names in columns.items()
        }


def as_far_as(now, then):
    """Cut an answer down to the fields that it had then, since a later release may add some."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: as_far_as(now[name], then[name]) for name in now.keys() & then.keys()}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_far_as, now, then))
    return pytest.approx(now) if isinstance(now, float) else now


def test_this_release_is_kept():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert version in RELEASES
    assert sorted(path.stem for path in FOLDER.glob("*.json")) == RELEASES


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


@pytest.mark.parametrize("release", ["1.0.0"])
def test_this_release_audits_and_backs_up_a_site_before_its_upgrade(old_site, tmp_path):
    for game_id in old_site.read(stored_games):
        old_site.read(require_sound, old_site, game_id)
    assert back_up(old_site.engine, tmp_path / "before.db") == 6
    with _opened(tmp_path / "before.db") as copy, copy.connect() as db:
        assert stored_revision(db) == old_site.read(stored_revision) == "0002"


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


@pytest.mark.parametrize("release", RELEASES[1:])
def test_a_kept_club_answers_as_it_did_and_its_work_goes_on(chat, kept, ask, site, club):
    then = kept["answers"]
    games = then["/host/games"]["games"]
    assert {path: as_far_as(ask(path), then[path]) for path in then} == then
    for game in games:
        if game["id"] not in kept["games"]:
            run(Caller(site, "host"), rebuild, game["id"])
    assert {path: as_far_as(ask(path), then[path]) for path in then} == then

    with site.engine.begin() as db:  # The port that was kept is not this test's to call.
        [port] = {urlsplit(url).port for url in db.scalars(select(chat_channels.c.url))}
        moved = func.replace(chat_channels.c.url, f":{port}/", f":{chat.server_port}/")
        db.execute(chat_channels.update().values(url=moved))
    post_due(site)
    assert ["Friday bears" in request.text for request in chat.requests] == [True]

    bots = {game["status"]: game["id"] for game in games if game["name"] == "Three bots"}
    assert club.game(bots["running"]).levels[1:] == ("easy", "standard", "strong")
    move_bots(site, SEARCH_BUDGET)
    assert club.game(bots["running"]).to_move == (0,)
    make_reviews(site, SEARCH_BUDGET)
    assert ask(f"/games/{bots['finished']}/review")["status"] == "ready"

    [table] = then["/open-games"]["games"]
    run(as_player(site, club.person("Fay")), take_seat, table["id"])
    assert club.game(table["id"]).status == "running"

    [league] = then["/leagues?status=running"]["leagues"]
    for _ in range(league["round"], league["rounds"] + 1):
        for game_id in open_games(site, league["id"]):
            play_at_random(site, game_id)
        keep_leagues(site)
    assert ask(f"/leagues/{league['id']}")["status"] == "finished"
    before, after = (
        Counter({each["name"]: each["games"] for each in answer["ratings"]})
        for answer in (then["/ratings/barenpark"], ask("/ratings/barenpark"))
    )
    assert after - before == {"Bob": 2, "Cy": 2}
