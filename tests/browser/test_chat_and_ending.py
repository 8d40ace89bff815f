"""What a player finds on coming back to the table: messages, or the result."""

from playwright.sync_api import expect

from tests.browser.stage import PHONE, follow, look_again, open_drawer, settled
from tests.support.club import as_player
from turnpost.service.games import chat
from turnpost.service.games.transaction import act
from turnpost.service.games.unread import count_unread


def test_the_result_fits_a_phone_and_chat_is_unread_until_it_is_opened(site, club, stage, ann, bob):
    game_id = club.finish(club.start(ann, bob, "bot", "bot", ruleset="kanban-ev")).id
    for text in ("Well played", "Again?"):
        act(as_player(site, bob), game_id, chat.say, text)
    phone = PHONE | {"viewport": {"width": 390, "height": 720}}
    page = settled(stage.open(f"/games/{game_id}", ann, **phone))
    for part in ("#result h2", "#result table", "#onward"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.999)

    count = page.locator("#talk-count")
    expect(count).to_have_text("2 unread")
    assert site.read(count_unread, ann.id, [game_id]) == {game_id: 2}
    open_drawer(page, "Chat")
    expect(count).to_be_empty()
    assert not site.read(count_unread, ann.id, [game_id])

    # The next count is the same as the last that the site sent, and must still be shown.
    open_drawer(page, "Log")
    for text in ("Tonight?", "Or tomorrow"):
        act(as_player(site, bob), game_id, chat.say, text)
    look_again(page)
    expect(count).to_have_text("2 unread")

    follow(page, "link", "Share")
    expect(page.get_by_role("button", name="Make a link")).to_be_in_viewport()
