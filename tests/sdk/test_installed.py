"""High Card, installed beside Turnpost's wheel, is played on a site that is really served."""

import ast
import json
import sys
import sysconfig
import venv

import pytest
from playwright.sync_api import expect

from tests.browser.stage import PATIENCE, PHONE, Stage, chromium, follow, press, settled
from tests.by_mail.players import Players, by_smtp, examples
from tests.support.club import Club
from tests.support.post import PostOffice, words
from tests.support.served import Served
from tests.support.wheels import ROOT, build_wheel, succeed

EXAMPLE = ROOT / "examples/high-card"
BOB = "bob@example.org"


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """A virtual environment with the two wheels. It borrows only their dependencies."""
    monkeypatch.delenv("PYTHONPATH", raising=False)
    home = tmp_path / "venv"
    venv.create(home, symlinks=True)
    wheels = [build_wheel(source, tmp_path / source.name) for source in (ROOT, EXAMPLE)]
    pip = [sys.executable, "-m", "pip", "--python", home / "bin/python", "install"]
    succeed(*pip, "--no-index", "--no-deps", "--no-compile", *wheels)
    # A folder that is added like this brings no `.pth` files, and so no editable checkout.
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    where = "import turnpost, high_card; print(turnpost.__file__, high_card.__file__, sep='\\n')"
    found = succeed(home / "bin/python", "-c", where).splitlines()
    assert found == [str(packages / name / "__init__.py") for name in ("turnpost", "high_card")]
    return home


@pytest.fixture
def office():
    with PostOffice() as office:
        yield office


@pytest.fixture
def served(installed, office, tmp_path):
    served = Served(tmp_path, SMTP_URL=office.url)
    served.command[0] = installed / "bin/turnpost"
    with served:
        yield served
        pythons = {each.cmdline()[0] for each in served.processes() if "-m" in each.cmdline()}
        assert pythons == {f"{installed}/bin/python"}
        assert "Traceback" not in served.output


@pytest.fixture
def stage(served):
    with chromium() as browser:
        stage = Stage(browser, served.site)
        yield stage
        assert not stage.unexpected_complaints()


def test_one_player_by_mail_and_one_in_the_browser_play_to_the_end(
    installed, served, office, stage, tmp_path
):
    page = stage.open("/new", Club(served.site).person("Ann"), **PHONE)
    follow(page, "link", "High Card 2 to 4 players")
    page.get_by_label("Email address for seat 2").fill(BOB)
    page.get_by_label("Shuffle the seats").uncheck()
    follow(page, "button", "Open the game")
    game_id = page.url.rpartition("/")[2]
    bob = Players(office.mails, by_smtp(served), game_id)
    bob.reply(bob.mail("invitation", to=BOB), "join")

    laid = []
    for _ in range(2):  # The third card is laid for them.
        turn = bob.mail("turn", "answer", to=BOB)
        turn = turn if examples(turn) else bob.mail("turn", to=BOB)
        assert turn.pictures
        laid.append(examples(turn)[-1])
        assert "You played" in words(bob.reply(turn, f"Here goes.\n\n{laid[-1].title()}\n"))
        page.reload()
        card = settled(page).locator("#panel-hand [role=button]").first
        expect(card).to_have_css("transition-property", "translate")  # From its `board.css`.
        laid.append(card.get_attribute("aria-label").replace("Card", "lay"))
        card.click()
        press(page, "Confirm")

    expect(page.locator("#head")).to_contain_text("Finished", timeout=PATIENCE)
    ending = bob.mail("game-over", to=BOB)
    assert "won the round with" in words(ending)
    _, export = served.api("GET", f"/games/{game_id}/export", served.add_user("Bob"))
    moves = [each for each in export["events"] if each["type"] == "moved"]
    assert [each["channel"] for each in moves] == ["mail", "web"] * 2 + ["auto"] * 2
    assert [each["data"]["move"] for each in moves[:4]] == laid
    (tmp_path / "game.json").write_text(json.dumps(export))
    audit = [installed / "bin/turnpost", "audit", tmp_path / "game.json"]
    assert "is sound" in succeed(*audit, "--receipt", ending.receipt)
    page.goto("/rules/high-card")
    expect(page.locator("main")).to_contain_text("Your last card is laid for you.")


def test_the_example_imports_nothing_of_turnpost_but_the_sdk():
    imported = set()
    for path in (EXAMPLE / "src").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                imported |= {getattr(node, "module", each.name) for each in node.names}
    outside = {name for name in imported if name.split(".")[0] not in sys.stdlib_module_names}
    assert outside == {"turnpost.sdk", "high_card.board", "high_card.rules"}
