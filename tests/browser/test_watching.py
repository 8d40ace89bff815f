"""A watcher's page, while the game goes on."""

from playwright.sync_api import expect

from tests.browser.stage import PATIENCE, PHONE, look_again, settled
from turnpost.domain import commands


def test_it_follows_new_moves_unless_the_watcher_has_gone_back(stage, club, ann, bob):
    game_id = club.start(ann, bob, visibility="members")
    page = settled(stage.open(f"/games/{game_id}/replay", club.person("Wes"), **PHONE))
    current = page.locator("#stops [aria-current]")

    club.play_move(game_id)
    look_again(page)
    latest = str(club.game(game_id).seq)
    expect(current).to_have_attribute("data-seq", latest, timeout=PATIENCE)
    page.locator("[data-go=first]").click()
    expect(page.locator("#told")).to_contain_text("The game began.")
    club.command(game_id, bob, commands.resign)
    look_again(page)
    expect(page.locator("#stops")).to_contain_text("Bob resigned.", timeout=PATIENCE)
    expect(page.locator("#told")).to_contain_text("The game began.")
    page.locator("[data-go=last]").click()
    expect(page.locator("#result")).to_contain_text("Final scores")
