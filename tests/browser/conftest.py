"""Every test here fails on a console error, a CSP violation or a script's alert."""

import pytest
from jinja2 import FileSystemBytecodeCache
from playwright.sync_api import expect

from tests.browser.stage import PATIENCE, Stage, chromium, serving
from tests.support.programs import free_port, need
from tests.web.tabs import deal_alike

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def browser():
    """Not for the session: Playwright keeps an event loop running, which others' tests trip on."""
    need("chromium", "chromium")
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    return FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))


@pytest.fixture
def environ(environ):
    return environ | {"TURNPOST_BASE_URL": f"http://127.0.0.1:{free_port()}"}


@pytest.fixture
def stage(browser, site, monkeypatch, compiled_templates):
    deal_alike(monkeypatch)
    with serving(site, compiled_templates):
        stage = Stage(browser, site)
        yield stage
        complaints = stage.complaints.copy()
        stage.close()
    assert not complaints
