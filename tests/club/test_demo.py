"""The demo's club, and the example members who hold nobody up."""

import pytest

from tests.support.club import as_player
from tests.support.post import deliver
from tests.web.tabs import Tab
from turnpost.domain import commands
from turnpost.domain.clocks import Clock
from turnpost.service.club.examples import EXAMPLES
from turnpost.service.club.oversight import has_host
from turnpost.service.context import run
from turnpost.service.games import open_seats
from turnpost.service.hosting.demo import PLAYER, add_demo
from turnpost.service.store.events import stored_games
from turnpost.service.store.summaries import games_listed_as
from turnpost.service.workflows.sweep import sweep


@pytest.fixture
def examples(club):
    return [club.person(name, address) for name, address in list(EXAMPLES.items())[:2]]


@pytest.mark.usefixtures("quick_pictures")
def test_the_demo_has_a_club_whose_host_is_its_player(app, site, club):
    add_demo(site)
    assert {mail.to for mail in deliver(site)} == {PLAYER}
    guest = club.person("Guest", PLAYER)
    tab = Tab(app).sign_in(guest)
    for page in ("", "/watch", "/members", "/ratings", "/leagues"):
        assert tab.visit(f"/club{page}").text().count("(example)") >= 2, page
    assert tab.visit("/host").status == 200
    games = site.read(stored_games)
    add_demo(site)
    assert site.read(stored_games) == games
    for table in site.read(games_listed_as, "open", guest.id, 9, None):
        assert run(as_player(site, guest), open_seats.take_seat, table.id).game.to_move == (1,)


def test_examples_accept_and_move_at_once(club, ann, examples):
    game_id = club.invite(ann, *examples)
    start = club.game(game_id).position.seq
    club.play_turn(game_id)
    assert club.game(game_id).to_move == (0,)
    assert not club.command(game_id, ann, commands.undo, to=start)
    assert club.game(game_id).position.seq == start
    club.command(game_id, ann, commands.abandon)
    assert club.game(game_id).status == "abandoned"


def test_among_themselves_they_take_a_turn_when_its_time_is_up(site, club, clock, examples):
    game_id = club.invite(*examples, clock=Clock(3600))
    assert club.game(game_id).to_move == (0,)
    clock.advance(hours=1)
    sweep(site)
    assert club.game(game_id).to_move == (1,)


def test_nobody_is_played_for_because_of_their_name(club, ann):
    namesake = club.person(next(iter(EXAMPLES)), "ada@example.org")
    assert club.game(club.invite(ann, namesake)).status == "waiting"


def test_among_real_members_the_demos_player_is_no_host(site, ann):
    add_demo(site)
    assert not site.read(has_host)
