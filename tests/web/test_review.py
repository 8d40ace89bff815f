"""A review in the browser, without JavaScript: asking, the replay's marks, and Try again."""

from urllib.parse import parse_qs, urlsplit

import pytest

from tests.support.moments import finish_carelessly, review_with, slips
from tests.support.reviews import store_review
from tests.support.roles import everything
from turnpost.domain import commands
from turnpost.service.boards.lessons import Lesson


@pytest.fixture
def game(club, ann, bob):
    return finish_carelessly(club, club.start(ann, bob, visibility="members"))


@pytest.fixture
def moment(site, game):
    """One of Ann's two, a placement that has another as good."""
    placements = (each for each in slips(game) if each.played[0].startswith("place"))
    first, second = next(placements), next(placements)
    spare = others(game, first)[0]
    store_review(
        site, game.id, review_with(game, [first._replace(also_good=(spare,), cost=92), second])
    )
    return first._replace(also_good=(spare,))


def others(game, moment):
    legal = game.rules.legal_moves(game.entry(moment.seq).position.parent.state, moment.seat)
    return [move for move in map(str, legal) if move not in (moment.played[0], moment.better[0])]


def test_a_watcher_sees_nothing_of_a_review(tab, game, moment, ann, cat):
    path = f"/games/{game.id}"
    replays = [tab(person, f"{path}/replay?at={moment.seq}") for person in (ann, cat)]
    assert [(page.status, f"{path}/review" in page.source) for page in replays] == [
        (200, True),
        (200, False),
    ]
    assert replays[1].visit(f"{path}/review/{moment.seq}").status == 404


def test_a_review_is_asked_for_waited_for_and_asked_for_again_if_it_fails(site, tab, game, ann):
    page = tab(ann, f"/games/{game.id}/replay").press("Review this game")
    assert "next in the queue" in page.text("#progress")
    assert page.page.xpath("//noscript/meta[@http-equiv='refresh']")
    store_review(site, game.id, "fault")
    assert "The review failed" in page.visit(page.address).text("#progress")
    assert "next in the queue" in page.press("Review this game").text("#progress")

    store_review(site, game.id, review_with(game, []))
    page.visit(f"/games/{game.id}").press("Review")
    assert page.address == f"/games/{game.id}/replay"
    assert page.text("#review").count("No decision stands out as costly") == 2
    assert "The figures are estimates" in page.text("#review")


def test_the_replay_marks_a_moment_without_giving_it_away(club, tab, game, moment, ann):
    lesson = Lesson(club.table(game.id).presenter(0), moment)
    page = tab(ann, f"/games/{game.id}/replay?at={moment.seq}")
    assert "Cost about 9 points." in page.text("#told")
    assert "−9" in page.text(f"//*[@id='stops']//a[@data-seq='{moment.seq}']")
    assert lesson.played.labels[0].words in page.text("#moments-0")
    assert page.page.xpath("//*[@class='spot']/@data-seq")[0] == str(moment.seq)
    shares = next(it for it in review_with(game, []).chances if it.seq == moment.seq).per_mille
    assert f"Ann {round(shares[0] / 10)}%" in page.text("#chances")
    given_away = [lesson.better.labels[0].words, *lesson.why]
    assert not [words for words in given_away if words in page.text()]
    page.follow("Try again")
    assert not [words for words in given_away if words in page.text("#dock") + page.text("#typing")]
    page.follow("Show me")
    assert all(words in page.text() for words in given_away)
    assert page.follow("Try the next moment").text("#asked").count("about 6 points") == 1


def test_each_kind_of_try_gets_its_verdict_and_nothing_is_stored(site, tab, game, moment, ann):
    page = tab(ann, f"/games/{game.id}/review/{moment.seq}/try")
    before = everything(site)
    for typed, verdict, button in [
        ("; ".join(moment.played), "That is the move that was played", "Show the better move"),
        (others(game, moment)[1], "has not judged yours", "Show the better move"),
        (moment.also_good[0], "about as good", "See why"),
        (f"Please {moment.better[0]}.", "that is the move that the review found", "See why"),
    ]:
        page.press("Try it", typed=typed)
        assert verdict in page.text("#verdict")
        assert button in page.text("#dock")
    page.press("Try it", typed="place Z99")
    assert (page.value("typed"), page.text("#verdict")) == ("place Z99", "")
    assert "place Z99" in page.text("//*[@role='alert']")
    assert page.press("Try it", typed="x" * 1001).status == 422
    assert everything(site) == before


def test_a_slip_is_never_taken_for_the_move_under_review(tab, game, moment, ann):
    page = tab(ann, f"/games/{game.id}/review/{moment.seq}/try")
    played = moment.played[0]
    links = []
    for slip in (f"{played} A1 D4", f"{played} B9", played[:-1] + "9"):
        links += page.press("Try it", typed=slip).page.xpath("//*[@class='perhaps']/a/@href")
    offered = {parse_qs(urlsplit(link).query)["typed"][0] for link in links}
    assert offered
    assert played not in offered


def test_a_shared_link_shows_a_review_but_cannot_ask_for_one(site, tab, game, ann):
    link = tab(ann, f"/games/{game.id}/replay").press("Make a link").value("link")
    guest = tab(address=link)
    assert "Review" not in guest.text()
    store_review(site, game.id, review_with(game, [next(slips(game))]))
    assert "Ann’s costliest decisions" in guest.visit(link).text("#review")
    assert "This decision cost Ann" in guest.follow("Try again").follow("Show me").text("#why")
    assert game.id not in guest.source


def test_a_name_stays_text_on_every_page_of_a_review(club, tab, game, moment, bob):
    club.person("<i>Ann</i>", "ann@example.org")
    page = tab(bob)
    for end in ("replay", f"review/{moment.seq}", f"review/{moment.seq}/try"):
        page.visit(f"/games/{game.id}/{end}")
        assert "&lt;i&gt;Ann" in page.source
        assert "<i>Ann" not in page.source


def test_another_players_moment_says_who_is_meant_by_you(tab, game, moment, ann, bob):
    pages = [tab(person) for person in (ann, bob)]
    for end in ("", "/try"):
        texts = [page.visit(f"/games/{game.id}/review/{moment.seq}{end}").text() for page in pages]
        assert ["“you” means Ann" in text for text in texts] == [False, True]
    assert pages[1].page.xpath("string(//li[small[@class='you']]//bdi)") == "Ann"


def test_only_a_reviews_moments_can_be_tried(tab, game, moment, ann):
    page = tab(ann)
    for end in ("", "/try"):
        assert page.visit(f"/games/{game.id}/review/{moment.seq + 1}{end}").status == 404


def test_a_running_game_has_nothing_of_it_until_it_ends(club, tab, ann, bob):
    game_id = club.start(ann, bob)
    seq, page = club.play_turn(game_id).seq, tab(ann)
    for address in ("", "/replay"):
        assert "Review" not in page.visit(f"/games/{game_id}{address}").text()
    statuses = [page.visit(f"/games/{game_id}/review{end}").status for end in ("", f"/{seq}/try")]
    assert statuses == [409, 404]
    club.command(game_id, bob, commands.resign)
    assert "Review this game" in page.visit(f"/games/{game_id}/review").buttons
