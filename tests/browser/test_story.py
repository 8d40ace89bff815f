"""What happened is shown where it happened: in every step of a replay, and on return."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.stage import look_again, open_drawer, settled
from turnpost.domain import commands
from turnpost.service.context import Caller
from turnpost.service.games import sharing
from turnpost.service.games.transaction import act

SCREENS = [{"width": w, "height": h} for w, h in ((390, 720), (844, 390), (1280, 800))]
WHOLE = os.environ.get("TURNPOST_TEST_REPLAYS") == "whole"
"""Whole games of four, on every screen. By default, games are short and screens take turns."""

STRETCH = 8

STEP_THROUGH = Path(__file__).with_name("step_through.js").read_text()


def ended(club, ann, bob, ruleset, events):
    if WHOLE:
        return club.finish(club.start(ann, bob, "bot", "bot", ruleset=ruleset))
    game_id = club.start(ann, bob, ruleset=ruleset)
    club.play_until(game_id, lambda game: game.seq >= events)
    club.command(game_id, bob, commands.resign)
    return club.game(game_id)


@pytest.mark.parametrize(("ruleset", "events"), [("barenpark", 24), ("kanban-ev", 40)])
def test_every_step_of_a_shared_replay_shows_what_changed(club, stage, ann, bob, ruleset, events):
    game = ended(club, ann, bob, ruleset, events)
    act(Caller(club.site, "web", ann.id), game.id, sharing.share)
    key = club.site.read(sharing.key_of, game.id, ann.id)
    page = settled(stage.open(f"/shared/{key}", viewport=SCREENS[0]))
    slider = page.get_by_role("slider")
    assert slider.input_value() == "0"
    expect(page.locator("#places .winner").first).to_be_in_viewport(ratio=1)
    steps, found = int(slider.get_attribute("max")), []
    for turn in range(len(SCREENS) if WHOLE else 1):
        page.keyboard.press("Home")
        for number, start in enumerate(range(0, steps, STRETCH), turn):
            settled(page).set_viewport_size(SCREENS[number % len(SCREENS)])
            found.append(page.evaluate(STEP_THROUGH, min(STRETCH, steps - start)))
    assert [fault for each in found for fault in each["faults"]] == []
    assert 0 < sum(each["closeUps"] for each in found) < sum(each["changes"] for each in found)
    assert " won." in page.locator("#told").inner_text()
    page.set_viewport_size(SCREENS[0])
    expect(page.locator("#result tfoot")).to_be_in_viewport(ratio=1)
    page.keyboard.press("ArrowLeft")
    page.goto(settled(page).url)
    open_drawer(settled(page), "Moves")
    expect(page.locator("#stops [aria-current]")).to_be_in_viewport()


def scrolled(page):
    return page.locator("#felt").evaluate("felt => felt.scrollTop")


def test_the_others_moves_play_out_once_and_give_way_to_any_tap_or_key(club, stage, ann):
    game_id = club.start(ann, "bot", "bot")
    club.play_turn(game_id)
    address, phone = f"/games/{game_id}", {"viewport": SCREENS[0], "has_touch": True}
    page = settled(stage.open(address, ann, reduced_motion="no-preference", **phone))
    caption, played = page.locator("#playback"), page.locator(".played")

    expect(page.locator("#panel-park-1 .played .ring").first).to_be_in_viewport()
    page.keyboard.press("Shift")
    assert (played.count(), caption.is_visible()) == (0, False)
    home = scrolled(page)
    expect(page.locator("#panel-park-0 > svg")).to_be_in_viewport(ratio=0.5)

    # A tap that skips also does what it would have done anyway.
    page.locator("#play-back").tap()
    expect(caption).to_contain_text("Bot 2")
    page.locator("#record-tab").tap()
    assert (played.count(), scrolled(page)) == (0, home)
    expect(page.locator("#log")).to_be_visible()
    page.locator("#record-tab").tap()
    page.locator("#play-back").tap()
    page.get_by_role("button", name="Skip").tap()
    assert (played.count(), scrolled(page)) == (0, home)

    # Without motion, it goes a step at a time. Nor does it start by itself a second time.
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.clock.install()
    settled(page.reload() and page).clock.run_for(1000)
    page.emulate_media(reduced_motion="reduce")
    page.locator("#play-back").tap()
    expect(caption).to_contain_text("1 of")
    page.clock.run_for(2500)
    assert "1 of" in caption.inner_text()
    assert page.locator("#felt").evaluate("felt => felt.getAnimations({subtree: true}).length") == 0
    told = []
    while caption.is_visible():
        told.append(caption.inner_text())
        words, places = caption.bounding_box(), page.locator("#places").bounding_box()
        picture = played.bounding_box()
        assert places["y"] + places["height"] < picture["y"] < words["y"] - picture["height"] + 1
        page.keyboard.press("Enter")
    assert ("Bot 3 placed" in " ".join(told), "Ann" in " ".join(told)) == (True, False)
    assert (played.count(), scrolled(page)) == (0, home)
    assert sum("/playback?" in url for url in asked) == 1

    # What happens while the page is open plays out as well, and ends by itself.
    page.emulate_media(reduced_motion="no-preference")
    club.play_turn(game_id)
    look_again(page)
    expect(caption).to_contain_text("Bot 2 placed")
    page.get_by_role("button", name="Pause").tap()
    held = caption.inner_text()
    page.clock.run_for(60_000)
    assert caption.inner_text() == held
    page.get_by_role("button", name="Play", exact=True).tap()
    page.clock.run_for(60_000)
    assert page.locator("[data-then]").count() == 0
    assert (played.count(), caption.is_visible()) == (0, False)
