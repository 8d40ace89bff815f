"""What every route answers a stranger, a suspended member, a member, a watcher and the host."""

import pytest

from tests.api.test_access import GAME_ROUTES, api_routes
from tests.support.club import as_player
from tests.support.roles import CASES, Row, answers, scene, table_for
from turnpost.service.accounts.credentials import issue_token
from turnpost.service.context import run

ROUTES = {
    # A game's own routes, but for those that follow, are closed to all who have no seat in it.
    **{
        route.replace(" ", " /games/<game_id>"): Row(404, sends=body)
        for route, (body, _) in GAME_ROUTES.items()
    },
    "GET /games/<game_id>": Row(404, watcher=200),
    "GET /games/<game_id>/events": Row(404, watcher=200),
    "GET /open-games": Row(200),
    "GET /watchable-games": Row(200),
    "GET /members": Row(200),
    "GET /games": Row(200),
    "POST /games": Row(201, sends={"ruleset": "barenpark", "invite": ["bot"]}),
    "GET /rulesets": Row(200),
    # Ratings. The member who is asked about has not chosen to appear.
    "GET /ratings/<ruleset_id>": Row(200),
    "GET /members/<account_id>": Row(404),
    # Leagues. Somebody else organises this one, and it is open for signing up.
    "GET /leagues": Row(200),
    "POST /leagues": Row(
        201, sends={"name": "Cup", "ruleset": "barenpark", "table_size": 2, "rounds": 1}
    ),
    "GET /leagues/<league_id>": Row(200),
    "POST /leagues/<league_id>/join": Row(200),
    "POST /leagues/<league_id>/leave": Row(409),
    "POST /leagues/<league_id>/start": Row(403, host=200),
    "POST /leagues/<league_id>/cancel": Row(403, host=200),
    "POST /leagues/<league_id>/remove": Row(403, host=200, sends={"account_id": "<account_id>"}),
    # One's own account.
    "GET /me": Row(200),
    "PATCH /me": Row(200, sends={"name": "Kim"}),
    "GET /me/tokens": Row(200),
    "POST /me/tokens": Row(201, sends={"label": "laptop"}),
    "DELETE /me/tokens/<token_id>": Row(404),
    "GET /me/preferences": Row(200),
    "PATCH /me/preferences": Row(200, sends={"zone": "Asia/Tokyo"}),
    "PUT /me/away": Row(200, sends={"until": "5d"}),
    "DELETE /me/away": Row(409),
    "GET /me/chat-channel": Row(404),
    "PUT /me/chat-channel": Row(200, sends={"url": "ntfy://topic"}),
    "PATCH /me/chat-channel": Row(404, sends={"instead_of_mail": True}),
    "POST /me/chat-channel/test": Row(404),
    "DELETE /me/chat-channel": Row(204),
    # The host's.
    "GET /host/members": Row(403, host=200),
    "POST /host/members/<account_id>/suspend": Row(403, host=200),
    "POST /host/members/<account_id>/restore": Row(403, host=200),
    "POST /host/invitations": Row(403, host=200, sends={"addresses": "kim@example.org"}),
    "GET /host/chat-channel": Row(403, host=404),
    "PUT /host/chat-channel": Row(403, host=200, sends={"url": "ntfy://topic"}),
    "POST /host/chat-channel/test": Row(403, host=404),
    "DELETE /host/chat-channel": Row(403, host=204),
    "GET /host/bounces": Row(403, host=200),
    "POST /host/bounces/retry": Row(403, host=204, sends={"address": "ann@example.org"}),
    "GET /host/games": Row(403, host=200),
    "GET /host/stalled-games": Row(403, host=200),
    "GET /host/games/<game_id>": Row(403, host=200),
    "POST /host/games/<game_id>/more-time": Row(403, host=200, sends={"seconds": 3600}),
    "POST /host/games/<game_id>/bot-turn": Row(403, host=200),
    "POST /host/games/<game_id>/hand-over": Row(403, host=200, sends={"to": "bot"}),
    "POST /host/games/<game_id>/abandon": Row(403, host=200),
    # The webhook takes no account's token.
    "POST /mail/inbound": Row(401, suspended=401),
    "POST /mail/inbound/mime": Row(401, suspended=401),
}
AT_AN_OPEN_TABLE = {
    "GET /games/<game_id>": Row(200),
    "GET /games/<game_id>/events": Row(200),
    "POST /games/<game_id>/join": Row(200),
}
TURNED_AWAY = {"stranger": (401, "unauthorized"), "suspended": (403, "suspended")}


def test_the_table_has_every_route(app):
    routes = {f"{method} {rule.removeprefix('/api/v1')}" for method, rule in api_routes(app)}
    assert ROUTES.keys() == routes


@pytest.mark.settings(WEBHOOK_SECRET="s" * 32)
@pytest.mark.parametrize(("role", "stage"), CASES)
def test_each_role_gets_the_answer_in_the_table(app, site, club, role, stage):
    shown, client, headers = scene(club, role, stage), app.test_client(), {}
    if shown.person:
        _, token = run(as_player(site, shown.person), issue_token, "tests")
        headers = {"Authorization": f"Bearer {token}"}

    def ask(method, path, row):
        sent = {"query_string" if method == "GET" else "json": shown.sent(row)}
        answer = client.open(f"/api/v1{shown.filled(path)}", method=method, headers=headers, **sent)
        code = answer.status_code >= 400 and answer.json["code"]
        return None if (answer.status_code, code) == TURNED_AWAY.get(role) else answer.status_code

    table = table_for(stage, ROUTES, AT_AN_OPEN_TABLE)
    assert answers(site, table, role, ask) == {
        route: row.status(role) for route, row in table.items()
    }
