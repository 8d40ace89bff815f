"""What every page answers a stranger, a suspended member, a member, a watcher and the host."""

import pytest

from tests.support.roles import CASES, Row, answers, scene, table_for
from tests.web.test_access import ANY_SEAT, NOT_PAGES, WRONG_SEAT, plausible_fields

GAME = "/games/<game_id>"


def for_anybody(status, **more):
    return Row(status, stranger=status, suspended=status, **more)


ROUTES = {
    # A game's own forms, but for those that follow, are closed to all who have no seat in it.
    **{f"POST {GAME}/{form}": Row(404) for form in (*WRONG_SEAT, *ANY_SEAT)},
    f"POST {GAME}/try": Row(303),
    f"GET {GAME}": Row(404, watcher=302),
    f"GET {GAME}/chat": Row(404),
    f"GET {GAME}/pulse": Row(404, watcher=200),
    f"GET {GAME}/thumbnail.svg": Row(404),
    f"GET {GAME}/playback": Row(404),
    f"GET {GAME}/replay": Row(404, watcher=200),
    f"GET {GAME}/audit": Row(404),
    f"GET {GAME}/export": Row(404),
    f"GET {GAME}/play-on": Row(404),
    f"GET {GAME}/resign": Row(404),
    f"GET {GAME}/replace": Row(404),
    f"GET {GAME}/review": Row(404),
    f"GET {GAME}/review/<int:seq>": Row(404),
    f"GET {GAME}/review/<int:seq>/try": Row(404),
    "GET /shared/<key>/review/<int:seq>": Row(404, stranger=404),
    "GET /shared/<key>/review/<int:seq>/try": Row(404, stranger=404),
    "GET /shared/<key>": Row(404, stranger=404),
    "GET /shared/<key>/audit": Row(404, stranger=404),
    "POST /shared/<key>/audit": Row(404, stranger=404),
    "GET /shared/<key>/export": Row(404, stranger=404),
    "GET /": Row(200, stranger=200),
    "GET /new": Row(200),
    "POST /new": Row(303, sends={"ruleset": "barenpark", "seat-0": "me", "seat-1": "bot"}),
    "GET /rules/<ruleset_id>": for_anybody(200),
    "GET /rules/<ruleset_id>/<int:version>": for_anybody(200),
    # The club.
    "GET /club": Row(200),
    "GET /club/watch": Row(200),
    "GET /club/members": Row(200),
    "POST /club/members": Row(303, sends={"listed": "yes"}),
    # Leagues. Somebody else organises this one, and it is open for signing up.
    "GET /club/leagues": Row(200),
    "GET /club/leagues/new": Row(200),
    "POST /club/leagues/new": Row(303, sends={"name": "Cup", "table_size": 2, "rounds": 1}),
    "GET /club/leagues/<league_id>": Row(200),
    "POST /club/leagues/<league_id>/join": Row(303),
    "POST /club/leagues/<league_id>/leave": Row(409),
    "POST /club/leagues/<league_id>/start": Row(403, host=303),
    "POST /club/leagues/<league_id>/cancel": Row(403, host=303),
    "POST /club/leagues/<league_id>/remove": Row(403, host=303, sends={"player": "<account_id>"}),
    # The host's.
    "GET /host": Row(403, host=200),
    "GET /host/members/<account_id>": Row(403, host=200),
    "POST /host/members/<account_id>/suspend": Row(403, host=303),
    "POST /host/members/<account_id>/restore": Row(403, host=303),
    "GET /host/invitations": Row(403, host=200),
    "POST /host/invitations": Row(403, host=200, sends={"addresses": "a@b.test", "language": "en"}),
    "GET /host/chat": Row(403, host=200),
    "POST /host/chat": Row(403, host=303, sends={"url": "ntfy://topic", "language": "en"}),
    "POST /host/chat/test": Row(403, host=404),
    "POST /host/chat/remove": Row(403, host=303),
    "GET /host/bounces": Row(403, host=200),
    "POST /host/bounces/retry": Row(403, host=303, sends={"address": "ann@example.org"}),
    "GET /host/games": Row(403, host=200),
    "GET /host/stalled-games": Row(403, host=200),
    f"GET /host{GAME}": Row(403, host=200),
    f"POST /host{GAME}/more-time": Row(403, host=303, sends={"seat": 0, "span": "2d"}),
    f"POST /host{GAME}/bot-turn": Row(403, host=303, sends={"seat": 0}),
    f"POST /host{GAME}/hand-over": Row(403, host=303, sends={"seat": 0, "to": "bot"}),
    f"POST /host{GAME}/abandon": Row(403, host=303),
    # Coming and going.
    "GET /sign-in": Row(302, stranger=200, suspended=302),
    "POST /sign-in": for_anybody(200, sends={"address": "ann@example.org"}),
    "GET /sign-in/<token>": for_anybody(302),
    "POST /sign-in/<token>": for_anybody(404),
    "POST /sign-out": for_anybody(303),
    "GET /unsubscribe/<token>": for_anybody(404),
    "POST /unsubscribe/<token>": for_anybody(404),
    # One's own account.
    "GET /account": Row(200),
    "POST /account/name": Row(303, sends={"name": "Kim"}),
    "POST /account/language": Row(303, sends={"language": "ja"}),
    "POST /account/addresses": Row(303, sends={"alias": "kim@example.org"}),
    "GET /account/addresses/confirm/<token>": Row(404),
    "POST /account/addresses/confirm/<token>": Row(404),
    "POST /account/addresses/main": Row(404, sends={"address": "ann@example.org"}),
    "POST /account/addresses/remove": Row(404, sends={"address": "ann@example.org"}),
    "POST /account/addresses/retry": Row(404, sends={"address": "ann@example.org"}),
    "POST /account/tokens": Row(200, sends={"label": "laptop"}),
    "POST /account/tokens/revoke": Row(404),
    "GET /account/mail": Row(200),
    "POST /account/mail": Row(303, sends={"zone": "UTC"}),
    "POST /account/away": Row(303, sends={"until": "5d"}),
    "POST /account/back": Row(409),
    "GET /account/chat": Row(200),
    "POST /account/chat": Row(303, sends={"url": "ntfy://topic"}),
    "POST /account/chat/mail": Row(404),
    "POST /account/chat/test": Row(404),
    "POST /account/chat/remove": Row(303),
    "GET /account/data": Row(200, suspended=200),
    "POST /account/delete": Row(422, suspended=422),
    # Ratings. The member who is asked about has not chosen to appear.
    "GET /club/ratings": Row(200),
    "GET /club/ratings/<ruleset_id>": Row(200),
    "GET /club/members/<account_id>": Row(404),
}
AT_AN_OPEN_TABLE = {
    f"GET {GAME}": Row(200),
    f"GET {GAME}/pulse": Row(200),
    f"GET {GAME}/replay": Row(409),
    f"POST {GAME}/join": Row(303),
}


