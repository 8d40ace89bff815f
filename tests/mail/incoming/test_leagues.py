"""Leagues by mail."""

import re

import pytest

from tests.mail.incoming.test_plain_address import ask, fresh
from tests.support.club import as_player
from tests.support.leagues import announced, open_games, points, started
from tests.support.post import words
from turnpost.domain import commands
from turnpost.service.accounts.preferences import change_preferences
from turnpost.service.context import run
from turnpost.service.mail.incoming.league_requests import read_league_request
from turnpost.service.store.tables.outbox import outbox
from turnpost.service.workflows.personal_data import erase_account
from turnpost.service.workflows.sweep import sweep

ID = "k4v7qa"


def offers(mail):
    return re.findall(r"(?m)^→ [“「](.+?)[”」]", mail.text)


@pytest.mark.parametrize(
    ("text", "verb", "league"),
    [
        ("Leagues", "list", ""),
        ("Hi, my leagues please", "list", ""),
        ("Standings, please!", "standings", ""),
        ("What are the standings?", "standings", ""),
        ("standings for “Spring Cup”", "standings", "spring cup"),
        ("Leagues\nJoin league K4V7QA.\nThanks, Ann", "join", ID),
        ("Join the league\nI'd like to join the Spring League, thanks", "join", "spring"),
        ("leave league", "leave", ""),
        ("リーグ一覧をお願いします", "list", ""),
        ("リーグの順位表を教えてください。", "standings", ""),
        ("春季杯の順位表", "standings", "春季杯"),
        ("リーグ参加　ｋ４ｖ７ｑａ", "join", ID),
        ("「春のリーグ」に参加します", "join", "春"),
        ("リーグから抜けます", "leave", ""),
        ("有哪些聯賽？", "list", ""),
        (f"請給我看積分榜{ID}", "standings", ID),
        ("我想報名春季聯賽，謝謝", "join", "春季"),
        (f"退出聯賽：{ID}", "leave", ID),
    ],
)
def test_requests(text, verb, league):
    assert read_league_request(text.splitlines()) == (verb, league)


@pytest.mark.parametrize(
    "text",
    [
        "I won't leave the league",
        "Ivy League Club",
        "join",
        "リーグを退出しません",
        "我不要退出聯賽",
    ],
)
def test_remarks_are_no_requests(text):
    assert read_league_request([text]) is None


@pytest.mark.parametrize(
    ("language", "asking"), [("en", "leagues"), ("ja", "リーグ一覧"), ("zh-Hant", "聯賽列表")]
)
def test_whatever_the_mail_offers_can_be_written_back(site, post, ann, bob, language, asking):
    run(as_player(site, bob), change_preferences, language=language)
    league_id = announced(site, ann, [ann])
    listed = ask(post, bob, asking)
    question = post.reply(listed, *offers(listed))
    assert points(site, league_id).keys() == {"Ann"}
    joined = post.reply(question, offers(question)[0])
    assert points(site, league_id).keys() == {"Ann", "Bob"}
    standings, leave = offers(joined)
    assert "Ann" in post.reply(joined, standings).text
    post.reply(joined, leave)
    assert points(site, league_id).keys() == {"Ann"}


def test_the_question_says_what_is_agreed_to(site, post, ann, bob):
    league_id = announced(site, ann, options={"achievements": True})
    question = ask(post, bob, subject="Join league Spring Cup")
    for part in ("will see your name", "rating", "Each turn may take", "Achievements", "scores 7"):
        assert part in words(question)
    assert "neither a plain yes nor a no" in words(post.reply(question, "maybe"))
    post.reply(question, "no")
    assert points(site, league_id) == {}
    post.reply(question, "Join the league, please")
    assert points(site, league_id).keys() == {"Bob"}


def test_a_mail_that_anybody_could_forge_only_brings_a_question(site, post, ann, bob):
    league_id = announced(site, ann, [bob])
    question = ask(post, bob, "leave league")
    post.hand_in(fresh(bob, "yes"))
    assert points(site, league_id).keys() == {"Bob"}
    post.reply(question, "yes")
    assert points(site, league_id) == {}


def test_an_unclear_or_unknown_league_is_asked_about(site, post, ann, bob):
    both = {f"join league {announced(site, ann, name=name)}" for name in ("Cup A", "Cup B")}
    assert set(offers(ask(post, bob, "join league cup"))) == both
    assert "no league called “plate”" in words(ask(post, bob, "standings plate"))


def test_a_rounds_results_come_by_mail(site, club, post, ann, bob):
    olga = club.person("Olga")
    league_id = started(site, olga, [ann, bob])
    assert "You play against Bob" in words(post.latest(ann, "league"))
    club.command(*open_games(site, league_id), bob, commands.resign)
    sweep(site)
    mail = post.latest(ann, "league")
    assert mail.message["Subject"] == "Spring Cup: results of round 1"
    assert mail.message["List-Unsubscribe"]
    for part in ("place 1 of 2", "Table 1: Ann +7, Bob +0", "1. Ann: 7 (wins 1", "Ties in the"):
        assert part in words(mail)
    for answered in (mail, post.latest(ann, "game-over")):
        assert "2. Bob: 0" in words(post.reply(answered, "standings"))
    erase_account(site, bob.id)
    with site.engine.connect() as db:
        assert "Bob" not in str(db.execute(outbox.select()).all())
    sweep(site)
    assert "Ann has won the league" in words(post.latest(olga, "league"))


def test_standings_in_a_game_outside_leagues(post, duel):
    assert "not part of a league" in words(post.reply(duel.turn, "standings"))
