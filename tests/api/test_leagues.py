import pytest

from tests.api.players import Player
from tests.support.leagues import announced
from turnpost.service.club.leagues import signing_up
from turnpost.service.workflows.sweep import sweep

NEW = {"name": "Spring Cup", "ruleset": "barenpark", "table_size": 2, "rounds": 1}


@pytest.mark.both_databases
def test_a_league_from_sign_up_to_final_standings(app, site, club, ann, bob):
    cy, body = Player(app, club, "Cy"), NEW | {"clock": {"turn_seconds": 3600}}
    made, again = (ann.post("/leagues", body, 201, headers={"Idempotency-Key": "k"}) for _ in "12")
    assert made == again
    assert (made["you"], made["clock"]) == (None, {"turn_seconds": 3600, "bot_plays": False})
    path = f"/leagues/{made['id']}"
    assert bob.post(f"{path}/join") == bob.post(f"{path}/join")
    assert "at least 2" in ann.post(f"{path}/start", status=409)["detail"]
    cy.post(f"{path}/join")
    [table] = ann.post(f"{path}/start")["tables"]
    assert "already started" in ann.post(f"{path}/join", status=409)["detail"]
    game = bob.get(f"/games/{table['game']}")
    assert (game["name"], game["visibility"], game["rated"]) == (
        "Spring Cup · 1/1",
        "members",
        True,
    )
    bob.post(f"/games/{table['game']}/resign")
    sweep(site)
    league = cy.get(path)
    assert league["status"] == "finished"
    assert [(each["name"], each["points"]) for each in league["standings"]] == [
        ("Cy", 7),
        ("Bob", 0),
    ]
    assert league["standings"][0]["player"] == league["you"]
    assert {seat["name"]: seat["place"] for seat in league["tables"][0]["seats"]} == {
        "Cy": 1,
        "Bob": None,
    }
    assert "@" not in str(league)


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"name": " "}, "1 to 50 characters"),
        ({"name": "a\u202eb"}, "control characters"),
        ({"ruleset": "chess"}, "no game"),
        ({"table_size": 5}, "2 to 4 players"),
        ({"rounds": 0}, "1 to 20 rounds"),
        ({"options": {"jokers": True}}, "no option"),
        ({"clock": {"turn_seconds": 1}}, "between a minute"),
    ],
)
def test_a_wrong_plan_is_refused_with_its_cause(ann, wrong, cause):
    assert cause in ann.post("/leagues", NEW | wrong, 422)["detail"]


@pytest.mark.both_databases
def test_leagues_are_paged(site, clock, ann):
    for name in "ABC":
        announced(site, ann.account, name=name)
        clock.advance(minutes=1)
    first = ann.get("/leagues?limit=2")
    rest = ann.get(f"/leagues?limit=2&after={first['next']}")
    assert [each["name"] for each in first["leagues"] + rest["leagues"]] == ["C", "B", "A"]
    assert rest["next"] is None
    assert ann.get("/leagues?status=running")["leagues"] == []
    ann.get("/leagues?after=%00", 404)


def test_the_limits_on_players_and_leagues(site, ann, bob, monkeypatch):
    monkeypatch.setattr(signing_up, "MAX_PLAYERS", 1)
    monkeypatch.setattr(signing_up, "MAX_OPEN_LEAGUES", 1)
    league_id = announced(site, ann.account, [ann.account])
    assert "full" in bob.post(f"/leagues/{league_id}/join", status=409)["detail"]
    ann.post("/leagues", NEW, 429)
    assert [each["id"] for each in ann.get("/leagues?mine=true")["leagues"]] == [league_id]
    assert bob.get("/leagues?mine=true")["leagues"] == []
    ann.post(f"/leagues/{league_id}/leave")
    bob.post(f"/leagues/{league_id}/join")
    bob.post("/leagues", NEW, 429)
