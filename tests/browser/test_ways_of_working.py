"""The game's page by keyboard, without JavaScript, on a bad line, and while others act."""

import pytest
from playwright.sync_api import expect

from tests.browser.stage import (
    PHONE,
    drafted,
    look_again,
    open_drawer,
    press,
    serious_faults,
    settled,
)
from tests.support.club import as_player, bot_choice
from turnpost.service.games import chat
from turnpost.service.games.transaction import act


def tab_to(page, selector):
    for _ in range(80):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"The Tab key never reaches {selector}.")


def enter(page, selector):
    tab_to(settled(page), selector)
    page.keyboard.press("Enter")
    settled(page)


def moves_made(club, game_id):
    return [step.move for step in club.game(game_id).position.line() if step.channel == "web"]


def test_barenpark_is_played_by_keyboard(club, stage, ann, bob):
    game_id = club.start(ann, bob)
    page = stage.open(f"/games/{game_id}", ann)
    tab_to(settled(page), "[data-park]")
    while "wheelbarrow" not in page.locator(".park-controls p").inner_text():
        page.keyboard.press("n")
    enter(page, "[data-park]")
    enter(page, "[data-target=supply-river]")
    enter(page, "#confirm")
    assert moves_made(club, game_id)[1:] == ["take river"]


def test_kanban_ev_is_played_by_keyboard(club, stage, ann):
    game_id = club.start(ann, "bot", ruleset="kanban-ev", options={"planner": True})
    page, chose_from_a_list = stage.open(f"/games/{game_id}", ann), False
    while not (chose_from_a_list and moves_made(club, game_id)):
        enter(page, ".lit")
        if page.locator("#chooser").is_visible():
            assert chose_from_a_list or not serious_faults(page)
            page.keyboard.press("Escape")
            enter(page, ".lit")
            enter(page, "#chooser li button")
            chose_from_a_list = True
        moves = drafted(page)
        enter(page, "#confirm")
        assert moves_made(club, game_id)[-1:] == moves


def test_the_board_and_typed_moves_work_without_javascript(club, stage, ann, bob):
    game_id = club.start(ann, bob)
    page = stage.open(f"/games/{game_id}", ann, java_script_enabled=False)
    expect(page.locator("[data-park]")).to_be_visible()
    move = bot_choice(club.game(game_id), 0)
    page.get_by_role("link", name="Type a move").click()
    page.locator("#typed").fill(move)
    page.keyboard.press("Enter")
    page.locator("#confirm").click()
    expect(page.locator("#messages")).to_contain_text("Played: Place a")
    assert moves_made(club, game_id) == [move]


def test_news_never_costs_a_draft_or_typed_text(site, club, stage, ann, bob):
    game_id = club.start(ann, bob)
    page, move = stage.open(f"/games/{game_id}", ann), bot_choice(club.game(game_id), 0)
    open_drawer(settled(page), "Type").locator("#typed").fill(move)
    press(page, "Try it")
    expect(page.locator("#typed")).to_have_value("")
    page.locator("#typed").fill("take nothing")
    press(page, "Try it")
    open_drawer(page, "Chat").get_by_text("Private notes").click()
    page.locator("#notes").fill("Pandas first")
    page.locator("#message").press_sequentially("Half a")

    act(as_player(site, bob), game_id, chat.say, "No hurry")
    look_again(settled(page))
    expect(page.locator("#chat")).to_contain_text("No hurry")
    page.keyboard.type(" thought")
    expect(page.locator("#message")).to_have_value("Half a thought")
    press(page, "Say")
    expect(page.locator("#message")).to_have_value("")
    expect(page.locator("#notes")).to_be_visible()
    expect(page.locator("#notes")).to_have_value("Pandas first")
    expect(page.locator("#typed")).to_have_value("take nothing")
    page.reload()
    assert drafted(page) == [move]


