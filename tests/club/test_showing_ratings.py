"""Ratings and a member's record, by API, on pages and by mail."""

import pytest
from sqlalchemy import select

from tests.api.players import Player
from tests.mail.incoming.correspondence import Correspondence
from tests.mail.incoming.test_plain_address import ask, read
from tests.support.club import as_player
from tests.support.post import words
from tests.support.ratings import won_by
from tests.web.tabs import Tab
from turnpost.domain import commands
from turnpost.service.club import records
from turnpost.service.club.members import set_listed
from turnpost.service.club.rating_lists import leaderboard
from turnpost.service.context import Caller, run
from turnpost.service.games import seating
from turnpost.service.games.open_seats import take_seat
from turnpost.service.games.transaction import act
from turnpost.service.store.tables.outbox import outbox
from turnpost.service.workflows.personal_data import erase_account


@pytest.fixture
def post(site, quick_pictures):
    return Correspondence(site)


@pytest.fixture
def cy(app, club):
    return Player(app, club, "Cy")


def test_the_list_is_best_first_and_marks_new_players(club, clock, ann, bob, cy):
    for loser in (bob, bob, bob, bob, cy.account):
        won_by(club, ann, loser)
        clock.advance(hours=1)
    found = cy.get("/ratings/barenpark")
    rows = [(row["rank"], row["name"], row["provisional"]) for row in found["ratings"]]
    assert rows == [(1, "Ann", False), (2, "Cy", True), (3, "Bob", True)]
    assert cy.get("/ratings/barenpark?start=2")["ratings"] == found["ratings"][2:]
    assert "@" not in repr(found)
    assert "barenpark" in cy.send("GET", "/ratings/chess", 404).json["detail"]
    cy.send("GET", "/ratings/barenpark?start=-1", 422)


def test_equal_ratings_share_a_rank_across_pages(site, club):
    for pair in ("AB", "CD"):
        won_by(club, *map(club.person, pair))
    pages = [site.read(leaderboard, "barenpark", start, 3) for start in (0, 3)]
    assert [([row.rank for row in rows], more) for rows, more in pages] == [
        ([1, 1, 3], True),
        ([3], False),
    ]


def test_namesakes_are_told_apart(site, club, ann):
    twin = club.person("Ann", "twin@example.org")
    won_by(club, ann, twin)
    board = site.read(leaderboard, "barenpark")
    assert list(map(board.label, board.rows)) == [f"Ann#{each.id[:4]}" for each in (ann, twin)]


@pytest.mark.both_databases
def test_a_record_has_no_private_game_that_the_reader_was_not_in(app, club, clock, ann, bob, cy):
    private = won_by(club, ann, bob, name="Secret")
    clock.advance(days=1)
    watchable = won_by(club, ann, club.person("Di"), visibility="members")
    clock.advance(hours=1)
    shared = won_by(club, cy.account, ann)
    record = cy.get(f"/members/{ann.id}")
    assert [(each["game"], each["place"], each["opponents"]) for each in record["results"]] == [
        (shared, 2, ["Cy"]),
        (watchable, 1, ["Di"]),
    ]
    assert record["head_to_head"] == {"ahead": 1, "level": 0, "behind": 0}
    [course] = record["ratings"]
    assert course["history"] == [
        {"day": "2027-01-04", "rating": 1069},
        {"day": "2027-01-05", "rating": course["rating"]},
    ]
    page = Tab(app).sign_in(cy.account, f"/club/members/{ann.id}")
    assert "You ahead 1 Level 0 You behind 0" in page.text("#head-to-head")
    for secret in (private, "Secret", "Bob"):
        assert secret not in repr(record) + page.source
    cy.send("GET", f"/members/{ann.id}?after={private}", 404)
    assert "Secret" in Tab(app).sign_in(bob, f"/club/members/{ann.id}").text("#results")


def test_leaving_an_open_table_shows_nobody_its_private_result(site, club, ann, bob, cy):
    game_id = club.invite(ann, "open", "open", rated=True)
    cy.post(f"/games/{game_id}/join")
    cy.post(f"/games/{game_id}/decline")
    for player in (bob, di := club.person("Di")):
        run(as_player(site, player), take_seat, game_id)
    for player in (bob, di):
        club.command(game_id, player, commands.resign)
    assert cy.get(f"/members/{ann.id}")["results"] == []


