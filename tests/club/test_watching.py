"""What a member without a seat sees of a game, and what they never do."""

import pytest

from tests.api.players import Player
from tests.support.club import as_player
from tests.web.tabs import Tab
from turnpost.domain import commands
from turnpost.domain.perspective import Perspective
from turnpost.service.context import Caller
from turnpost.service.games import chat, seating
from turnpost.service.games.transaction import act
from turnpost.service.notifications.chat_mail import say
from turnpost.service.store import seats


@pytest.fixture
def watcher(app, club):
    return Player(app, club, "Wes")


@pytest.mark.parametrize("over", [False, True])
def test_a_watcher_has_the_onlookers_view_even_when_the_game_is_over(
    app, site, club, ann, bob, watcher, over
):
    game_id = club.start(ann, bob, ruleset="kanban-ev", visibility="members")
    club.play_turn(game_id)
    act(as_player(site, ann), game_id, say, "Psst")
    act(as_player(site, ann), game_id, chat.write_notes, "Cunning")
    if over:
        club.command(game_id, bob, commands.resign)
    game, path = club.game(game_id), f"/games/{game_id}"
    views = [Perspective(game, seat, True).view(game.position) for seat in (None, 0, 1)]
    shown, events = watcher.get(path), watcher.get(f"{path}/events")
    assert [shown["view"] == app.json.loads(app.json.dumps(view)) for view in views] == [
        True,
        False,
        False,
    ]
    assert shown["seat"] is None
    assert all(event["narration"] for event in events["events"])
    browser = Tab(app).sign_in(watcher.account, path)
    board = browser.text("#board")
    assert "Watching" in browser.text("#head")
    assert browser.visit(f"{path}/replay?seat=0").text("#board") == board
    everything = str([shown, events, browser.source])
    assert not [
        word for word in ("Psst", "Cunning", "@example.org", game.seed) if word in everything
    ]
    assert browser.client.get(f"{path}/pulse").text == str(game.seq)
    for page in ("export", "audit"):
        assert browser.visit(f"{path}/{page}").status == 404
        watcher.get(f"{path}/{page}", 404)


def test_a_game_that_was_played_out_can_be_watched_to_its_result(app, club, ann, watcher):
    game = club.finish(club.start(ann, "bot", ruleset="kanban-ev", visibility="members"))
    result = Tab(app).sign_in(watcher.account, f"/games/{game.id}").text("#result")
    assert all(str(score) in result for score in game.recorded_scores())


def test_only_begun_games_that_say_so_are_listed(app, club, ann, bob, watcher):
    running, finished = (club.start(ann, bob, visibility="members") for _ in range(2))
    club.command(finished, bob, commands.resign)
    for hidden in (club.start(ann, bob), club.invite(ann, bob, visibility="members")):
        watcher.get(f"/games/{hidden}", 404)
    for query, game_id in (("", running), ("?status=finished", finished)):
        assert [game["id"] for game in watcher.get(f"/watchable-games{query}")["games"]] == [
            game_id
        ]
    browser = Tab(app).sign_in(watcher.account, "/club/watch")
    assert browser.follow("Bärenpark").address == f"/games/{running}/replay"
    assert "Members may watch" in Tab(app).sign_in(ann, f"/games/{running}").text("#head")


def test_nobody_is_named_who_has_not_joined(app, site, club, ann, bob, watcher):
    cy, dee = map(club.person, ("Cyril", "Deirdre"))
    game_id = club.invite(ann, cy, visibility="members")
    club.command(game_id, cy, commands.decline)
    act(as_player(site, ann), game_id, seating.hand_over, 1, bob.address)
    act(as_player(site, bob), game_id, seating.join)
    act(Caller(site, "host"), game_id, seating.hand_over, 1, dee.address)
    browser, path = Tab(app).sign_in(watcher.account), f"/games/{game_id}"
    seen = [
        watcher.get(each) for each in (path, f"{path}?at=3", f"{path}/events", "/watchable-games")
    ]
    seen += [browser.visit(each).source for each in (path, "/club/watch")]
    assert "Bob joined." in str(seen)
    assert "Cyril" not in str(seen)
    assert "Deirdre" not in str(seen)


def test_an_invitation_that_has_lost_its_account_names_nobody(site, club, ann, watcher):
    """So it is when a player adds to their account a second address that was invited."""
    alias = club.person("Alias")
    game_id = club.invite(ann, "open", alias, "bot")
    with site.engine.begin() as db:
        seats.reassign(db, alias.id, seats.Seat(None, alias.name))
    names = [seat["name"] for seat in watcher.get(f"/games/{game_id}")["seats"]]
    assert names == ["Ann", "Open seat", "Invited player", "Bot 4"]
