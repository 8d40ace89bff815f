"""The host finds members and games, and gets a stalled game moving, without seeing into it."""

from datetime import timedelta

import pytest

from tests.api.players import Player
from tests.cli.test_commands import turnpost
from tests.slow_play.passing import pass_time
from tests.support.club import as_player
from turnpost.domain import commands
from turnpost.domain.clocks import Clock
from turnpost.domain.errors import Invalid
from turnpost.service.accounts import people
from turnpost.service.accounts.addresses import block_address
from turnpost.service.club.oversight import find_bounces, find_games, find_people, find_stalled
from turnpost.service.games import chat
from turnpost.service.games.transaction import act
from turnpost.service.settings import DEMO_DOMAIN
from turnpost.service.workflows.personal_data import erase_account
from turnpost.service.workflows.sign_in import add_host
from turnpost.service.workflows.suspension import suspend


@pytest.fixture
def api(app, club, hal):
    return Player(app, club, "Hal")


def whole(site, find, *search):
    """Read a list two at a time."""
    found, after = [], ""
    while after is not None:
        items, after = site.read(find, *search, after, 2)
        found += items
    return found


@pytest.mark.both_databases
def test_members_are_found_by_any_word_of_a_name_or_address(site, club, as_host, hal, ann, bob):
    def names(words="", group=None):
        return [person.name for person in whole(site, find_people, words, group)]

    zoe, _ = club.person("Zoë Ann", "z@school.test"), club.person("山田ハナコ", "h@school.test")
    club.invite(ann, "new@example.org")
    as_host(suspend, bob.id)
    assert names() == ["Ann", "Bob", "Hal", "New", "Zoë Ann", "山田ハナコ"]
    assert sorted(names("ANN")) == ["Ann", "Zoë Ann"]
    assert sorted(names("school")) == sorted(names("@school.test")) == ["Zoë Ann", "山田ハナコ"]
    assert [names(words) for words in ("zoe", "はなこ", "%")] == [["Zoë Ann"], ["山田ハナコ"], []]
    assert [names("", group) for group in ("invited", "suspended", "hosts")] == [
        ["New"],
        ["Bob"],
        ["Hal"],
    ]
    assert (names("bo", "suspended"), names("ann", "suspended")) == (["Bob"], [])
    as_host(lambda tx: people.attach_address(tx.db, zoe.id, "other@example.org"))
    as_host(lambda tx: people.rename(tx.db, zoe.id, "Kim"))
    assert (names("other"), names("zoe")) == (["Kim"], [])
    as_host(lambda tx: people.detach_address(tx.db, "other@example.org"))
    assert names("other") == []
    for nonsense in ("\0", "\x1f", "x" * 300):
        with pytest.raises(Invalid):
            names(nonsense)


@pytest.mark.both_databases
def test_games_are_found_by_player_name_id_and_status(site, club, clock, ann, bob):
    def ids(words="", status=None):
        return [game.id for game in whole(site, find_games, words, status)]

    games = []
    for player, name in ((ann, None), (bob, "Friday Cup"), (ann, None)):
        clock.advance(minutes=1)
        games.insert(0, club.start(player, "bot", name=name))
    club.command(games[2], ann, commands.resign)
    assert (ids(), ids(status="running")) == (games, games[:2])
    assert (ids(ann.address), ids("ann", "finished")) == (games[::2], games[2:])
    assert ids("cup") == ids(games[1][:6].upper()) == games[1:2]
    erase_account(site, bob.id)
    assert ids("cup") == []


def test_a_search_for_games_that_fits_too_many_members_says_so(club, tab, hal):
    for number in range(26):
        club.person(f"Kim{number}")
    browser = tab(hal, "/host/games").press("Search", q="kim")
    assert (browser.status, browser.value("q")) == (422, "kim")
    assert "Type more of it" in browser.text()
    assert "Kim9" in browser.visit("/host").press("Search", q="kim").follow("Next page").text()


@pytest.mark.both_databases
def test_stalled_games_and_bounces_are_paged_in_order(site, club, clock, as_host, ann, bob):
    games = []
    for person in map(club.person, "CDEF"):
        games.append(club.start(ann, bob, clock=Clock(86_400)))
        as_host(block_address, person.address, "550")
        clock.advance(hours=1)
    pass_time(site, days=2)  # The clock's own events are no sign of life.
    club.play_turn(games.pop(1))
    assert [game.id for game in whole(site, find_stalled, site.now(), timedelta(days=2))] == games
    assert [bounce.address[0] for bounce in whole(site, find_bounces)] == list("fedc")
    with pytest.raises(Invalid, match="first page"):
        site.read(find_bounces, "nonsense")


