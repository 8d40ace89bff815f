import sqlite3
import threading
from contextlib import closing

import pytest
from click.testing import CliRunner
from sqlalchemy import Engine, event, select
from sqlalchemy.exc import DBAPIError

from tests.support.club import Club
from tests.support.post import PostOffice, deliver
from tests.support.programs import free_port
from tests.support.served import add_user
from tests.support.sites import quiet_site
from turnpost.service.cli import main
from turnpost.service.context import Caller, run, system_clock
from turnpost.service.mail.incoming.receiving import receive
from turnpost.service.settings import Settings
from turnpost.service.store.database import migrate, open_database, stored_revision
from turnpost.service.store.tables import metadata
from turnpost.service.store.tables.accounts import accounts, links
from turnpost.service.store.tables.games import events, summaries
from turnpost.service.store.tables.outbox import mailbox
from turnpost.service.workflows.sign_in import ask_for_sign_in
from turnpost.service.workflows.sweep import prune, sweep


@pytest.fixture
def turnpost(environ):
    def run(*arguments, **variables):
        env = environ | {f"TURNPOST_{name}": value for name, value in variables.items()}
        done = CliRunner().invoke(main, list(map(str, arguments)), env=env, catch_exceptions=False)
        return done.exit_code, done.output

    return run


@pytest.fixture
def game_id(site, club):
    """A running game on a site that has something in most of its tables."""
    game_id = club.start(club.person("Ann"), club.person("Zoë", "zoe@example.org"))
    club.play_turn(game_id)
    add_user(site, "Cy")
    run(Caller(site), ask_for_sign_in, "cy@example.org")
    receive(site, b"Subject: \xff\x00\r\n\r\nhello")
    deliver(site)
    sweep(site)
    return game_id


def rows(url):
    engine = open_database(url)
    with engine.connect() as db:
        found = {t.name: sorted(map(repr, db.execute(select(t)))) for t in metadata.sorted_tables}
    engine.dispose()
    return found


def test_a_site_moves_to_postgresql_and_back_and_plays_on(
    turnpost, game_id, database_url, postgres, tmp_path, environ, clock
):
    original = rows(database_url)
    stops = [postgres.url(postgres.new_database()), f"sqlite:///{tmp_path}/home.db"]
    for number, (source, target) in enumerate(zip([database_url, stops[0]], stops, strict=True)):
        file = tmp_path / f"backup-{number}"
        assert turnpost("backup", file, DATABASE_URL=source)[0] == 0
        assert file.stat().st_mode & 0o077 == 0
        assert turnpost("restore", file, DATABASE_URL=target)[1].endswith("Games: 1.\n")
        assert rows(target) == original
    for url in stops:
        settings = Settings.read(environ | {"TURNPOST_DATABASE_URL": url})
        site = quiet_site(settings, clock)
        Club(site).play_turn(game_id)
        assert [mail.kind for mail in deliver(site)] == ["turn"]
        with pytest.raises(DBAPIError, match="append-only"), site.engine.begin() as db:
            db.execute(events.delete())
        site.engine.dispose()


@pytest.mark.both_databases
def test_a_backup_made_during_play_shows_one_instant(turnpost, club, game_id, tmp_path):
    backing_up = threading.get_ident()

    def move_between_tables(connection, cursor, statement, *_):
        if threading.get_ident() == backing_up and (
            "VACUUM" in statement or "FROM summaries" in statement
        ):
            player = threading.Thread(target=club.play_move, args=[game_id])
            player.start()
            player.join()

    before = club.game(game_id).seq
    event.listen(Engine, "before_cursor_execute", move_between_tables)
    try:
        turnpost("backup", tmp_path / "backup")
    finally:
        event.remove(Engine, "before_cursor_execute", move_between_tables)
    assert club.game(game_id).seq > before
    with closing(sqlite3.connect(tmp_path / "backup")) as backup:
        query = "SELECT (SELECT max(seq) FROM events), seq FROM summaries"
        logged, summarised = backup.execute(query).fetchone()
    assert logged == summarised


