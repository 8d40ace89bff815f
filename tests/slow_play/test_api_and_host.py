"""The use cases as programs reach them over HTTP, and as the host does from the command line."""

import pytest
from click.testing import CliRunner

from tests.slow_play.passing import pass_time
from tests.slow_play.scene import mails
from tests.support.club import as_player
from turnpost.domain import commands
from turnpost.domain.clocks import Clock
from turnpost.service.accounts.credentials import issue_token
from turnpost.service.cli import main
from turnpost.service.cli.commands import game as game_command
from turnpost.service.context import run


@pytest.fixture
def call(site, app):
    client = app.test_client()

    def call(person, method, path, body=None, status=200):
        _, token = run(as_player(site, person), issue_token, "test")
        headers = {"Authorization": f"Bearer {token}"}
        response = client.open(f"/api/v1{path}", method=method, json=body, headers=headers)
        assert response.status_code == status, response.text
        return response.json

    return call


@pytest.fixture
def host(site, monkeypatch):
    monkeypatch.setattr(game_command, "open_site", lambda: site)

    def host(*words, status=0):
        result = CliRunner().invoke(main, ["game", *words], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return host


def test_preferences_change_one_at_a_time_and_an_absence_shows_at_once(call, club, ann, bob):
    game = f"/games/{club.start(ann, bob)}"
    call(ann, "PATCH", "/me/preferences", {"zone": "berlin", "quiet_hours": [22, 8]})
    call(ann, "PATCH", "/me/preferences", {"remind_after_seconds": 7200, "daily_hour": 18})
    call(ann, "PATCH", "/me/preferences", {"daily_hour": 23}, 422)
    assert "do you mean" in call(ann, "PUT", "/me/away", {"until": "03/04"}, 422)["detail"]
    assert call(ann, "PUT", "/me/away", {"until": "10 Jan"}) == {
        "zone": "Europe/Berlin",
        "quiet_hours": [22, 8],
        "daily_hour": 18,
        "remind_after_seconds": 7200,
        "unsubscribed": False,
        "text_only": False,
        "language": "en",
        "listed": False,
        "away_until": "2027-01-10T22:59:00Z",
    }
    assert call(bob, "GET", game)["seats"][0]["away_until"] == "2027-01-10T22:59:00Z"
    assert call(ann, "DELETE", "/me/away")["away_until"] is None
    assert call(bob, "GET", game)["seats"][0]["away_until"] is None


def test_a_slow_player_is_nudged_given_time_and_played_for(call, site, club, ann, bob):
    game = f"/games/{club.start(ann, bob, clock=Clock(3600))}"
    call(ann, "POST", f"{game}/snooze", {"seconds": 7200})
    assert call(ann, "GET", f"{game}/mute")["snoozed_until"] == "2027-01-04T14:00:00Z"
    call(ann, "POST", f"{game}/mute")
    assert call(ann, "GET", f"{game}/mute") == {"muted": True, "snoozed_until": None}
    assert call(bob, "POST", f"{game}/nudge") == {"message": "You nudged Ann."}
    call(bob, "POST", f"{game}/nudge", status=429)
    call(ann, "POST", f"{game}/more-time", {"seconds": 60, "seat": 0}, 409)
    seats = call(bob, "POST", f"{game}/more-time", {"seconds": 3600})["seats"]
    assert seats[0]["deadline"] == "2027-01-04T14:00:00Z"
    call(bob, "POST", f"{game}/bot-turn", status=409)
    pass_time(site, hours=2)
    assert call(bob, "POST", f"{game}/bot-turn")["to_move"] == [1]


def test_orders_and_notes_are_private_and_chat_is_for_the_table(call, club, ann, bob):
    game_id = club.start(ann, bob)
    game = f"/games/{game_id}"
    (order,) = call(bob, "POST", f"{game}/orders", {"alternatives": [["place A1"]]})["orders"]
    assert (order["alternatives"], order["failed"]) == ([["place a1"]], False)
    call(bob, "PUT", f"{game}/notes", {"text": "Pandas"})
    said = call(bob, "POST", f"{game}/chat", {"text": "Hello"}, 201)
    assert call(ann, "GET", f"{game}/chat") == {"messages": [said]}
    assert call(ann, "GET", f"{game}/chat?after={said['id']}") == {"messages": []}
    assert call(ann, "GET", f"{game}/orders") == {"orders": []}
    assert [call(p, "GET", f"{game}/notes")["text"] for p in (ann, bob)] == ["", "Pandas"]
    stranger = club.person("Cy")
    for path in ("chat", "orders", "notes", "mute"):
        call(stranger, "GET", f"{game}/{path}", status=404)
    call(ann, "DELETE", f"{game}/orders?id={2**40}", status=404)
    call(bob, "DELETE", f"{game}/orders?id={order['id']}")
    assert call(bob, "GET", f"{game}/orders") == {"orders": []}
    club.command(game_id, ann, commands.resign)
    rematches = [call(person, "POST", f"{game}/rematch") for person in (ann, bob)]
    assert [answer["status"] for answer in rematches] == ["waiting", "running"]


def test_the_host_lists_the_games_in_which_nobody_acts(host, site, club, ann, bob):
    assert "No open game" in host("stalled")
    silent, lively = club.start(club.person("[red]Cy", "cy@example.org"), bob), club.start(ann, bob)
    pass_time(site, days=15)
    club.play_turn(lively)
    _, line = host("stalled").splitlines()
    assert line.split() == [silent, "barenpark", "running", "15", "days", "[red]Cy", "(seat", "1)"]


def test_the_host_steps_in_without_waiting_and_the_log_says_so(host, site, club, ann, bob):
    game_id = club.start(ann, bob)
    assert "Ann has more time: 16 days" in host("more-time", game_id, "2d")
    host("bot-turn", game_id)
    assert "seats are 1 to 2" in host("bot-turn", game_id, "--seat", "0", status=1)
    host("hand-over", game_id, "di@example.org", "--seat", "2")
    assert mails(site, kind="invitation")[-1].account_id == club.table(game_id).seats[1].account_id
    host("abandon", game_id, "--yes")
    assert "no game 'nonesuch'" in host("abandon", "nonesuch", "--yes", status=1)
    game = club.game(game_id)
    by_host = [event.type for event, _ in game.entries if event.channel == "host"]
    assert by_host == ["extended", "bot_called", "handed_over", "abandoned"]
