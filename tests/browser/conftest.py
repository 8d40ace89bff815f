"""Every test here fails on a console error, a CSP violation or a script's alert."""

import socket

import pytest
from playwright.sync_api import expect

from tests.browser.stage import PATIENCE, Stage, chromium, serving

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def browser():
    """Not for the session: Playwright keeps an event loop running, which others' tests trip on."""
    with chromium() as running:
        yield running


@pytest.fixture
def listener():
    """Held from the start: a port that was merely found free can be taken by another test."""
    with socket.create_server(("127.0.0.1", 0)) as listening:
        yield listening


@pytest.fixture
def environ(environ, listener):
    return environ | {"TURNPOST_BASE_URL": f"http://127.0.0.1:{listener.getsockname()[1]}"}


@pytest.fixture
def stage(browser, site, compiled_templates, listener):
    with serving(site, compiled_templates, listener):
        stage = Stage(browser, site)
        yield stage
        complaints = stage.unexpected_complaints()
        stage.close()
    assert not complaints