def test_the_table_has_every_route(app):
    assert ROUTES.keys() == {
        f"{method} {rule.rule}"
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if not rule.rule.startswith(NOT_PAGES) and not rule.endpoint.startswith("assets.")
    }


def is_turned_away(role, response):
    if role == "suspended":
        return response.status_code == 403 and "Your account is suspended" in response.text
    signed_out = response.status_code == 403 and "You are signed out" in response.text
    sent_to_sign_in = response.status_code == 303 and response.location.startswith("/sign-in")
    return role == "stranger" and (signed_out or sent_to_sign_in)


@pytest.mark.parametrize(("role", "stage"), CASES)
def test_each_role_gets_the_answer_in_the_table(site, club, tab, role, stage):
    shown = scene(club, role, stage)
    browser = tab(shown.person, "/sign-in")
    [token, *_] = browser.visit("/account").page.xpath("//*[@name='csrf_token']/@value")
    client, fields = browser.client, plausible_fields(club.game(shown.ids["game_id"]))
    cookie = client.get_cookie("turnpost").value

    def ask(method, path, row):
        client.set_cookie("turnpost", cookie)
        sent = shown.sent(row) or (fields if path.startswith(GAME) else {})
        how = {"query_string": sent} if method == "GET" else {"data": sent | {"csrf_token": token}}
        with client.open(shown.filled(path), method=method, **how) as response:
            if path.startswith("/host") and role in ("member", "watcher"):
                # A refused form is answered with its own page, which here would show too much.
                assert "only for the site’s host" in response.text
                assert 'action="/host' not in response.text
            return None if is_turned_away(role, response) else response.status_code

    table = table_for(stage, ROUTES, AT_AN_OPEN_TABLE)
    assert answers(site, table, role, ask) == {
        route: row.status(role) for route, row in table.items()
    }