@pytest.mark.both_databases
def test_backup_and_restore_overwrite_nothing(turnpost, game_id, database_url, tmp_path):
    file, before = tmp_path / "backup", rows(database_url)
    turnpost("backup", file)
    for command, reason in (("backup", "exists already"), ("restore", "holds a site already")):
        status, output = turnpost(command, file)
        assert (status, reason in output) == (1, True)
    assert rows(database_url) == before


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda whole: b"", "not a Turnpost backup"),
        (lambda whole: b'{"format": "turnpost-log/1"}', "not a Turnpost backup"),
        (lambda whole: whole[: len(whole) // 2], "damaged or cut off"),
    ],
)
def test_a_damaged_backup_is_refused(turnpost, tmp_path, damage, reason):
    file = tmp_path / "backup"
    turnpost("backup", file)
    file.write_bytes(damage(file.read_bytes()))
    status, output = turnpost("restore", file)
    assert (status, reason in output) == (1, True)


def test_backup_and_audit_leave_an_older_schema_as_it_is(turnpost, postgres, tmp_path):
    old = open_database(url := postgres.url(postgres.new_database()))
    migrate(old, "0001")
    assert turnpost("audit-all", DATABASE_URL=url)[0] == 0
    assert turnpost("backup", tmp_path / "old", DATABASE_URL=url)[0] == 0
    with old.connect() as db:
        assert stored_revision(db) == "0001"
    old.dispose()
    assert turnpost("restore", tmp_path / "old")[0] == 0


def test_a_refused_restore_does_not_upgrade_the_site_that_is_in_its_way(turnpost, tmp_path, clock):
    old = open_database(url := f"sqlite:///{tmp_path}/old.db")
    migrate(old, "0001")
    with old.begin() as db:
        db.execute(accounts.insert(), {"id": "ann", "name": "Ann", "created_at": clock.now})
    turnpost("backup", tmp_path / "backup")
    assert "holds a site already" in turnpost("restore", tmp_path / "backup", DATABASE_URL=url)[1]
    with old.connect() as db:
        assert stored_revision(db) == "0001"
    old.dispose()


@pytest.mark.both_databases
def test_a_restore_leaves_the_tables_of_other_programs_alone(turnpost, site, tmp_path):
    turnpost("backup", tmp_path / "backup")
    with site.engine.begin() as db:
        db.exec_driver_sql("CREATE TABLE wiki AS SELECT 'House rules' AS title")
    assert turnpost("restore", tmp_path / "backup")[0] == 0
    with site.engine.connect() as db:
        assert db.exec_driver_sql("SELECT title FROM wiki").scalar() == "House rules"


def test_postgresql_must_be_able_to_store_any_name(turnpost, postgres):
    plain, latin = (postgres.url(postgres.new_database(each)) for each in ("SQL_ASCII", "LATIN1"))
    assert turnpost("user", "add", "a@example.org", "--name", "田中", DATABASE_URL=plain)[0] == 0
    assert "田中" in rows(plain)["accounts"][0]
    status, output = turnpost("migrate", DATABASE_URL=latin)
    assert (status, "encoding is LATIN1" in output) == (1, True)


def test_a_backup_folder_that_is_missing_is_not_taken_for_a_file(turnpost, tmp_path):
    status, output = turnpost("backup", f"{tmp_path}/backups/")
    assert (status, "No such file or directory" in output) == (1, True)
    (tmp_path / "backups").mkdir()
    assert turnpost("backup", f"{tmp_path}/backups/")[0] == 0
    assert len(list(tmp_path.glob("backups/turnpost-*.db"))) == 1


@pytest.mark.parametrize(
    "command",
    ["backup .", "doctor", "rebuild", "game stalled", "mail queue", "user revoke a@example.org"],
)
def test_a_mistyped_data_folder_is_not_taken_for_an_empty_site(
    turnpost, tmp_path, monkeypatch, command
):
    monkeypatch.chdir(tmp_path)
    status, output = turnpost(*command.split(), DATABASE_URL="", DATA="typo")
    assert (status, "There is no site" in output) == (1, True)


