"""A suspended member can do nothing but leave, and nobody is left waiting for them."""

import json

import pytest

from tests.cli.test_commands import turnpost
from tests.support.club import as_player, bot_choice
from tests.support.post import words
from turnpost.domain import commands
from turnpost.domain.audit import audited_game
from turnpost.domain.errors import Conflict, Invalid
from turnpost.service.accounts.addresses import add_address
from turnpost.service.accounts.credentials import Link, issue_link
from turnpost.service.accounts.membership import is_member, standing_of
from turnpost.service.accounts.people import account_by_address, acquaintances
from turnpost.service.context import run
from turnpost.service.games import orders, seating
from turnpost.service.games.transaction import act
from turnpost.service.workflows.personal_data import erase_account
from turnpost.service.workflows.sign_in import add_host
from turnpost.service.workflows.suspension import restore, suspend
from turnpost.service.workflows.sweep import sweep


@pytest.fixture
def sue(club):
    return club.person("Sue")


@pytest.mark.both_databases
def test_no_game_is_left_waiting_for_them(site, club, as_host, ann, bob, sue):
    running, asked = club.start(sue, ann), club.invite(ann, sue)
    own, joined = club.invite(sue, ann), club.invite(ann, sue, bob)
    act(as_player(site, sue), joined, seating.join)
    as_host(suspend, sue.id)
    assert (club.game(running).holders, club.game(running).to_move) == (["bot", "human"], (1,))
    assert club.game(asked).holders == ["human", "declined"]
    assert club.game(joined).holders == ["human", "declined", "invited"]
    assert club.game(own).status == "abandoned"
    stored = club.table(joined)
    assert stored.presenter(0).tell(stored.game.entries[-1]) == [
        "The host took Sue out of the game."
    ]
    club.command(joined, ann, commands.cancel)
    assert audited_game(club.table(joined).export(), site.catalogue.rulesets()).over


def test_the_sweep_finishes_what_a_dying_process_began(site, club, as_host, ann, sue, monkeypatch):
    game_id = club.start(sue, ann)
    monkeypatch.setattr("turnpost.service.workflows.suspension.sweep", lambda *_: None)
    as_host(suspend, sue.id)
    assert club.game(game_id).holders[0] == "human"
    sweep(site)
    assert club.game(game_id).holders[0] == "bot"


def test_their_standing_orders_are_never_played(site, club, as_host, ann, bob, sue):
    game_id = club.start(ann, sue, bob)
    act(as_player(site, sue), game_id, orders.queue_order, [["place A1"], ["place A2"]])
    as_host(suspend, sue.id)
    club.play_turn(game_id)
    assert "order" not in {event.channel for event, _ in club.game(game_id).entries}
    assert site.read(orders.orders_of, game_id, sue.id) == []


def test_they_get_one_letter_and_their_replies_do_nothing(club, post, as_host, ann, bob, sue):
    game_id = club.start(sue, ann, bob)
    turn, move = post.latest(sue, "turn"), bot_choice(club.game(game_id), 0)
    as_host(suspend, sue.id, "Please stop\nthe insults.")
    assert as_host(suspend, sue.id) == "Sue is already suspended."
    [letter] = [mail for mail in post.collect() if mail.to == sue.address]
    assert "“Please stop the insults.”" in words(letter)
    head = club.game(game_id).head
    answer = post.reply(turn, f"say: Hello\n{move}")
    assert "The host has suspended your account" in words(answer)
    assert club.game(game_id).head == head
    club.command(game_id, ann, commands.resign)
    club.command(game_id, bob, commands.resign)
    assert {mail.to for mail in post.collect()} == {ann.address, bob.address}


def test_nobody_can_invite_them_until_they_are_restored(site, club, post, as_host, ann, sue):
    ended = club.start(ann, sue)
    club.command(ended, ann, commands.resign)
    as_host(suspend, sue.id)
    assert (site.read(is_member, sue.id), site.read(acquaintances, ann.id)) == (False, {})
    with pytest.raises(Conflict, match="cannot be invited at present"):
        club.invite(ann, sue)
    assert "bot" in act(as_player(site, ann), ended, seating.rematch).result.game.holders
    as_host(restore, sue.id)
    assert "you can play again" in words(post.latest(sue))
    assert club.game(club.start(ann, sue)).status == "running"


@pytest.mark.settings(SIGN_UP="open")
def test_they_can_take_their_data_and_leave_but_stay_suspended(site, club, as_host, tab, sue):
    as_host(suspend, sue.id, "Too <b>loud</b>")
    browser = tab(sue)
    assert (browser.status, "Too <b>loud</b>" in browser.text()) == (403, True)
    data = json.loads(browser.follow("Download my data").source)
    assert data["suspension"]["reason"] == "Too <b>loud</b>"
    assert "Nothing was deleted" in browser.visit("/").press("Delete it", confirmation="no").text()
    assert "API tokens" not in browser.text()
    browser.press("Delete it", confirmation=sue.address)
    assert site.read(account_by_address, sue.address) is None
    with pytest.raises(Conflict, match="cannot be invited at present"):
        club.invite(club.person("Ann"), sue)
    assert "Your account is suspended" in tab(sue).text()
    again = site.read(account_by_address, sue.address)
    as_host(restore, again.id)
    erase_account(site, again.id)
    assert site.read(standing_of, club.person("Sue").id).suspension is None


@pytest.mark.parametrize("erased", [False, True])
def test_a_suspended_address_cannot_be_added_to_another_account(site, club, as_host, ann, erased):
    club.invite(ann, address := "sue@example.org")
    invited = site.read(account_by_address, address)
    as_host(suspend, invited.id)
    if erased:
        erase_account(site, invited.id)
    token = as_host(lambda tx: issue_link(tx.db, Link(address, ann.id), tx.now))
    with pytest.raises(Conflict, match="The host has suspended"):
        run(as_player(site, ann), add_address, token)


def test_the_command_that_adds_an_account_says_if_it_is_suspended(environ, as_host, sue):
    as_host(suspend, sue.id)
    assert "is suspended" in turnpost("user", "add", sue.address, env=environ, status=1)


def test_a_host_is_never_suspended_and_a_reason_has_a_limit(as_host, hal, sue):
    with pytest.raises(Conflict, match="is a host"):
        as_host(suspend, hal.id)
    for reason in ("x" * 301, "\x1b[2J"):
        with pytest.raises(Invalid):
            as_host(suspend, sue.id, reason)
    as_host(suspend, sue.id)
    with pytest.raises(Conflict, match="Restore it first"):
        as_host(add_host, sue.address)
