"""A site on a real database, with a clock that the test moves and the same deals in every run.

`site` is on SQLite. Mark a test or a module `both_databases` to run it on PostgreSQL as well, and
`settings(SMTP_URL=...)` to set variables.
"""

import os
import shutil
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import count

import psycopg
import pytest
from sqlalchemy import event

from tests.support.club import Club
from tests.support.programs import running_postgres
from turnpost.domain.events import sha256
from turnpost.service.bootstrap import build_site
from turnpost.service.context import Caller
from turnpost.service.settings import Settings
from turnpost.service.store.database import migrate, open_database

DEAL = os.environ.get("TURNPOST_TEST_DEAL", "")


class HandClock:
    def __init__(self, now=datetime(2027, 1, 4, 12, tzinfo=UTC)):
        self.now = now

    def __call__(self):
        return self.now

    def advance(self, **span):
        self.now += timedelta(**span)


def quiet_site(settings, clock):
    """A site that wakes no worker."""
    return replace(build_site(settings), now=clock, wake=lambda task: None)


def days_on(site, days):
    """A caller on the same site, for whom it is that many days later."""
    return Caller(replace(site, now=lambda: site.now() + timedelta(days=days)))


def pytest_configure(config):
    config.addinivalue_line("markers", "both_databases: run on SQLite and on PostgreSQL")
    config.addinivalue_line("markers", "settings(**variables): TURNPOST_* variables for `site`")


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_databases") and (
        "database_url" in metafunc.fixturenames
    ):
        metafunc.parametrize("database_url", ["sqlite", "postgresql"], indirect=True)


def _migrated(url):
    engine = open_database(url)
    migrate(engine)
    engine.dispose()


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as server:
        yield server


@pytest.fixture(scope="session")
def postgres_template(postgres):
    name = postgres.new_database()
    _migrated(postgres.url(name))
    return name


@pytest.fixture(scope="session")
def sqlite_template(tmp_path_factory):
    path = tmp_path_factory.mktemp("template") / "turnpost.db"
    _migrated(f"sqlite:///{path}")
    return path


@pytest.fixture
def database_url(request, tmp_path):
    """An empty, migrated database."""
    if getattr(request, "param", "sqlite") == "postgresql":
        server, template = map(request.getfixturevalue, ("postgres", "postgres_template"))
        with psycopg.connect(server.url(), autocommit=True) as db:
            db.execute("DROP DATABASE IF EXISTS site WITH (FORCE)")
            db.execute(f"CREATE DATABASE site TEMPLATE {template}")
        return server.url("site")
    shutil.copy(request.getfixturevalue("sqlite_template"), tmp_path / "turnpost.db")
    return f"sqlite:///{tmp_path / 'turnpost.db'}"


@pytest.fixture
def clock():
    return HandClock()


@pytest.fixture
def environ(request, tmp_path, database_url):
    """The variables that `site` is opened with. Override this fixture to add a server's address."""
    variables = {"DATA": str(tmp_path), "DATABASE_URL": database_url, "RATE_LIMITS": "off"}
    for marker in reversed(list(request.node.iter_markers("settings"))):
        variables |= marker.kwargs
    return {f"TURNPOST_{name}": value for name, value in variables.items()}


@pytest.fixture
def woken():
    """The names of the tasks that the site has asked for. Tests run the work themselves."""
    return []


@pytest.fixture(scope="session")
def share_statements():
    """Let an engine use the SQL that earlier ones have compiled, which is kept by dialect."""
    dialects, compiled = {}, {}

    def share(engine):
        if engine.name not in dialects:
            engine.connect().close()  # A dialect learns of its server from its own engine only.
        engine.dialect = dialects.setdefault(engine.name, engine.dialect)
        engine.update_execution_options(compiled_cache=compiled)

    return share


@pytest.fixture
def site(environ, clock, woken, share_statements):
    settings = Settings.read(environ)
    seeds = (sha256(f"{DEAL} {number}") for number in count())
    site = replace(build_site(settings), now=clock, wake=woken.append, new_seed=seeds.__next__)
    if site.engine.name == "sqlite":
        # No test cuts the power, so its commits need not wait for the disk.
        event.listen(site.engine, "connect", lambda db, _: db.execute("PRAGMA synchronous=OFF"))
    share_statements(site.engine)
    yield site
    site.engine.dispose()


@pytest.fixture
def club(site):
    return Club(site)


@pytest.fixture
def ann(club):
    return club.person("Ann")


@pytest.fixture
def bob(club):
    return club.person("Bob")


@pytest.fixture
def cy(club):
    return club.person("Cy")
