"""A site whose database is the one that a release left, on SQLite or on PostgreSQL."""

import json
import lzma
from pathlib import Path

import psycopg
import pytest

from turnpost.service.store.backups import _copy_rows, _opened, _tables
from turnpost.service.store.database import migrate, stored_revision

HERE = Path(__file__).parent
RELEASES = sorted(path.parent.name for path in HERE.glob("*/kept.json"))


@pytest.fixture
def database_url(request, tmp_path):
    """A database without any tables."""
    if request.param == "postgresql":
        server = request.getfixturevalue("postgres")
        with psycopg.connect(server.url(), autocommit=True) as db:
            db.execute("DROP DATABASE IF EXISTS site WITH (FORCE)")
            db.execute("CREATE DATABASE site")
        return server.url("site")
    return f"sqlite:///{tmp_path / 'turnpost.db'}"


@pytest.fixture
def backup(release, tmp_path):
    path = tmp_path / "old.db"
    path.write_bytes(lzma.decompress((HERE / release / "site.db.xz").read_bytes()))
    return path


@pytest.fixture
def old_site(site, backup):
    """The release's rows in its own tables. A restore would migrate them first, on SQLite."""
    with _opened(backup) as engine, engine.connect() as source:
        migrate(site.engine, stored_revision(source))
        with site.engine.begin() as target:
            _copy_rows(source, target, _tables(target))
    return site


@pytest.fixture
def kept(release, old_site, clock):
    """Upgrade the site in place, some hours later. Return what was noted when it was kept."""
    migrate(old_site.engine)
    clock.advance(hours=12)
    return json.loads((HERE / release / "kept.json").read_text())


@pytest.fixture
def ask(app, kept):
    """Read from the API with the token that the release gave to Ann."""

    def get(path):
        signed = {"Authorization": f"Bearer {kept['token']}"}
        answer = app.test_client().get(f"/api/v1{path}", headers=signed)
        assert answer.status_code == 200, answer.text
        return answer.json

    return get
