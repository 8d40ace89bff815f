"""The club's channel: who may set it, and what it is told."""

import pytest
from click.testing import CliRunner

from tests.api.players import Player
from tests.chat_notices.service import SECRET, URLS
from tests.support.club import as_player
from tests.support.leagues import open_games, started
from tests.web.tabs import Tab
from turnpost.domain import commands
from turnpost.service.chat_notices.sending import CLUB_NOTICES_KEPT
from turnpost.service.cli import main
from turnpost.service.club import announcements
from turnpost.service.context import Caller, run
from turnpost.service.notifications.chat_channels import set_channel
from turnpost.service.store import outbox
from turnpost.service.store.chat_channels import channel_of
from turnpost.service.workflows.personal_data import erase_account
from turnpost.service.workflows.sign_in import add_host
from turnpost.service.workflows.sweep import sweep

GAMES = "http://127.0.0.1:8000/games"


@pytest.fixture
def hal(site, club):
    hal = club.person("Hal")
    run(Caller(site, "host"), add_host, hal.address)
    return hal


@pytest.fixture
def channel(site, chat, hal):
    run(as_player(site, hal), set_channel, None, URLS["ntfy"])
    assert len(chat.collect()) == 1


def test_an_open_table_is_announced_unless_it_has_gone(club, chat, channel, ann, bob):
    game_id = club.invite(ann, bob, "open", "open", name="@Friday")
    club.invite(ann, bob, visibility="members")
    club.command(club.invite(ann, "open"), ann, commands.cancel)
    assert chat.collect() == [
        f"Ann has opened a table for Bärenpark “＠Friday”, with 2 seats free {GAMES}/{game_id}"
    ]


def test_only_the_result_of_a_game_that_members_may_watch_is_told(club, chat, channel, ann, bob):
    watched = club.start(ann, bob, visibility="members")
    for game_id in (watched, club.start(ann, bob), club.start(ann, bob, rated=True)):
        club.command(game_id, bob, commands.resign)
    assert chat.collect() == [f"Ann won Bärenpark against Bob {GAMES}/{watched}"]


def test_one_member_cannot_flood_it(club, clock, chat, channel, ann, bob, monkeypatch):
    monkeypatch.setattr(
        announcements, "OF_ONE_MEMBER", announcements.OF_ONE_MEMBER._replace(times=2)
    )
    club.command(club.start(ann, bob, visibility="members"), ann, commands.resign)
    for person in (ann, ann, bob):
        club.invite(person, "open")
    assert [text[:7] for text in chat.collect()] == ["Bob won", "Ann has", "Bob has"]
    clock.advance(days=1)
    club.invite(ann, "open")
    assert len(chat.collect()) == 1


def test_a_league_is_followed_from_its_sign_up_to_its_end(
    site, club, clock, chat, channel, ann, bob
):
    chat.add(ann, URLS["LINE"], instead_of_mail=True)
    league_id = started(site, ann, [ann, bob], rounds=1)
    club.command(*open_games(site, league_id), bob, commands.resign)
    clock.advance(hours=1)
    sweep(site)
    chat.collect()
    told = {"/ntfy": [], "/line": []}
    for request in chat.service.requests[2:]:
        told[request.path].append(request.text.rpartition(" ")[0])
    assert told["/ntfy"] == [
        "Spring Cup, a league of Bärenpark, is open for signing up",
        "Spring Cup: round 1 has begun",
        "Ann won Bärenpark “Spring Cup · 1/1” against Bob",
        "Spring Cup: final standings",
    ]
    assert told["/line"][-1] == "Spring Cup: final standings"


@pytest.mark.both_databases
def test_a_failing_channel_is_told_to_the_host_and_keeps_its_notices_for_a_day(
    site, club, clock, chat, post, channel, hal, ann
):
    chat.service.status = 404
    club.invite(ann, "open")
    chat.collect()
    assert "The club’s notices are not reaching ntfy" in post.latest(hal).text
    clock.now += CLUB_NOTICES_KEPT
    kept = club.invite(ann, "open")
    assert len(chat.collect()) == 2
    chat.service.status = 200
    clock.now += outbox.LONGEST_RETRY
    assert [text.split()[-1] for text in chat.collect()] == [f"{GAMES}/{kept}"]
    assert site.read(channel_of, None).status == "working"


def test_the_host_sets_it_on_a_page_in_a_language_and_it_outlasts_them(
    app, site, club, chat, hal, ann
):
    tab = Tab(app).sign_in(hal, "/host").follow("Notices in chat")
    tab.press("Save and send a test", url=URLS["Slack"], language="zh-Hant")
    erase_account(site, hal.id)
    club.invite(ann, "open")
    assert "熊熊公園" in chat.collect()[1]
    assert "Slack" in tab.text()
    assert SECRET not in tab.source


def test_the_host_sets_it_by_the_api_and_sees_no_players_url(app, site, club, chat, ann):
    chat.add(ann)
    hal = Player(app, club, "Hal")
    run(Caller(site, "host"), add_host, hal.account.address)
    hal.get("/host/chat-channel", 404)
    hal.send("PUT", "/host/chat-channel", 422, json={"url": "json://example.org"})
    hal.send("PUT", "/host/chat-channel", 200, json={"url": URLS["LINE"], "language": "ja"})
    chat.collect()
    shown = hal.get("/host/chat-channel")
    assert (shown["service"], shown["status"], shown["language"]) == ("LINE", "working", "ja")
    tab = Tab(app).sign_in(hal.account)
    for page in ("/host", "/host/chat", f"/host/members/{ann.id}"):
        assert (tab.visit(page).status, SECRET in tab.source) == (200, False)
    hal.send("DELETE", "/host/chat-channel", 204)
    assert (site.read(channel_of, None), site.read(channel_of, ann.id).service) == (None, "ntfy")


def test_the_host_sets_it_from_the_command_line(site, chat, environ, monkeypatch):
    monkeypatch.setattr("turnpost.service.cli.commands.host.open_site", lambda: site)

    def command(*arguments, typed=None):
        output = CliRunner(env=environ).invoke(main, ["host", "channel", *arguments], typed).output
        assert SECRET not in output
        return output

    assert "Discord: testing" in command("--set", typed=URLS["Discord"])
    chat.service.status = 404
    chat.collect()
    assert "Discord: failing. The service refused" in command()
    assert "no chat channel" in command("--remove")
