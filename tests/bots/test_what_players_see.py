"""Levels and a thinking bot by web, API and mail."""

import pytest

from tests.api.players import Player
from tests.mail.incoming.correspondence import Correspondence
from tests.support.club import bot_choice
from tests.support.post import words
from tests.web.tabs import Tab
from turnpost.domain import commands
from turnpost.service.games.strong_bots import move_bots

pytestmark = pytest.mark.usefixtures("quick_pictures")


def test_the_page_says_that_the_bot_thinks_until_it_has_moved(app, site, ann):
    page = Tab(app).sign_in(ann, "/new?ruleset=barenpark")
    page.press("Open the game", seat_0="bot:strong", seat_1="me")
    assert "The strong bot is thinking…" in page.text()
    assert "Nudge" not in page.buttons
    move_bots(site, 50)
    page.visit(page.address)
    assert "Your turn" in page.text()
    assert "hinking" not in page.text()


def test_a_bot_that_waits_for_an_answer_is_not_said_to_think(app, site, club, ann, bob):
    game_id, post = club.start(ann, bob, "bot:strong"), Correspondence(site)
    club.play_until(game_id, lambda game: game.thinking)
    club.command(game_id, ann, commands.undo)
    page = Tab(app).sign_in(ann, f"/games/{game_id}")
    assert "The strong bot waits for an answer" in page.text()
    assert "hinking" not in page.text()
    assert '"thinking": false' in page.source
    status = post.reply(post.collect()[-1], "status")
    assert "The strong bot waits for the answer" in words(status)


def test_a_seat_is_given_to_a_chosen_level_on_the_page(app, club, ann, bob):
    game_id = club.invite(ann, bob)
    page = Tab(app).sign_in(ann, f"/games/{game_id}").follow("Give the seat away…")
    page.press("Give the seat to the bot", level="easy")
    assert club.table(game_id).names == ["Ann", "Easy bot 2"]


def test_the_api_gives_each_bots_level_and_who_thinks(app, club):
    ann = Player(app, club, "Ann")
    game_id = club.start(ann.account, "bot:easy", "bot:strong", "bot", creator_seat=3)
    for game in (ann.get(f"/games/{game_id}"), ann.get("/games")["games"][0]):
        bots = [(seat.get("level"), seat.get("thinking")) for seat in game["seats"]]
        assert bots == [("easy", None), ("strong", True), ("standard", None), (None, None)]
        assert (game["to_move"], game["seats"][1]["deadline"]) == ([1], None)


def test_a_reply_is_answered_at_once_and_the_turn_mail_tells_the_rest(site, club, ann):
    game_id, post = club.start(ann, "bot:strong"), Correspondence(site)
    [mail] = post.collect()
    while not (game := club.game(game_id)).thinking:
        mail = post.reply(mail, bot_choice(game, 0))
    assert "The strong bot is thinking about its move." in words(mail)
    move_bots(site, 50)
    [turn] = post.collect()
    assert (turn.kind, "Strong bot 2 placed" in words(turn)) == ("turn", True)
    assert "thinking" not in words(turn)
