"""Asking for a review in a reply, and the mail that brings it."""

import re

import pytest

from tests.mail.incoming.correspondence import Correspondence
from tests.support.club import as_player
from tests.support.games import board_of
from tests.support.post import words
from tests.support.reviews import invented_review, store_review
from turnpost.domain import commands
from turnpost.service.games.transaction import act
from turnpost.service.mail.incoming.commands import recognise
from turnpost.service.mail.incoming.hints import requests_in
from turnpost.service.workflows.reviews import ask_for_review


@pytest.fixture
def post(site, monkeypatch):
    # Only a review's own pictures are looked at here.
    monkeypatch.setattr(board_of("barenpark"), "key_panels", lambda scene: [])
    return Correspondence(site)


@pytest.fixture
def game(club, short_game):
    return club.game(short_game(24))


def test_the_end_offers_a_review_which_comes_with_the_reader_s_own_moments(
    site, post, game, ann, bob
):
    over = post.latest(ann, "game-over")
    assert "“review”: see your costliest decisions" in words(over)
    assert "You will get a mail when yours is ready" in words(post.reply(over, "Review, please!"))
    store_review(site, game.id, review := invented_review(game))

    [mail] = post.collect()
    assert (mail.to, mail.kind) == (ann.address, "review")
    assert over.message["Message-ID"] in mail.message["References"]
    own = [moment for moment in review.moments if moment.seat == 0]
    for part in (mail.text, mail.html):
        assert re.findall(r"/review/(\d+)/try\?to=", part) == [str(each.seq) for each in own]
        assert re.findall(r"about (\d+) points", part)[-3:] == ["8", "6", "3"]
    assert len(set(mail.pictures)) == len(mail.pictures) == mail.html.count("<img") == 6
    assert len(mail.raw) < 300_000

    at_once = post.reply(post.latest(bob, "game-over"), "review")
    assert at_once.text.startswith("Your review is ready")
    assert len(at_once.pictures) == 6
    assert not set(at_once.pictures) & set(mail.pictures)


def test_text_only_mail_writes_the_board_out_and_no_moments_is_said_plainly(
    site, post, game, ann, bob
):
    review = invented_review(game, moments_each=1)
    store_review(site, game.id, review._replace(moments=review.moments[:1]))
    plain = post.reply(post.latest(ann, "game-over"), "text only\nreview")
    assert plain.message.get_content_type() == "text/plain"
    played, better = plain.text.split("Played: ")[1].split("Better: ")
    drawings = [re.findall(r"(?m)^\| .*", part) for part in (played, better)]
    assert drawings[0]
    assert drawings[0] != drawings[1]

    none = post.reply(post.latest(bob, "game-over"), "review")
    assert "No decision stands out" in words(none)
    assert (none.pictures, "/try" in none.text) == ([], False)


def test_a_failure_is_mailed_and_a_reply_asks_again(site, post, game, ann):
    post.reply(post.latest(ann, "game-over"), "review")
    store_review(site, game.id, "interrupted")
    [failure] = post.collect()
    assert failure.text.startswith("Your review could not be made")
    assert "interrupted" in words(failure)
    assert post.reply(failure, "review").text.startswith("You have asked for a review")


@pytest.mark.parametrize(
    ("setting", "at_once", "later"),
    [("mute", 1, 0), ("quiet hours 11-14", 0, 1), ("unsubscribe", 0, 0)],
)
def test_who_asked_by_button_is_mailed_as_they_wish_and_who_replied_in_any_case(
    site, club, clock, post, ann, bob, setting, at_once, later
):
    game_id = club.start(ann, bob)
    post.reply(post.latest(ann), setting)
    club.play_move(game_id)
    club.command(game_id, bob, commands.resign)
    act(as_player(site, ann, "web"), game_id, ask_for_review)
    post.reply(post.latest(bob), f"{setting}\nreview")
    store_review(site, game_id, invented_review(club.game(game_id), moments_each=0))

    def readers():
        return [mail.to for mail in post.collect() if mail.kind == "review"]

    assert sorted(readers()) == [ann.address] * at_once + [bob.address]
    clock.advance(hours=2)
    assert readers() == [ann.address] * later


def test_a_running_game_has_none_and_one_without_moves_offers_none(club, post, ann, bob):
    game_id = club.start(ann, bob)
    assert "only when it is over" in words(post.reply(post.latest(ann, "turn"), "review"))
    club.command(game_id, bob, commands.resign)
    assert "review" not in post.latest(ann, "game-over").text


def test_a_move_that_the_bot_made_is_not_called_the_reader_s(site, club, post, ann, bob):
    game_id = club.start(ann, bob, club.person("Cy"))
    club.command(game_id, ann, commands.resign)
    club.play_until(game_id, lambda game: game.seq > 16)
    club.command(game_id, bob, commands.resign)
    store_review(site, game_id, invented_review(club.game(game_id), moments_each=1))
    assert "The bot made this move" in words(post.reply(post.latest(ann, "game-over"), "review"))


@pytest.mark.parametrize(
    "line",
    [
        "Review.",
        "review this game please",
        "Yes please, review",
        "Could I get a review?",
        "Please send me the review",
        "I’d like a review of this game",
        "Can you analyse the game, please?",
        "振り返り",
        "振り返りをお願いします。",
        "このゲームのレビューを見せてください",
        "感想戦しましょう！",
        "振り返りたいです",
        "覆盤",
        "請幫我復盤，謝謝！",
        "我想看這局的覆盤",
        "可以幫我覆盤嗎？",
    ],
)
def test_it_is_understood_as_people_write_it(line):
    call = recognise(line)
    assert (call.command.name, call.arguments) == ("review", {})


@pytest.mark.parametrize(
    "line",
    [
        "No review, thanks",
        "Let me review the board",
        "プレビュー",
        "振り返りは不要です",
        "不用覆盤",
    ],
)
def test_other_talk_of_reviews_asks_for_none(line):
    call = recognise(line)
    assert not call or call.command.name != "review"


@pytest.mark.parametrize("line", ["Where did I go wrong?", "敗因が知りたいです", "我到底輸在哪？"])
def test_wondering_what_went_wrong_is_pointed_to_the_command(line):
    assert requests_in([line])[line].name == "review"
