from urllib.parse import parse_qs, urlsplit

import pytest

from tests.barenpark.pointer import move_in_the_air, play, point_at
from tests.browser.stage import PHONE, Stage, chromium, serving, settled
from tests.support.club import bot_choice
from tests.support.programs import free_port, need


@pytest.fixture(scope="module")
def browser():
    need("chromium", "chromium")
    with chromium() as browser:
        yield browser


@pytest.fixture
def environ(environ):
    return environ | {"TURNPOST_BASE_URL": f"http://127.0.0.1:{free_port()}"}


@pytest.fixture
def visit(browser, site, club):
    """Open the page of the player to move, once `ready(state)`; return it and the bot's move."""
    stage = Stage(browser, site)
    people = club.person("Ann"), club.person("Bo")

    def visit(ready, **device):
        game_id = club.start(*people)
        club.play_until(game_id, lambda game: ready(game.current().state))
        game = club.game(game_id)
        page = stage.open(f"/games/{game_id}", people[game.to_move[0]], **device)
        return settled(page), bot_choice(game, game.to_move[0])

    with serving(site):
        yield visit
        stage.close()
    assert stage.complaints == []


def first_playground(state):
    return state.turn == 1


def drafted(page):
    return parse_qs(urlsplit(settled(page).url).query).get("draft", [])


def swipe(page, x, y, right, down):
    touches = page.context.new_cdp_session(page)
    for step, kind in enumerate(["touchStart", *["touchMove"] * 5]):
        finger = {"x": x + right * step / 5, "y": y + down * step / 5}
        touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    touches.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_mouse_adds_an_area(visit):
    page, move = visit(lambda state: "c" in state.icons)
    play(page, move)
    assert drafted(page) == [move]


def test_keys_move_turn_and_place_a_tile(visit):
    page, _ = visit(first_playground)
    page.locator("[data-target=hand-playground]").press("Enter")
    # No entrance has its pit in the top row or the first column.
    for key, move in [
        ("ArrowRight", "place A2 A3"),
        ("ArrowLeft", "place A1 A2"),
        ("r", "place A1 A5"),
        ("ArrowDown", "place A5 A9"),
    ]:
        page.keyboard.press(key)
        assert move_in_the_air(page) == move
    assert page.locator(".park-controls [role=status]").inner_text().startswith("A5 A9: playground")
    page.keyboard.press("Enter")
    assert drafted(page) == ["place A5 A9"]


def test_a_finger_moves_the_tile_or_scrolls_and_only_the_button_places_it(visit):
    page, _ = visit(first_playground, **PHONE)
    for _ in range(2):
        page.touchscreen.tap(*point_at(page, "A1"))
    assert (move_in_the_air(page), drafted(page)) == ("place A1 A2", [])

    x, y = point_at(page, "A1")
    cell = page.locator("[data-cell=A1] > rect").bounding_box()["width"]
    scrolled = page.evaluate("scrollY")
    swipe(page, x, y, 2 * cell, 0.8 * cell)
    assert (move_in_the_air(page), page.evaluate("scrollY")) == ("place A3 A4", scrolled)

    x, y = point_at(page, "A13")
    scrolled = page.evaluate("scrollY")
    swipe(page, x, y, 0, -100)
    page.wait_for_function("before => scrollY > before", arg=scrolled)
    assert (move_in_the_air(page), drafted(page)) == ("place A3 A4", [])

    page.get_by_role("button", name="Place", exact=True).click()
    assert drafted(page) == ["place A3 A4"]
