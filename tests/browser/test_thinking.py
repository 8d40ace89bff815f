"""A strong bot's turn, on a page that stays open."""

import re

from playwright.sync_api import expect

from tests.browser.stage import PATIENCE, PHONE, settled
from turnpost.service.games.strong_bots import move_bots


def test_the_page_follows_a_thinking_bot_by_itself(stage, site, club, ann):
    game_id = club.start(ann, "bot:strong", creator_seat=1)
    page = settled(stage.open(f"/games/{game_id}", ann, **PHONE))
    expect(page.locator("#standing")).to_contain_text("The strong bot is thinking…")
    move_bots(site, 50)
    expect(page).to_have_title(re.compile("^Your turn"), timeout=PATIENCE)
    expect(page.locator("#places")).not_to_contain_text("Thinking…")
