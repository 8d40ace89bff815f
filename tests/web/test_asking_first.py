"""Resigning and giving a seat away say what will happen, and then that happens."""

import pytest

from tests.slow_play.passing import pass_time
from turnpost.domain import commands
from turnpost.domain.clocks import Clock
from turnpost.service.workflows.sweep import sweep


@pytest.mark.parametrize(
    ("guests", "gone", "promise", "winners"),
    [
        ("bob", "", "The game ends at once, and Bob wins.", (1,)),
        ("bot", "", "The game ends at once, and Bot 2 wins.", (1,)),
        ("bob cat", "", "The bot plays your seat to the end, and the others play on.", ()),
        ("bob cat", "bob", "The game ends at once, and Cat wins.", (2,)),
        ("bot bot", "", "ends at once. As it stands, Bot 2 and Bot 3 share the win.", (1, 2)),
    ],
)
def test_resigning(club, tab, ann, bob, cat, guests, gone, promise, winners):
    people = {"bob": bob, "cat": cat, "bot": "bot"}
    game_id = club.start(ann, *(people[guest] for guest in guests.split()))
    if gone:
        club.command(game_id, people[gone], commands.resign)
    page = tab(ann, f"/games/{game_id}").follow("Resign")
    assert promise in page.text()
    assert club.game(game_id).holders[0] == "human"
    game = page.press("Resign") and club.game(game_id)
    assert (game.holders[0], game.over, game.winners) == ("resigned", bool(winners), winners)
    assert page.visit(f"/games/{game_id}/resign").status == 409


def test_giving_away_the_seat_of_a_late_player(site, club, tab, ann, bob):
    game_id = club.start(bob, ann, clock=Clock(3600))
    page, address = tab(ann), f"/games/{game_id}/replace?seat=0"
    assert page.visit(address).status == 409
    sweep(site)
    pass_time(site, hours=2)
    assert "Bob is told, and can no longer open this game" in page.visit(address).text()
    assert (
        "It is that seat’s turn, so the bot goes straight on. Bob is told and can still watch"
        in page.text("#to-the-bot")
    )

    page.press("Invite", replacement="zoe")
    assert "is not an email address" in page.text("#messages")
    assert page.value("replacement") == "zoe"
    page.press("Give the seat to the bot")
    assert club.game(game_id).to_move == (1,)
    assert tab(bob, f"/games/{game_id}").status == 200


def test_only_the_last_seat_to_be_filled_is_said_to_begin_the_game(club, tab, ann, bob, cat):
    game_id = club.invite(ann, bob, cat)
    page = tab(ann, f"/games/{game_id}")
    for status in ("waiting", "running"):
        page.follow("Give the seat away")
        assert ("The game begins at once" in page.text()) == (status == "running")
        page.press("Give the seat to the bot")
        assert club.game(game_id).status == status
