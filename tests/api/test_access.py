"""Every route, tried by everyone who should not get through. A new route must join the table."""

import pytest

from tests.api.players import Player
from turnpost.service.app import create_app

# For each route of a game: a body that is well formed, and the status for a player whose turn it
# is not and who has not opened the game.
GAME_ROUTES = {
    "GET ": (None, 200),
    "GET /legal-moves": (None, 200),
    "GET /events": (None, 200),
    "GET /export": (None, 409),
    "GET /audit": (None, 409),
    "POST /join": ({}, 409),
    "POST /decline": (None, 409),
    "POST /cancel": (None, 409),
    "POST /hand-over": ({"seat": 0, "to": "bot"}, 409),
    "POST /resign": (None, 200),
    "POST /abandon": ({}, 200),
    "POST /play-on": ({"at": 4, "invite": ["bot"]}, 409),
    "POST /moves": ({"seq": 4, "moves": ["place A1"]}, 409),
    "POST /preview": ({"moves": ["place A1"]}, 409),
    "POST /undo": ({"seq": 4}, 409),
    "POST /undo/answer": ({"request": 4, "accept": True}, 409),
    "GET /mute": (None, 200),
    "POST /mute": ({}, 200),
    "POST /snooze": ({"seconds": 3600}, 200),
    "POST /nudge": (None, 200),
    "POST /more-time": ({"seat": 1, "seconds": 3600}, 409),
    "POST /bot-turn": ({"seat": 0}, 409),
    "GET /orders": (None, 200),
    "POST /orders": ({"alternatives": [["place A1"]]}, 200),
    "DELETE /orders": (None, 200),
    "GET /chat": (None, 200),
    "POST /chat": ({"text": "Hello"}, 201),
    "GET /notes": (None, 200),
    "PUT /notes": ({"text": "Koalas"}, 200),
    "POST /rematch": (None, 409),
    "POST /review": (None, 409),
    "GET /review": (None, 409),
    "POST /review/try": ({"seq": 5, "move": "place A1"}, 409),
}
GAME = "/api/v1/games/<game_id>"


def api_routes(app):
    return [
        (method, rule.rule)
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.rule.startswith("/api/v1")
    ]


def test_the_table_has_every_route_of_a_game(app):
    routes = api_routes(app)
    assert set(GAME_ROUTES) == {
        f"{method} {rule.removeprefix(GAME)}" for method, rule in routes if rule.startswith(GAME)
    }


@pytest.mark.settings(WEBHOOK_SECRET="s" * 32)
@pytest.mark.parametrize("authorization", [None, "Bearer tp_unknown", "Bearer", "Basic YTpi"])
def test_a_stranger_gets_nowhere(app, game_id, authorization):
    headers = {"Authorization": authorization} if authorization else {}
    for method, rule in api_routes(app):
        path = rule.replace("<game_id>", game_id)
        response = app.test_client().open(path, method=method, headers=headers, json={})
        assert (response.status_code, response.mimetype) == (401, "application/problem+json"), rule


@pytest.mark.parametrize("finished", [False, True])
def test_to_a_spectator_a_game_is_like_one_that_does_not_exist(app, club, game_id, finished):
    spectator = Player(app, club, "Cy")
    head = (club.finish(game_id) if finished else club.game(game_id)).head
    for route, (body, _) in GAME_ROUTES.items():
        method, tail = route.split(" ")
        real, unknown = (
            spectator.send(method, f"/games/{which}{tail}", 404, json=body).json
            for which in (game_id, "nosuchgame")
        )
        assert real == unknown
    assert club.game(game_id).head == head


def test_the_wrong_seat_can_do_only_what_is_its_own_to_do(club, ann, bob):
    for route, (body, status) in GAME_ROUTES.items():
        method, tail = route.split(" ")
        game_id = club.start(ann.account, bob.account)
        before = club.game(game_id)
        bob.send(method, f"/games/{game_id}{tail}", status, json=body)
        after = club.game(game_id)
        assert after.position.seq == before.position.seq
        assert all(entry.event.seat != 0 for entry in after.entries[before.seq :])


@pytest.mark.settings(RATE_LIMITS="on")
def test_a_token_that_asks_too_often_is_told_to_wait(site, club, monkeypatch):
    monkeypatch.setattr("turnpost.service.api.blueprint.REQUESTS_A_MINUTE", 3)
    app = create_app(site)
    ann, bob = Player(app, club, "Ann"), Player(app, club, "Bob")
    assert [ann.send("GET", "/me").status_code for _ in range(4)] == [200, 200, 200, 429]
    bob.get("/me")
