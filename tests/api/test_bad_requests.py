import pytest

NEW = {"ruleset": "barenpark", "invite": ["bob@example.org"]}


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"ruleset": "chess"}, "ruleset: Must be one of: barenpark, kanban-ev"),
        ({"invite": []}, "2 to 4 players, not 1"),
        ({"invite": ["bob"]}, "'bob' is not an email address"),
        ({"invite": ["bob@example.org\r\nBcc: x@example.org"]}, "not an email address"),
        ({"invite": ["ANN@example.org"]}, "only one seat"),
        ({"invite": ["cy@example.org", "Cy@example.org"]}, "only one seat"),
        ({"invite": ["bot"] * 9}, "invite: Longer than"),
        ({"options": {"pit": True}}, "no option 'pit'"),
        ({"clock": {"turn_seconds": 5}}, "between a minute and 90 days"),
        ({"clock": {"turn_seconds": "60"}}, "clock.turn_seconds: Not a valid integer"),
        ({"nonce": "abc"}, "nonce: Not 64"),
        ({"colour": "red"}, "colour: Unknown field"),
    ],
)
def test_a_bad_game_is_refused_with_the_cause_and_leaves_nothing_behind(ann, change, why):
    assert why in ann.post("/games", NEW | change, 422)["detail"]
    assert ann.get("/games")["games"] == []


@pytest.mark.parametrize(
    ("body", "content_type", "status"),
    [
        (b"{", "application/json", 400),
        (b"\xff", "application/json", 400),
        (b"[" * 60_000, "application/json", 400),
        (b'{"seq": ' + b"9" * 9000 + b"}", "application/json", 400),
        (b"[]", "application/json", 422),
        (b" " * 70_000, "application/json", 413),
        (b"seq=4", "application/x-www-form-urlencoded", 415),
    ],
    ids=range(7),
)
def test_a_body_that_is_not_a_request_is_refused(ann, game_id, body, content_type, status):
    ann.send("POST", f"/games/{game_id}/moves", status, data=body, content_type=content_type)


def test_unknown_routes_and_methods_get_problem_details(ann):
    ann.get("/nothing", 404)
    assert "GET" in ann.send("PUT", "/games", 405).headers["Allow"]
