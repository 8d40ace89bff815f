"""Asking for reviews, and the workers that make them."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier, Event

import pytest

from tests.reviews import failing
from tests.support.club import as_player
from tests.support.programs import wait_for
from tests.support.reviews import invented_review, store_review
from turnpost.domain import commands
from turnpost.domain.creation import continuation
from turnpost.domain.errors import Conflict
from turnpost.domain.history import from_log
from turnpost.domain.search.review import review_game
from turnpost.service import thinking
from turnpost.service.context import Caller, run
from turnpost.service.errors import NotFound, TooMany
from turnpost.service.games import seating
from turnpost.service.games.transaction import act
from turnpost.service.store import reviews as queue
from turnpost.service.tasks import REVIEW
from turnpost.service.workflows import reviewing, reviews
from turnpost.service.workflows.personal_data import erase_account, personal_data
from turnpost.service.workflows.reviewing import MAX_ATTEMPTS, close_review, make_reviews
from turnpost.service.workflows.reviews import ReviewState, ask_for_review, read_review

BUDGET = 300


@pytest.fixture
def ask(site):
    return lambda person, game_id: act(as_player(site, person), game_id, ask_for_review).result


@pytest.fixture
def state(site, club):
    return lambda game_id: site.read(reviews.review_state, site, club.game(game_id))


def claim(site, game_id):
    return run(Caller(site), queue.claim, game_id)


@pytest.mark.both_databases
def test_a_worker_makes_each_review_once_and_outside_the_log(
    site, club, ann, bob, short_game, ask, state, woken
):
    first, second = short_game(6), short_game()
    game = club.game(first)
    assert state(first) == ReviewState("none")
    assert [ask(ann, first), ask(ann, second), ask(bob, first)] == [
        ReviewState("queued", place) for place in (1, 2, 1)
    ]
    assert woken.count(REVIEW) == 2
    assert site.read(read_review, game) is None

    make_reviews(site, BUDGET)
    assert site.read(read_review, game) == review_game(game, BUDGET)
    assert state(second) == ask(bob, first) == ReviewState("ready", percent=100)
    assert site.read(queue.next_due, site.now()) is None
    assert club.game(first).head == game.head


@pytest.mark.both_databases
def test_a_dead_worker_s_review_is_begun_again_and_its_late_word_is_ignored(
    site, club, clock, ann, short_game, ask, state
):
    first, second = short_game(), short_game()
    ask(ann, first), ask(ann, second)
    dead = claim(site, first)
    assert run(Caller(site), queue.renew, dead, 40)
    assert (state(first), state(second)) == (("working", 0, 40, None), ("queued", 1, 0, None))
    assert claim(site, first) is None

    clock.now += queue.LEASE
    assert (state(first).place, state(second).place) == (1, 2)
    alive = claim(site, first)
    assert not run(Caller(site), queue.renew, dead, 90)
    run(Caller(site), close_review, dead, "fault")
    assert state(first) == ReviewState("working")
    run(Caller(site), close_review, alive, invented_review(club.game(first)))
    assert state(first).status == "ready"


def test_a_lease_from_a_clock_that_ran_ahead_holds_nothing_up(site, clock, ann, short_game, ask):
    ask(ann, game_id := short_game())
    clock.advance(days=365)
    claim(site, game_id)
    clock.advance(days=-365)
    assert site.read(queue.next_due, site.now()) == game_id


def test_a_review_that_keeps_killing_its_worker_fails_and_can_be_asked_for_again(
    site, clock, ann, short_game, ask, state
):
    ask(ann, game_id := short_game())
    for _ in range(MAX_ATTEMPTS):
        assert claim(site, game_id)
        clock.now += queue.LEASE
    make_reviews(site, BUDGET)
    assert "was interrupted" in state(game_id).failure
    assert ask(ann, game_id) == ReviewState("queued", 1)
    assert claim(site, game_id).attempts == 1


@pytest.mark.parametrize(
    ("work", "told"), [(failing.die, "interrupted"), (failing.divide_by_zero, "a fault")]
)
def test_a_failure_in_the_thinking_process_is_told_as_what_it_was(
    site, ann, short_game, ask, state, monkeypatch, work, told
):
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(sys.path))
    monkeypatch.setattr(reviewing, "MAX_ATTEMPTS", 1)
    monkeypatch.setattr(reviewing, "review_log", work)
    ask(ann, game_id := short_game())
    make_reviews(site, BUDGET)
    assert told in state(game_id).failure


def test_a_review_that_never_ends_does_not_hold_the_queue_for_ever(
    site, clock, ann, short_game, ask, state, monkeypatch
):
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(sys.path))
    monkeypatch.setattr(thinking, "WATCH_EVERY_SECONDS", 0)
    monkeypatch.setattr(thinking, "stopping", Event())
    monkeypatch.setattr(reviewing, "review_log", failing.hang)
    ask(ann, game_id := short_game())

    def fails_as_time_passes():
        clock.now += reviewing.LONGEST_REVIEW
        return state(game_id).failure

    with ThreadPoolExecutor() as pool:
        pool.submit(make_reviews, site, BUDGET)
        try:
            wait_for(fails_as_time_passes, "the review to be given up")
        finally:
            thinking.stopping.set()
    assert "a fault" in state(game_id).failure


def test_progress_is_stored_and_a_worker_that_is_stopped_gives_the_review_back(
    site, ann, short_game, ask, state, monkeypatch
):
    monkeypatch.setattr(thinking, "WATCH_EVERY_SECONDS", 0)
    monkeypatch.setattr(thinking, "stopping", Event())
    # At its own priority, the child would hardly run beside the other tests.
    monkeypatch.setattr(reviewing, "PATIENT", 0)
    ask(ann, game_id := short_game(12))
    with ThreadPoolExecutor() as pool:
        working = pool.submit(make_reviews, site, 30_000)
        try:
            wait_for(lambda: 0 < state(game_id).percent < 100, "progress")
        finally:
            thinking.stopping.set()
        working.result()
    assert state(game_id) == ReviewState("queued", 1)
    assert claim(site, game_id).attempts == 1


def test_the_queue_is_bounded_for_each_person_and_for_the_site(
    site, club, ann, bob, short_game, ask, monkeypatch
):
    monkeypatch.setattr(reviews, "MAX_QUEUED", 4)
    games = [short_game() for _ in range(5)]
    for game_id in games[:3]:
        ask(ann, game_id)
    with pytest.raises(TooMany, match="3 reviews at a time"):
        ask(ann, games[3])
    ask(bob, games[3])
    with pytest.raises(TooMany, match="queue is full"):
        ask(bob, games[4])
    assert ask(bob, games[0]).place == 1
    store_review(site, games[0], "fault")
    assert ask(ann, games[4]).place == 4


@pytest.mark.both_databases
def test_those_who_ask_at_the_same_moment_cannot_overfill_the_queue(site, ann, short_game, ask):
    games = [short_game() for _ in range(5)]
    together = Barrier(len(games))

    def is_admitted(game_id):
        together.wait()
        try:
            return bool(ask(ann, game_id))
        except TooMany:
            return False

    with ThreadPoolExecutor(len(games)) as pool:
        assert sum(pool.map(is_admitted, games)) == reviews.MAX_AWAITED


def test_only_a_player_of_a_game_that_is_over_and_can_be_searched_may_ask(
    site, club, ann, bob, short_game, ask, monkeypatch
):
    def refuses(game_id, why):
        with pytest.raises(Conflict, match=why):
            ask(ann, game_id)

    refuses(running := club.start(ann, bob), "only when it is over")
    club.command(cancelled := club.invite(ann, bob), ann, commands.cancel)
    refuses(cancelled, "nothing to review")
    club.command(running, bob, commands.resign)
    refuses(running, "nothing to review")
    over = short_game(3)
    with pytest.raises(NotFound):
        ask(club.person("Cy"), over)
    monkeypatch.setattr(reviews, "MAX_MOVES", 2)
    refuses(over, "more than 2 moves")
    monkeypatch.delattr(type(club.game(over).rules), "imagine")
    refuses(over, "Games of Bärenpark cannot be reviewed")
    assert site.read(queue.measure_queue).length == 0


def test_an_abandoned_game_is_reviewed_unless_its_rules_have_failed(site, club, ann, bob, ask):
    club.play_move(game_id := club.start(ann, bob))
    for person in (ann, bob):
        club.command(game_id, person, commands.abandon)
    assert ask(ann, game_id).status == "queued"
    store_review(site, game_id, invented_review(club.game(game_id)))
    broken = from_log([entry.event.text for entry in club.game(game_id).entries], "", [])
    assert "cannot be replayed" in reviews.why_no_review(broken)
    assert site.read(read_review, broken) is None


def test_a_game_that_plays_on_from_a_reviewed_one_has_no_review_while_it_runs(
    site, club, ann, short_game, ask, state
):
    over = club.game(short_game(4))
    store_review(site, over.id, invented_review(over))
    plan = seating.Plan(continuation(over, over.position.seq), ["bot"])
    game = run(as_player(site, ann), seating.open_game, plan).game
    with pytest.raises(Conflict, match="only when it is over"):
        ask(ann, game.id)
    assert (state(game.id).status, state(over.id).status) == ("none", "ready")


def test_a_request_is_in_its_person_s_data_and_goes_with_their_account(
    site, club, ann, short_game, ask, state
):
    ask(ann, game_id := short_game())
    kept = site.read(personal_data, site, ann)["review_requests"]
    assert kept == [{"game_id": game_id, "by_mail": False}]
    erase_account(site, ann.id)
    assert site.read(queue.count_awaited, ann.id) == 0
    store_review(site, game_id, invented_review(club.game(game_id)))
    assert state(game_id).status == "ready"
