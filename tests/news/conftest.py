import pytest

from tests.mail.incoming.correspondence import Correspondence, without_pictures
from tests.support.games import board_of
from tests.web.conftest import tab  # noqa: F401


@pytest.fixture(autouse=True)
def _words_only(monkeypatch):
    """Drawing a board is most of what a mail or a page costs, and no test here looks at one."""
    monkeypatch.setattr("turnpost.service.mail.outgoing.game_status.suggested_turns", lambda *_: [])
    # Unwrapped, a sentence can be found whatever marks the layout would put at a line's start.
    monkeypatch.setattr("turnpost.service.mail.outgoing.plain.WIDTH", 900)
    for ruleset in ("barenpark", "kanban-ev"):
        without_pictures(monkeypatch, ruleset)
        for drawing in ("panels", "sections"):
            monkeypatch.setattr(board_of(ruleset), drawing, lambda scene: [])


@pytest.fixture
def post(site):
    return Correspondence(site)


@pytest.fixture
def dee(club):
    return club.person("Dee")
