"""Every page and form, tried by everybody who should not get through."""

import re

import pytest

from tests.support.club import bot_choice
from tests.support.roles import everything
from turnpost.domain import commands
from turnpost.service.context import Caller, run
from turnpost.service.workflows.sign_in import add_host

PUBLIC = {"assets", "home", "rules", "sign_in", "unsubscribe"}
NOT_PAGES = ("/api/", "/mailbox", "/openapi.json", "/healthz", "/readyz", "/metrics")

# What each form of a game does for Cat, who is neither to move nor the creator nor asked anything.
WRONG_SEAT = {
    "try": 303,
    "moves": 303,
    "undo": 409,
    "undo/answer": 409,
    "join": 409,
    "decline": 409,
    "replace": 409,
    "cancel": 409,
    "more-time": 409,
    "bot-turn": 409,
    "orders/cancel": 404,
    "rematch": 409,
    "share": 409,
    "share/revoke": 303,
    "play-on": 409,
    "audit": 409,
    "review": 409,
}
EXPLAINED = (200, 302, 303, 404, 409, 422)
ANY_SEAT = {"resign", "abandon", "nudge", "snooze", "mute", "orders", "say", "notes", "chat/read"}


def routes(app, game_id="none"):
    """Each page and form as (method, address, blueprint)."""
    return [
        (
            method,
            re.sub("<.*?>", "x", rule.rule.replace("<game_id>", game_id).replace("<int:seq>", "5")),
            rule.endpoint.partition(".")[0],
        )
        for rule in app.url_map.iter_rules()
        for method in rule.methods & {"GET", "POST"}
        if not rule.rule.startswith(NOT_PAGES)
    ]


def ask(visitor, method, address, fields):
    if method == "POST":
        return visitor.post(address, **fields).response
    with visitor.client.get(address, query_string={"at": 5}) as response:
        response.get_data()
        return response


def plausible_fields(game):
    typed = bot_choice(game, game.to_move[0]) if game.to_move else "pass"
    fields = {"seq": game.seq, "typed": typed, "seat": 1, "request": 1, "id": 1, "at": 5}
    return fields | {
        "accept": "yes",
        "bot": "yes",
        "span": "2d",
        "message": "Hello",
        "order": typed,
    }


@pytest.fixture(params=["running", "shared"])
def game(request, club, tab, ann, bob):
    game_id = club.start(ann, bob)
    club.play_turn(game_id)
    if request.param == "shared":
        club.command(game_id, bob, commands.resign)
        tab(ann, f"/games/{game_id}/replay").press("Make a link")
    return club.game(game_id)


def test_a_stranger_is_asked_to_sign_in_even_after_opening_a_shared_link(app, site, tab, game):
    stranger, before = tab(), everything(site)
    for _, _, key in before["share_links"]:
        assert stranger.visit(f"/shared/{key}").status == 200
    private = [route for route in routes(app, game.id) if route[2] not in PUBLIC]
    assert len(private) > 45
    for method, address, _ in private:
        response = ask(stranger, method, address, plausible_fields(game))
        if address.startswith("/shared/"):
            assert response.status_code == 404, address
        elif method == "POST":
            assert (response.status_code, "signed out" in response.text) == (403, True), address
        else:
            assert response.location.startswith("/sign-in"), (method, address)
    assert everything(site) == before


def test_somebody_who_does_not_play_cannot_tell_that_a_game_exists(app, site, tab, game, cat):
    outsider = tab(cat, "/account")
    before = everything(site)
    for method, address, _ in routes(app, game.id):
        if address.startswith("/games/"):
            real = ask(outsider, method, address, plausible_fields(game))
            made_up = ask(outsider, method, address.replace(game.id, "a"), plausible_fields(game))
            assert real.status_code == (303 if address.endswith(f"{game.id}/try") else 404), address
            assert real.text.replace(game.id, "a") == made_up.text, address
    assert everything(site) == before


def test_the_wrong_seat_changes_nothing(app, site, club, tab, ann, bob, cat):
    game = club.game(club.start(ann, bob, cat))
    prefix, wrong = f"/games/{game.id}/", tab(cat)
    posted = [a for how, a, _ in routes(app, game.id) if how == "POST" and a.startswith(prefix)]
    assert {address.removeprefix(prefix) for address in posted} == WRONG_SEAT.keys() | ANY_SEAT
    before = everything(site)
    for form, status in WRONG_SEAT.items():
        assert wrong.post(prefix + form, **plausible_fields(game)).status == status, form
    assert everything(site) == before


def test_a_running_game_can_be_neither_audited_nor_exported(club, tab, ann, bob):
    game_id, player = club.start(ann, bob), tab(ann)
    for page in ("audit", "export", "play-on?at=4"):
        assert player.visit(f"/games/{game_id}/{page}").status == 409
        assert "over" in player.text()


def test_no_form_works_without_its_token(app, site, club, tab, ann, bob):
    game = club.game(club.start(ann, bob))
    client = tab(ann).client
    before = everything(site)
    for method, address, blueprint in routes(app, game.id):
        if method == "POST" and blueprint != "unsubscribe":
            response = client.post(address, data=plausible_fields(game))
            assert (response.status_code, "out of date" in response.text) == (400, True), address
    assert everything(site) == before


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_nonsense_in_any_field_gets_a_page_that_explains(app, club, tab, ann, bob):
    """On PostgreSQL, which is the stricter about text and numbers."""
    game_id, player = club.start(ann, bob), tab(ann)
    run(Caller(club.site, "host"), add_host, ann.address)
    pages = (f"/games/{game_id}", "/new", "/account", "/account/mail", "/host", "/host/invitations")
    names = {
        "at",
        "step",
        "seat",
        "begun",
        "add",
        "after",
        "request",
        "id",
        "address",
        "to",
        "days",
    }
    for page in pages:
        names.update(player.visit(page).page.xpath("//form//@name"))
    names.discard("csrf_token")
    for nonsense in ("\0", "999999999"):
        fields = dict.fromkeys(names, nonsense)
        for method, address, blueprint in routes(app, game_id):
            if address.endswith(("/resign", "/sign-out")) or blueprint == "assets":
                continue
            address = address.replace("/x", "/%00")
            if method == "POST":
                assert player.post(address, **fields).status in EXPLAINED, address
            else:
                assert player.client.get(address, query_string=fields).status_code in EXPLAINED


def test_every_answer_carries_the_strict_policy(tab):
    for address, status in [("/", 200), ("/nowhere", 404), ("/sign-out", 405), ("/rules/go", 404)]:
        visitor = tab(address=address)
        policy = visitor.response.headers["Content-Security-Policy"]
        assert (visitor.status, visitor.response.mimetype) == (status, "text/html")
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy
        assert "no-store" in visitor.response.headers["Cache-Control"]
