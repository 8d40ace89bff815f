"""What the club's pages and mail tell a member agrees with its figures."""

import re

import pytest

from tests.mail.incoming.test_plain_address import KIM, ask
from tests.slow_play.passing import pass_time
from tests.support.club import as_player
from tests.support.leagues import announced, open_games, play_at_random, points, started
from tests.support.post import words
from turnpost.domain import commands
from turnpost.service.accounts.membership import is_member
from turnpost.service.accounts.people import account_by_address
from turnpost.service.club.announcements import announcement
from turnpost.service.club.leagues.rules import GRACE
from turnpost.service.club.welcoming import Welcome, invite_list
from turnpost.service.context import Caller
from turnpost.service.games import seating
from turnpost.service.games.transaction import act
from turnpost.service.workflows.suspension import restore, suspend
from turnpost.service.workflows.sweep import sweep


@pytest.fixture
def cat(club):
    return club.person("Cat")


@pytest.mark.parametrize("ending", ["resignation", "played"])
def test_nobody_is_said_to_have_won_what_the_bot_won_in_their_seat(
    site, club, as_host, post, tab, ann, bob, ending
):
    game_id = club.start(ann, bob, rated=True, visibility="members")
    as_host(suspend, bob.id)
    as_host(restore, bob.id)
    won = "Bob’s stand-in bot won"
    if ending == "resignation":
        page = tab(ann, f"/games/{game_id}/resign")
        assert "Bob’s stand-in bot wins" in page.text()
        page.press("Resign")
    else:
        play_at_random(site, game_id)
    assert club.game(game_id).winners == (1,)
    for person in (ann, bob):
        mail = words(post.latest(person, "game-over"))
        pages = [tab(person, path).text() for path in ("/", f"/games/{game_id}")]
        for said in (mail, *pages, announcement(club.table(game_id), opened=False)):
            assert won in said
            assert "Bob won" not in said
            assert "you won" not in said.lower()
            assert "winner)" not in said
    for path in ("/club/watch?finished=yes", f"/games/{game_id}/replay"):
        assert "The bot won" in tab(bob, path).text()


@pytest.mark.parametrize(
    ("rated", "league"), [(True, True), (True, False), (False, True), (False, False)]
)
def test_resigning_and_replacing_say_what_they_cost(site, club, post, tab, ann, bob, rated, league):
    if league:
        [game_id] = open_games(site, started(site, ann, [ann, bob], rated=rated))
    else:
        game_id = club.start(ann, bob, rated=rated)
    [seat] = club.game(game_id).to_move
    mover, other = (
        (ann, bob) if club.table(game_id).seats[seat].account_id == ann.id else (bob, ann)
    )
    asked = words(post.reply(post.latest(mover, "turn"), "resign"))
    for said in (asked, tab(mover, f"/games/{game_id}/resign").text()):
        assert ("last place for your rating" in said) == rated
        assert ("In Spring Cup you score 0" in said) == league
    sweep(site)
    pass_time(site, days=2 if league else 15)
    said = tab(other, f"/games/{game_id}/replace?seat={seat}").text()
    assert (f"last place for {mover.name}" in said) == rated
    assert (f"{mover.name} scores 0" in said) == league


def test_whoever_took_over_a_seat_has_nothing_at_stake(site, club, tab, ann, bob, cat):
    [game_id] = open_games(site, started(site, ann, [ann, bob], rated=True))
    act(Caller(site, "host"), game_id, seating.hand_over, 0, cat.address)
    act(as_player(site, cat), game_id, seating.join)
    said = tab(cat, f"/games/{game_id}/resign").text()
    assert "The game ends at once" in said
    assert "last place" not in said
    assert "score 0" not in said


@pytest.mark.both_databases
def test_a_bye_is_on_the_home_page_and_counts_when_its_round_is_over(
    site, club, post, tab, ann, bob, cat
):
    league_id = started(site, ann, [ann, bob, cat])
    assert set(points(site, league_id).values()) == {0}
    assert "count when the round is over" in tab(ann, f"/club/leagues/{league_id}").text("#round")
    [game_id] = open_games(site, league_id)
    seated = club.table(game_id).names
    for person in (ann, bob, cat):
        home = tab(person)
        assert "Spring Cup" in home.text("#club")
        assert ("You have a bye" in home.text("#club")) == (person.name not in seated)
        assert "No post yet" not in home.text()
    club.command(game_id, ann if "Ann" in seated else bob, commands.resign)
    sweep(site)
    standing = points(site, league_id)
    assert sorted(standing.values()) == [0, 4, 7]
    for person in (ann, bob, cat):
        assert f"Your points: {standing[person.name]}." in words(post.latest(person, "league"))


def test_home_leads_to_what_a_member_could_join(site, club, tab, ann, bob):
    assert not tab(bob).text("#club")
    club.invite(ann, "open")
    assert not tab(ann).text("#club")
    assert tab(bob).follow("Find a seat at an open table").address == "/club"
    league_id = announced(site, ann)
    assert tab(bob).follow("Spring Cup").address == f"/club/leagues/{league_id}"


@pytest.mark.parametrize("text", ["open tables", "help", "standings", "new chess", "Yes please!"])
def test_somebody_whom_the_host_invited_is_told_to_join_first(site, post, text):
    invite_list(site, KIM, Welcome("en"))
    welcome = post.latest(KIM)
    assert "Follow it first" in words(welcome)
    for answer in (ask(post, KIM, text), post.reply(welcome, text)):
        assert "Follow the link in your invitation" in words(answer)
        assert "/sign-in/" not in answer.text
    assert not site.read(is_member, site.read(account_by_address, KIM).id)
    assert post.reply(welcome, "日本語").message["Content-Language"] == "ja"


def test_suspension_and_restoring_name_the_leagues_that_they_touch(
    site, as_host, post, ann, bob, cat
):
    started(site, ann, [ann, bob])
    started(site, ann, [ann, bob], name="Last Cup", rounds=1)
    announced(site, bob, [cat], name="Own Cup")
    for step, line in ((suspend, "no seat in the rounds of"), (restore, "You are back in")):
        as_host(step, bob.id)
        said = words(post.latest(bob, "account"))
        assert f"{line} Spring Cup" in said
        assert said.count("Cup") == 1


@pytest.mark.parametrize("resigns", [False, True])
def test_old_moves_are_not_played_over_the_result_of_a_game_cut_short(club, tab, ann, bob, resigns):
    game_id = club.start(ann, bob)
    club.play_turn(game_id)
    if resigns:
        club.command(game_id, ann, commands.resign)
    assert (f"/games/{game_id}/playback" in tab(bob, f"/games/{game_id}").source) != resigns


def test_no_promise_hides_the_tiles_in_hand_that_a_watcher_sees(club, post, tab, ann, bob, cat):
    club.invite(ann, cat, visibility="members")
    form = tab(ann).follow("Start a game").text()
    for said in (form, words(post.latest(cat, "invitation"))):
        [promise] = re.findall(r"but never [^.]+", said)
        assert "secrets" in promise
        assert "hand" not in promise
    game_id = club.start(ann, bob, visibility="members")
    assert "In hand" in tab(cat, f"/games/{game_id}").source


def test_the_organiser_is_told_beforehand_what_a_league_does_by_itself(tab, ann):
    form = tab(ann, "/club/leagues/new").text()
    assert f"the bot takes the seat of a player who is {GRACE.days} days over" in form
    assert "Members can watch every game" in form