def test_a_database_that_fails_in_the_middle_of_a_command_is_one_line(turnpost, site):
    with site.engine.begin() as db:
        db.exec_driver_sql("ALTER TABLE addresses RENAME TO mislaid")
    failure = "Error: The database failed: no such table: addresses\n"
    assert turnpost("user", "add", "ann@example.org") == (1, failure)


@pytest.mark.parametrize("command", ["migrate", "rebuild", "audit-all", "doctor"])
def test_a_database_from_a_newer_release_is_refused(turnpost, site, command):
    with site.engine.begin() as db:
        db.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    status, output = turnpost(command)
    assert (status, "from a newer Turnpost" in output) == (1, True)


@pytest.mark.both_databases
def test_rebuild_restores_dropped_summaries(turnpost, site, game_id):
    query = select(*(column for column in summaries.c if column.name != "due_at"))
    with site.engine.begin() as db:
        before = db.execute(query).all()
        db.execute(summaries.delete())
    assert turnpost("rebuild") == (0, "Rebuilt: 1 of 1 games.\n")
    with site.engine.connect() as db:
        assert db.execute(query).all() == before


@pytest.mark.parametrize(
    ("tampering", "finding"),
    [
        ("UPDATE events SET text = replace(text, '\"api\"', '\"web\"') WHERE seq = 2", "Event 3"),
        ("DELETE FROM events WHERE seq = (SELECT max(seq) FROM events)", "is missing"),
        ("UPDATE events SET text = 'rubble' WHERE seq = 4", "cannot be read"),
    ],
)
def test_audit_all_names_a_damaged_running_game_and_goes_on(
    turnpost, site, club, game_id, tampering, finding
):
    club.finish(club.start(club.person("Ann"), "bot"))
    assert turnpost("audit-all") == (0, "Sound: 2 of 2 games.\n")
    with site.engine.begin() as db:
        db.exec_driver_sql("DROP TRIGGER events_no_update")
        db.exec_driver_sql("DROP TRIGGER events_no_delete")
        tampering = tampering.replace("FROM events)", f"FROM events WHERE game_id = '{game_id}')")
        db.exec_driver_sql(f"{tampering} AND game_id = '{game_id}'")
    status, output = turnpost("audit-all")
    complaint, total = output.splitlines()
    assert (status, total) == (1, "Sound: 1 of 2 games.")
    assert complaint.startswith(f"Game {game_id}: ")
    assert finding in complaint


def test_doctor_passes_a_healthy_site(turnpost, site, clock):
    clock.now = system_clock()
    sweep(site)
    with PostOffice() as office:
        status, output = turnpost("doctor", SMTP_URL=office.url)
    assert (status, output.count("ok  "), office.mails) == (0, 7, [])


def test_doctor_names_everything_that_is_wrong(turnpost, club, clock):
    clock.now = system_clock()
    clock.advance(minutes=-30)
    club.invite(club.person("Ann"), "bob@example.org")
    nobody = f"127.0.0.1:{free_port()}"
    servers = {"SMTP_URL": f"smtp://{nobody}", "BROKER_URL": f"redis://:hunter2@{nobody}"}
    status, output = turnpost("doctor", **servers)
    failed = [line[6:16].strip() for line in output.splitlines() if line.startswith("FAIL")]
    assert (status, failed) == (1, ["broker", "mail out", "workers", "queues"])
    assert "the oldest for 30 minutes" in output
    assert "hunter2" not in output


@pytest.mark.parametrize("option", ["colour=red", "socket_timeout=soon"])
def test_doctor_names_a_broker_option_that_is_wrong(turnpost, site, option):
    status, output = turnpost("doctor", BROKER_URL=f"redis://127.0.0.1:{free_port()}?{option}")
    assert (status, "has an option that is wrong" in output) == (1, True)


@pytest.mark.both_databases
def test_pruning_forgets_old_mail_and_links_but_no_game(site, game_id, clock):
    def counts():
        with site.engine.connect() as db:
            return [len(db.execute(select(table)).all()) for table in (events, mailbox, links)]

    before = counts()
    prune(site)
    assert counts() == before
    assert all(before)
    clock.advance(days=31)
    prune(site)
    assert counts() == [before[0], 0, 0]
