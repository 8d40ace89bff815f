"""Reviews for programs, and for whoever has only an export."""

import json

import pytest
from click.testing import CliRunner

from tests.api.players import Player
from tests.domain.games import by, end_turn, started
from tests.support.post import deliver
from tests.support.reviews import invented_review, store_review
from turnpost.domain import commands
from turnpost.domain.export import export
from turnpost.service.cli import main
from turnpost.service.context import Caller, run
from turnpost.service.games.archive import import_game
from turnpost.service.workflows.reviewing import make_reviews

BUDGET = 300


@pytest.fixture
def cy(app, club):
    return Player(app, club, "Cy")


@pytest.fixture
def game(club, short_game, cy):
    return club.game(short_game(16, first=cy.account))


@pytest.fixture
def file(club, game, tmp_path):
    document = club.table(game.id).export().document() | {"names": ["Cy\x1b[2J", "[red]Bob"]}
    (path := tmp_path / "game.json").write_text(json.dumps(document))
    return path


def review_file(*args):
    return CliRunner().invoke(main, ["review", *map(str, args)], color=True)


def test_the_api_follows_a_review_to_what_the_terminal_finds_too(site, cy, game, file):
    path = f"/games/{game.id}/review"
    assert cy.get(path) == {"status": "none", "place": 0, "percent": 0}
    assert (
        cy.post(path, status=202) == cy.get(path) == {"status": "queued", "place": 1, "percent": 0}
    )
    store_review(site, game.id, "fault")
    assert "a fault in Turnpost" in cy.get(path)["failure"]
    cy.post(path, status=202)
    make_reviews(site, BUDGET)

    ready = cy.get(path)
    assert (ready["status"], ready["percent"], cy.post(path)) == ("ready", 100, ready)
    assert [each["seq"] for each in ready["chances"]] == [step.seq for step in game.line]
    assert (
        json.loads(review_file(file, "--json", "--budget", BUDGET).stdout)["chances"]
        == ready["chances"]
    )


def test_moments_come_in_notation_and_in_the_reader_s_words(site, cy, game):
    store_review(site, game.id, review := invented_review(game))
    path, moment = f"/games/{game.id}/review", review.moments[0]
    english = cy.get(path)["moments"][0]
    assert (english["seq"], english["name"], english["cost"]) == (moment.seq, "Cy", 8.4)
    assert english["better"]["moves"][0] == moment.better[0]
    assert english["cost_in_words"] == "about 8 points"
    japanese = cy.send("GET", path, headers={"Accept-Language": "ja"}).json["moments"][0]
    assert japanese["better"]["moves"] == english["better"]["moves"]
    assert not any(text.isascii() for text in (japanese["better"]["words"], *japanese["why"]))


def test_try_again_judges_legal_moves_at_the_moments_only(site, club, cy, game):
    def attempt(seq, move, status=200):
        return cy.post(f"/games/{game.id}/review/try", {"seq": seq, "move": move}, status)

    review = invented_review(game)
    moment = review.moments[0]
    assert "no review yet" in attempt(moment.seq, "pass", 409)["detail"]
    store_review(site, game.id, review)
    legal = game.rules.legal_moves(game.entry(moment.seq).position.parent.state, moment.seat)
    known = {moment.better[0]: "best", moment.also_good[0]: "good", moment.played[0]: "played"}
    other = next(move for move in map(str, legal) if move not in known)
    for move, verdict in (known | {other: "other"}).items():
        tried = attempt(moment.seq, f" {move.upper()} ")
        assert (tried["move"], tried["verdict"]) == (move, verdict)
        assert tried["found"] == (verdict in ("best", "good"))
    assert attempt(moment.seq, "dance", 422)["code"] == "unreadable"
    attempt(game.seq, moment.better[0], 404)
    assert club.game(game.id).head == game.head


def test_whoever_is_given_a_seat_in_an_imported_game_can_ask(site, cy):
    elsewhere = end_turn(started())
    commands.abandon(elsewhere, by(None, "host"))
    run(Caller(site, "host"), import_game, export(elsewhere, ["A", "B"]), {1: cy.account.address})
    cy.post(f"/games/{elsewhere.id}/review", status=202)
    store_review(site, elsewhere.id, invented_review(elsewhere))
    assert [(mail.to, mail.kind) for mail in deliver(site)] == [(cy.account.address, "review")]


def test_the_terminal_shows_each_player_s_moments_and_obeys_no_name(game, file, monkeypatch):
    review = invented_review(game, moments_each=1)
    review = review._replace(moments=review.moments[:1])
    monkeypatch.setattr("turnpost.service.cli.commands.review.review_game", lambda *_: review)
    output = review_file(file).stdout
    mine, bobs = output.split("Seat 2, [red]Bob")
    assert f"(event {review.moments[0].seq}) cost about 8 points" in mine
    assert review.moments[0].better[0] in mine
    assert "No decision stands out" in bobs
    assert output.replace("\n", "").isprintable()


def test_the_terminal_says_why_a_file_cannot_be_reviewed(club, ann, bob, file):
    def refusal(text):
        file.write_text(text)
        result = review_file(file)
        assert not result.stdout
        return result.exit_code, result.stderr

    status, why = refusal(file.read_text().replace('"channel": "api"', '"channel": "web"', 1))
    assert (status, "Event" in why) == (1, True)
    status, why = refusal("a shopping list")
    assert (status, file.name in why) == (2, True)
    club.command(unplayed := club.invite(ann, bob), ann, commands.cancel)
    status, why = refusal(json.dumps(club.table(unplayed).export().document()))
    assert (status, "nothing to review" in why) == (1, True)