def test_the_page_offers_what_can_be_done_and_does_it_once(site, club, tab, hal, ann, bob):
    game_id = club.start(ann, bob, clock=Clock(86_400))
    pass_time(site, days=15)
    browser = tab(hal, "/host").follow("Stalled")
    assert "It waits for Ann" in browser.text()
    browser.follow("Bärenpark")
    assert browser.buttons.count("Let the bot play this turn") == 1
    again = {"seat": 0, "seq": club.game(game_id).seq, "span": "2d"}
    assert browser.press("Give more time", span="soon").value("span-0") == "soon"
    assert "Ann has more time" in browser.press("Give more time", span="2d").text()
    assert browser.post(f"/host/games/{game_id}/more-time", **again).status == 409
    assert "played this turn for Ann" in browser.press("Let the bot play").text()
    assert "is invited to seat 1" in browser.press("Invite", to="new@example.org").text()
    assert "The bot plays seat 1" in browser.press("Give the seat to the bot").text()
    assert "The game is abandoned" in browser.press("Abandon it").text()
    by_host = [event.type for event, _ in club.game(game_id).entries if event.channel == "host"]
    assert by_host == ["extended", "bot_called", "handed_over", "handed_over", "abandoned"]
    assert "No game has been silent" in browser.follow("Stalled").text()


def test_the_api_does_the_same(site, club, api, as_host, ann, bob):
    game_id = club.start(ann, bob)
    path = f"/host/games/{game_id}"
    assert api.get("/host/stalled-games")["games"] == []
    [listed] = api.get("/host/stalled-games?seconds=0")["games"]
    assert api.get("/host/games?q=bob") == {"games": [listed], "next": None}
    assert (listed["names"], listed["waiting_for"]) == (["Ann", "Bob"], [0])
    remedies = [seat["remedies"] for seat in api.get(path)["seats"]]
    assert remedies == [["more-time", "bot-turn", "hand-over"], ["hand-over"]]
    api.post(f"{path}/bot-turn", {"seq": 1}, 409)
    api.post(f"{path}/hand-over", {"seat": 7, "to": "bot"}, 422)
    api.post(f"/host/members/{ann.id}/suspend")
    assert api.get("/host/members?only=suspended")["members"][0]["address"] == ann.address
    assert api.get(path)["seats"][0]["holder"] == "bot"
    api.post("/host/members/%00/restore", status=404)
    as_host(block_address, bob.address, "550 No such user")
    assert api.get("/host/bounces")["bounces"][0]["reason"] == "550 No such user"
    api.send("POST", "/host/bounces/retry", 204, json={"address": bob.address.upper()})
    assert api.get("/host/bounces")["bounces"] == []


def test_the_host_is_shown_nothing_of_what_is_played_or_said(site, club, tab, api, hal, ann, bob):
    game_id = club.start(ann, bob, ruleset="kanban-ev")
    act(as_player(site, ann), game_id, chat.say, "A whisper")
    paths = "/host/games", f"/host/games/{game_id}"
    for path in paths:
        page = tab(hal, path)
        assert "Ann" in page.text()
        assert "whisper" not in page.source
    assert api.get(paths[1]).keys() == {
        *("id", "ruleset", "name", "status", "seq", "silent_since", "broken", "seats")
    }


def test_the_commands_grant_list_suspend_and_restore(site, club, environ, as_host, ann, bob):
    def run(*args, status=0):
        return turnpost(*args, env=environ, status=status)

    as_host(add_host, f"guest@{DEMO_DOMAIN}")
    assert "host grant you@example.org" in run("links")
    run("user", "delete", f"guest@{DEMO_DOMAIN}", "--yes")
    assert "/sign-in/" in run("host", "grant", "kim@example.org")
    assert "host grant" not in run("links")
    assert "kim@example.org" in run("user", "list", "--only", "hosts")
    assert "no longer a host" in run("host", "revoke", "kim@example.org")
    after = run("user", "list", "--limit", 2).split()[-1]
    assert run("user", "list", "--after", after).splitlines()[1].split()[:2] == [
        "kim@example.org",
        "Kim",
    ]
    game_id = club.start(ann, bob, name="[red]Cup")
    assert f"{game_id}  [red]Cup" in run("game", "list", "bob")
    as_host(block_address, ann.address, "550 No such user")
    assert "550 No such user" in run("mail", "bounces")
    assert "Bob is suspended" in run("user", "suspend", bob.address, "--yes")
    run("user", "delete", bob.address, "--yes")
    assert "can have an account again" in run("user", "restore", bob.address)
    assert "No account" in run("user", "restore", bob.address, status=1)
