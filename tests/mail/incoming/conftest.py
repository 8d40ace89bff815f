import pytest

from tests.mail.incoming.correspondence import Correspondence, Duel


@pytest.fixture(autouse=True)
def _no_pictures(monkeypatch):
    """Drawing is most of what a mail costs, and nothing here looks at it."""
    monkeypatch.setattr("turnpost.service.mail.outgoing.markup.png", lambda svg: b"")


@pytest.fixture
def post(site):
    return Correspondence(site)


@pytest.fixture
def duel(club, post):
    return Duel(club, post)