@pytest.mark.both_databases
def test_games_that_were_not_rated_are_among_the_results(
    app, site, club, clock, ann, bob, cy, monkeypatch
):
    def lost_by(loser, *players, **plan):
        clock.advance(hours=1)
        club.command(game_id := club.start(*players, **plan), loser, commands.resign)
        return game_id

    shared = lost_by(ann, ann, cy.account)
    lost_by(bob, ann, bob)
    rated = lost_by(cy.account, ann, cy.account, rated=True)
    watchable = lost_by(bob, bob, ann, visibility="members")
    never_joined = club.start(bob, "bot", cy.account, visibility="members")
    act(Caller(site, "host"), never_joined, seating.hand_over, 2, ann.address)
    club.command(never_joined, bob, commands.resign)
    club.start(ann, cy.account)
    monkeypatch.setattr(records, "PAGE", 1)
    seen, query = [], ""
    for _ in range(3):
        record = cy.get(f"/members/{ann.id}{query}")
        seen += [(r["game"], r["place"], r["change"], r["opponents"]) for r in record["results"]]
        query = f"?after={record['next']}"
    assert seen == [
        (watchable, 1, None, ["Bob"]),
        (rated, 1, 69, ["Cy"]),
        (shared, 2, None, ["Cy"]),
    ]
    assert (record["next"], record["head_to_head"]) == (None, {"ahead": 1, "level": 0, "behind": 1})
    monkeypatch.setattr(records, "PAGE", 9)
    own = Tab(app).sign_in(bob, f"/club/members/{bob.id}").text("#results")
    assert "Invited player" in own
    assert "Left the game" in own


def test_results_come_a_page_at_a_time(club, clock, ann, cy, monkeypatch):
    monkeypatch.setattr(records, "PAGE", 2)
    games = sorted((won_by(club, ann, cy.account) for _ in range(3)), reverse=True)
    first = cy.get("/members/me")
    second = cy.get(f"/members/me?after={first['next']}")
    assert [each["game"] for each in first["results"] + second["results"]] == games
    assert (second["next"], second["head_to_head"]) == (None, None)


@pytest.mark.both_databases
def test_only_those_who_have_agreed_to_appear_have_a_page(site, club, ann, bob, cy):
    club.start(ann, cy.account)
    ids = ann.id, "nobody", "%00"
    hidden, *unknown = (cy.send("GET", f"/members/{each}", 404).json for each in ids)
    assert unknown == [hidden, hidden]
    run(as_player(site, ann), set_listed, True)
    assert cy.get(f"/members/{ann.id}")["results"] == []
    won_by(club, bob, cy.account)
    assert cy.get(f"/members/{bob.id}")["name"] == "Bob"
    erase_account(site, bob.id)
    cy.send("GET", f"/members/{bob.id}", 404)
    assert cy.get("/members/me")["results"][0]["opponents"] == ["Former player"]


def test_the_pages_lead_from_a_game_to_the_list_and_a_member(app, club, ann):
    name = "<i>Bob</i>"
    game_id = won_by(club, ann, club.person(name, "bob@example.org"))
    tab = Tab(app).sign_in(ann, f"/games/{game_id}")
    assert "Your rating rose from 1000 to 1069." in tab.text("#rating")
    assert f"1 Ann Provisional 1069 1 2 {name}" in tab.follow("See the ratings").text("#ratings")
    assert "Left the game 963 −37" in tab.follow(name).text("#results")
    assert "Bärenpark with Ann" in tab.text("#results")
    assert "<bdi>Ann</bdi>" in tab.source
    assert name not in tab.source


def test_the_last_mail_says_how_the_rating_moved(club, post, ann, bob):
    won_by(club, ann, bob)
    last = {mail.to: words(mail) for mail in post.collect() if mail.kind == "game-over"}
    assert "rose from 1000 to 1069. It is provisional for 4 more games." in last[ann.address]
    assert "counts as last place. Your rating fell from 1000 to 963." in last[bob.address]


@pytest.mark.parametrize(
    ("text", "rulesets"),
    [
        ("Ratings", ["barenpark", "kanban-ev"]),
        ("Hi,\nCan I see the leaderboard, please?\nAnn", ["barenpark", "kanban-ev"]),
        ("ratings for Kanban EV", ["kanban-ev"]),
        ("Bärenpark ratings?", ["barenpark"]),
        ("レーティングを教えてください", ["barenpark", "kanban-ev"]),
        ("クマ牧場のランキング", ["barenpark"]),
        ("請給我看等級分排行", ["barenpark", "kanban-ev"]),
        ("熊熊公園的排行榜", ["barenpark"]),
    ],
)
def test_ways_to_ask_by_mail(text, rulesets):
    assert [rules.id for rules in read(text).games] == rulesets


def test_other_ratings_are_not_asked_for():
    assert read("Credit ratings") is None


def test_the_ratings_come_by_mail_and_their_names_are_not_kept(site, club, post, ann, bob):
    won_by(club, club.person("Zelda"), bob)
    club.start(ann, bob)
    turn = next(mail for mail in post.collect() if (mail.to, mail.kind) == (ann.address, "turn"))
    for answer in (ask(post, ann, "ratings"), post.reply(turn, "レーティング")):
        assert "1. Zelda: 1069 (provisional) 2. Bob: 963 (provisional)" in words(answer)
    with site.engine.connect() as db:
        assert "Zelda" not in repr(db.scalars(select(outbox.c.details)).all())
