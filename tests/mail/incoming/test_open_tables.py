"""Listing, opening and joining tables, and inviting by name, by mail in each language."""

from email.message import EmailMessage
from email.utils import make_msgid

import pytest

from tests.support.club import as_player
from turnpost.service.bootstrap import installed_games
from turnpost.service.club.members import set_listed
from turnpost.service.context import run
from turnpost.service.mail.incoming.club_requests import (
    BeListed,
    FindMembers,
    JoinTable,
    ListTables,
)
from turnpost.service.mail.incoming.lobby_requests import read_request
from turnpost.service.store import directory, summaries
from turnpost.service.store.game_settings import GameSettings


def write(post, person, text):
    """Write to the site's plain address, and return the answer."""
    message = EmailMessage()
    message["From"], message["To"] = person.address, "play@turnpost.example"
    message["Message-ID"] = make_msgid(domain="client.example")
    message.set_content(text)
    [answer] = post.hand_in(message.as_bytes())
    return answer


def read(text):
    offered = [each.rules for each in installed_games().offered.values()]
    return read_request(text.splitlines(), offered, "ann@example.org")


@pytest.mark.parametrize(
    ("text", "guests"),
    [
        ("new barenpark with open", ["open"]),
        (
            "New Bärenpark with two open seats and a strong bot, please",
            ["open", "open", "bot:strong"],
        ),
        ("new barenpark with Kim Lee, Bo#k4v7 and anyone", ["kim lee", "bo#k4v7", "open"]),
        ("new barenpark with #k4v7 open@example.org", ["#k4v7", "open@example.org"]),
        ("new barenpark with my sister\nnew barenpark with kim@example.org", ["kim@example.org"]),
        ("新規 クマ牧場 募集", ["open"]),
        ("新規 クマ牧場 募集2人、ボット", ["open", "open", "bot"]),
        ("さとうさんと田中さんとクマ牧場を遊びたいです", ["さとう", "田中"]),
        ("新規 クマ牧場 田中＃k4v7、募集", ["田中#k4v7", "open"]),
        ("開新局 熊熊公園 兩個開放座位", ["open", "open"]),
        ("開新局 熊熊公園 小明、#k4v7和空位", ["小明", "#k4v7", "open"]),
    ],
)
def test_guests_are_read_in_each_language(text, guests):
    assert read(text).guests == guests


@pytest.mark.parametrize(
    ("texts", "request_"),
    [
        (
            ("join 4kq2ab", "Hi, join table 4KQ2AB please", "参加 4kq2ab", "加入 4kq2ab"),
            JoinTable("4kq2ab"),
        ),
        (("Join!", "参加します", "我要加入"), JoinTable(None)),
        (("members", "members please", "メンバー一覧", "成員名錄"), FindMembers("")),
        (("members Kim", "メンバー kim", "成員：kim"), FindMembers("kim")),
        (("list me", "掲載", "列入名錄"), BeListed(listed=True)),
        (("unlist me", "掲載停止", "退出名錄"), BeListed(listed=False)),
        (("Members of my family play", "Join us tomorrow"), None),
    ],
)
def test_requests_are_read_in_each_language(texts, request_):
    assert [read(text) for text in texts] == [request_] * len(texts)


@pytest.mark.parametrize(
    ("opening", "yes", "listing", "join"),
    [
        (
            "new barenpark with open\ncalled: New Year\nrated\nwatchable",
            "yes",
            "open tables",
            "join",
        ),
        (
            "新規 クマ牧場 募集\nゲーム名：「New Year」\nレート戦\n観戦可",
            "はい",
            "募集一覧",
            "参加",
        ),
        (
            "開新局 熊熊公園 開放座位\n遊戲名稱：New Year\n積分賽\n開放觀戰",
            "是",
            "牌桌列表",
            "加入",
        ),
    ],
)
def test_one_opens_a_table_and_another_finds_and_joins_it(
    site, club, post, ann, bob, opening, yes, listing, join
):
    post.reply(write(post, ann, opening), yes)
    [game] = site.read(summaries.games_of, ann.id)
    assert game.settings == GameSettings("New Year", "members", rated=True)
    assert isinstance(read(listing), ListTables)
    tables = write(post, bob, listing)
    for words in ("“New Year”", "With Ann; 1 open seat.", "It is rated", "Members may watch"):
        assert words in tables.text
    assert "You have joined" in post.reply(tables, f"{join} {game.id[:6]}").text
    assert club.table(game.id).names == ["Ann", "Bob"]
    assert "“New Year” with Bob" in post.latest(ann, "turn").message["Subject"]


def test_a_first_mail_joins_nothing_and_one_can_leave_by_mail(club, post, ann, bob):
    game_id = club.invite(ann, "open", "open")
    asked = write(post, bob, f"join {game_id[:6]}")
    assert club.game(game_id).open_seats == [1, 2]
    own = post.reply(post.reply(asked, "yes"), f"game {game_id[:6]}")
    assert club.game(game_id).open_seats == [2]
    left = post.reply(own, "decline")
    assert "You have left the table" in left.text
    assert club.game(game_id).open_seats == [1, 2]
    assert "your seat is open again" in post.reply(left, "board").text


def test_whoever_comes_too_late_is_told(club, post, ann, bob):
    game_id, cy = club.invite(ann, "open"), club.person("Cy")
    lists = [write(post, person, "open tables") for person in (bob, cy)]
    answers = [post.reply(each, f"join {game_id[:6]}").text for each in lists]
    assert ["no longer has an open seat" in text for text in answers] == [False, True]


def test_a_member_is_listed_only_by_a_reply_and_then_invited_by_name(site, club, post, ann, bob):
    assert "“bob” is neither" in write(post, ann, "new barenpark with Bob").text
    assert "“田中” is neither" in write(post, ann, "新規 クマ牧場 田中").text
    asked = write(post, bob, "list me")
    assert not site.read(directory.is_listed, bob.id)
    post.reply(asked, "list me")
    found = write(post, ann, "members bo")
    question = post.reply(found, "new barenpark with Bob")
    mails = [found, question, post.reply(question, "yes")]
    assert all(f"Bob#{bob.id[:4]}" in mail.text and bob.address not in mail.text for mail in mails)
    assert "Ann invites you" in post.latest(bob, "invitation").text


def test_a_seat_is_given_to_a_member_by_their_tag(site, club, post, ann, bob):
    game_id, cy = club.invite(ann, bob, rated=True), club.person("Cy")
    run(as_player(site, cy), set_listed, True)
    invitation = post.latest(bob, "invitation")
    assert "It is rated" in invitation.text
    post.reply(invitation, "decline")
    answer = post.reply(post.latest(ann), f"replace seat 2 with Cy#{cy.id[:4]}")
    assert ("Cy is invited" in answer.text, cy.address in answer.text) == (True, False)
    assert club.table(game_id).seats[1].account_id == cy.id