def test_notes_typed_while_the_page_updates_keep_one_added_by_mail(site, club, stage, ann, bob):
    game_id = club.start(ann, bob)
    page = settled(stage.open(f"/games/{game_id}", ann))
    open_drawer(page, "Chat").get_by_text("Private notes").click()
    page.locator("#notes").fill("Pandas first")
    act(as_player(site, ann, "mail"), game_id, chat.add_note, "From the train")
    act(as_player(site, bob), game_id, chat.say, "No hurry")
    look_again(settled(page))
    expect(page.locator("#chat")).to_contain_text("No hurry")
    press(page, "Save the notes")
    expect(page.locator("#notes")).to_have_value("Pandas first\nFrom the train")


def test_news_waits_while_a_button_is_held_down(site, club, stage, ann, bob):
    game_id = club.start(ann, bob)
    page = settled(stage.open(f"/games/{game_id}", ann))
    open_drawer(page, "Chat").locator("#message").fill("Hello")
    page.get_by_role("button", name="Say").hover()
    page.mouse.down()
    act(as_player(site, bob), game_id, chat.say, "No hurry")
    # The second request for the page shows that the first has been dealt with.
    with page.expect_request_finished(lambda request: request.url.endswith(game_id)):
        look_again(settled(page))
    with page.expect_request(lambda request: request.url.endswith(game_id)):
        look_again(settled(page))
    expect(page.locator("#chat")).not_to_contain_text("No hurry")
    page.mouse.up()
    expect(page.locator("#chat .said")).to_have_text(["No hurry", "Hello"])


def test_a_phone_opens_on_what_is_to_be_clicked_with_the_news_a_tap_away(club, stage, ann, bob):
    game_id = club.start(ann, bob, ruleset="kanban-ev")
    club.play_until(game_id, lambda game: game.to_move == (0,) and game.position.seat == 1)
    page = settled(stage.open(f"/games/{game_id}", ann, **PHONE))
    first, dock = (page.locator(part).first.bounding_box() for part in (".lit", "#dock"))
    assert 0 < first["y"] < dock["y"] - first["height"]
    page.get_by_role("button", name="News").tap()
    expect(page.get_by_role("dialog")).to_contain_text("Bob takes space")
    act(as_player(club.site, bob), game_id, chat.say, "Your go")
    look_again(settled(page))
    expect(page.locator("#talk-tab")).to_contain_text("1 unread")
    expect(page.get_by_role("dialog"), "an update leaves the news open").to_be_visible()
    page.touchscreen.tap(5, 5)
    expect(page.get_by_role("dialog")).to_be_hidden()

    open_drawer(page, "Type").locator("#typed").fill("nonsense")
    press(page, "Try it")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=0.9)


def test_a_refusal_or_a_lost_connection_is_explained_and_nothing_is_lost(club, stage, ann, bob):
    game_id = club.start(ann, bob)
    page, move = stage.open(f"/games/{game_id}", ann), bot_choice(club.game(game_id), 0)
    open_drawer(settled(page), "Type").locator("#typed").fill(move)
    press(page, "Try it")
    open_drawer(page, "Orders")
    page.locator("#order").fill("hello")
    press(page, "Save the order")
    expect(page.get_by_role("alert")).to_contain_text("is not a move")
    expect(page.locator("#order")).to_have_value("hello")
    stage.expect_complaint("status of 422")

    page.context.set_offline(True)
    press(page, "Confirm")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    press(page, "Confirm")
    assert moves_made(club, game_id) == [move]
    stage.expect_complaint("ERR_INTERNET_DISCONNECTED")


def test_an_ended_session_costs_no_typed_text(stage, club, ann, bob):
    page = stage.open(f"/games/{club.start(ann, bob)}", ann)
    open_drawer(settled(page), "Chat").locator("#message").fill("A long thought")
    page.context.clear_cookies()
    press(page, "Say")
    expect(page.get_by_role("alert")).to_contain_text("You are signed out")
    stage.sign_in(page.context.new_page(), ann, "/account")
    press(page, "Say")
    expect(page.get_by_role("alert")).to_contain_text("out of date")
    press(page, "Say")
    expect(page.locator("#chat")).to_contain_text("A long thought")
    stage.expect_complaint("status of 400")
