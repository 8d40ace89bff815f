"""A strong bot's move: how it falls due, is made, and is dropped. Searches here are tiny."""

import os
import time
from datetime import timedelta
from functools import partial

import pytest
from sqlalchemy import select

from tests.support.club import as_player, bot_choice
from tests.support.games import CATALOGUE, definition
from tests.support.post import deliver, words
from turnpost.domain import commands
from turnpost.domain.audit import audit_export
from turnpost.domain.clocks import Clock
from turnpost.domain.creation import Edition
from turnpost.domain.errors import Conflict, Invalid
from turnpost.domain.export import export
from turnpost.domain.playing import play, play_for_bot
from turnpost.domain.strong_bot import search_for
from turnpost.service import thinking
from turnpost.service.context import Caller, run
from turnpost.service.games import archive, interventions, orders, seating
from turnpost.service.games.strong_bots import LEASE, LONGEST_SEARCH, MOST_TRIES, move_next_bot
from turnpost.service.games.transaction import act
from turnpost.service.notifications.reminders import nudge
from turnpost.service.store import bot_moves
from turnpost.service.store.tables.bots import bot_moves as queue
from turnpost.service.tasks import MOVE_BOTS
from turnpost.service.thinking import Interrupted, Thinker
from turnpost.service.workflows.sweep import sweep

BUDGET = 50
FOR_EVER = partial(time.sleep, 3600)

pytestmark = pytest.mark.usefixtures("quick_pictures")


class Troubled(Thinker):
    """It lets something happen once a search is begun, or has other work done in its place."""

    def __init__(self, meanwhile=lambda: None, instead=None):
        super().__init__(0)
        self.meanwhile, self.instead = meanwhile, instead

    def compute(self, work, watch):
        self.meanwhile()
        with self:
            return super().compute(self.instead or work, watch)


@pytest.fixture(scope="module")
def thinker():
    with Thinker(0) as thinker:
        yield thinker


@pytest.fixture
def move_bots(site, thinker):
    def until_none_is_due():
        while move_next_bot(site, thinker, BUDGET):
            pass

    return until_none_is_due


@pytest.fixture
def duel(club, ann):
    """Ann has played her first turn, and the bot has not."""
    game_id = club.start(ann, "bot:strong", clock=Clock(3600, True))
    assert club.play_turn(game_id).thinking == (1,)
    return game_id


def due(site):
    return site.read(lambda db: db.scalars(select(queue.c.game_id).order_by("id")).all())


@pytest.mark.both_databases
def test_a_worker_plays_the_searchs_move_and_the_next_player_is_told(
    site, club, duel, woken, move_bots
):
    before = club.game(duel)
    assert MOVE_BOTS in woken
    assert deliver(site) == []
    move_bots()
    game = club.game(duel)
    first = game.entry(before.seq + 1).event
    assert (first.channel, first.data["move"]) == ("bot", search_for(before, 1, BUDGET)())
    assert (game.to_move, due(site)) == ((0,), [])
    [mail] = deliver(site)
    assert mail.kind == "turn"
    assert "Strong bot 2 placed" in words(mail)


@pytest.mark.both_databases
@pytest.mark.parametrize("search", [None, FOR_EVER], ids=["just as it ends", "while it runs"])
def test_an_undo_drops_the_search(site, club, ann, duel, search, monkeypatch):
    monkeypatch.setattr(thinking, "WATCH_EVERY_SECONDS", 0 if search else 3600)
    seq, undo = club.game(duel).seq, partial(club.command, duel, ann, commands.undo)
    assert move_next_bot(site, Troubled(undo, search), BUDGET)
    assert [event.type for event, _ in club.game(duel).entries[seq:]] == ["undone"]
    assert due(site) == []


@pytest.mark.both_databases
@pytest.mark.parametrize("later", [LEASE + timedelta(seconds=1), -timedelta(days=365)])
def test_a_dead_workers_move_is_taken_up_again(site, club, clock, duel, move_bots, later):
    """Even if that worker's clock was far ahead."""
    run(Caller(site), bot_moves.claim_next, LEASE)
    move_bots()
    assert club.game(duel).thinking
    clock.now += later
    move_bots()
    assert not club.game(duel).thinking


@pytest.mark.parametrize(
    ("search", "rounds"),
    [
        (partial(divmod, 1, 0), 1),
        (partial(str, "place Z99"), 1),
        (FOR_EVER, 1),
        (partial(os._exit, 1), MOST_TRIES + 1),
    ],
    ids=["raises", "illegal move", "never ends", "dies"],
)
def test_the_standard_move_stands_in_for_a_failed_search(
    site, club, clock, duel, search, rounds, monkeypatch, caplog
):
    before, late = club.game(duel), partial(clock.advance, seconds=LONGEST_SEARCH.seconds + 1)
    monkeypatch.setattr(thinking, "WATCH_EVERY_SECONDS", 0 if search is FOR_EVER else 3600)
    for _ in range(rounds):
        assert club.game(duel).seq == before.seq
        move_next_bot(site, Troubled(late, search))
    assert club.game(duel).entry(before.seq + 1).event.data["move"] == bot_choice(before, 1)
    assert "so the standard bot moves" in caplog.text


def test_a_worker_that_stops_leaves_the_move_untried(site, duel):
    try:
        with pytest.raises(Interrupted):
            move_next_bot(site, Troubled(thinking.stopping.set))
    finally:
        thinking.stopping.clear()
    assert run(Caller(site), bot_moves.claim_next, LEASE).tries == 1


def test_games_take_turns_a_decision_at_a_time(site, club, ann, thinker):
    games = [club.start(ann, "bot:strong", "bot:strong", creator_seat=2) for _ in range(3)]
    move_next_bot(site, thinker, BUDGET)
    assert due(site) == [*games[1:], games[0]]


def test_a_game_whose_rules_fail_holds_up_no_other(site, club, ann, duel, move_bots, monkeypatch):
    other = club.start(ann, "bot:strong", ruleset="kanban-ev", creator_seat=1)
    monkeypatch.setattr(type(definition("barenpark").rules), "view", None)
    move_bots()
    assert (due(site), club.game(other).thinking) == ([duel], ())


def test_a_move_that_is_no_longer_due_leaves_the_queue(site, club, ann, move_bots):
    game_id = club.start(ann, "bot:strong")
    run(Caller(site), lambda tx: bot_moves.set_due(tx.db, game_id, 1, None))
    seq = club.game(game_id).seq
    move_bots()
    assert (due(site), club.game(game_id).seq) == ([], seq)


def test_a_rebuild_restores_the_due_move(site, duel):
    run(Caller(site), lambda tx: tx.db.execute(queue.delete()))
    run(Caller(site), archive.rebuild, duel)
    assert due(site) == [duel]


def test_a_thinking_bot_has_no_clock_and_nobody_steps_in(site, club, clock, ann, duel):
    seq = club.game(duel).seq
    for _ in range(2):
        clock.advance(hours=2)
        sweep(site)
    assert (club.game(duel).seq, deliver(site)) == (seq, [])
    for caller in (as_player(site, ann), Caller(site, "host")):
        with pytest.raises(Conflict, match="finished thinking"):
            act(caller, duel, interventions.extend, None, timedelta(days=1))
    with pytest.raises(Conflict, match="bot is thinking"):
        act(as_player(site, ann), duel, nudge)


def test_the_last_persons_resignation_ends_the_game_and_the_search(site, club, ann, duel):
    assert move_next_bot(site, Troubled(partial(club.command, duel, ann, commands.resign)), BUDGET)
    assert (club.game(duel).winners, due(site)) == ((1,), [])


@pytest.fixture
def trio(club, ann, bob):
    """Ann and Bob have played their first turns, and the bot has not."""
    game_id = club.start(ann, bob, "bot:strong", clock=Clock(3600))
    club.play_until(game_id, lambda game: game.thinking)
    return game_id


@pytest.mark.both_databases
@pytest.mark.parametrize("search", [None, FOR_EVER], ids=["just as it ends", "while it runs"])
def test_the_bot_waits_while_an_undo_is_asked_for(
    site, club, ann, bob, trio, thinker, search, monkeypatch
):
    monkeypatch.setattr(thinking, "WATCH_EVERY_SECONDS", 0 if search else 3600)
    seq, ask = club.game(trio).seq, partial(club.command, trio, ann, commands.undo)
    assert move_next_bot(site, Troubled(ask, search), BUDGET)
    assert not move_next_bot(site, thinker, BUDGET)
    club.command(trio, bob, commands.answer_undo, seq + 1, accept=True)
    assert (club.game(trio).to_move, due(site)) == ((0,), [])


def test_the_bot_goes_on_once_a_proposal_to_abandon_is_refused(club, ann, bob, trio, move_bots):
    club.command(trio, ann, commands.abandon)
    move_bots()
    assert club.game(trio).abandon_votes == {0}
    club.command(trio, bob, commands.abandon, accept=False)
    move_bots()
    assert club.game(trio).to_move == (0,)


def test_a_request_that_is_not_answered_in_a_turns_time_is_said_to_have_lapsed(
    site, club, clock, ann, trio, move_bots
):
    assert not club.command(trio, ann, commands.undo)
    clock.advance(hours=1)
    move_bots()
    assert (ann.address, "undo-result") in [(mail.to, mail.kind) for mail in deliver(site)]


def test_a_standing_order_is_played_once_the_bot_has_moved(site, club, ann, move_bots):
    game_id = club.start(ann, "bot:strong", creator_seat=1)
    rehearsal = club.game(game_id).copy()
    while rehearsal.thinking:
        play_for_bot(rehearsal, 0, rehearsal.seq, None, site.now())
    order = bot_choice(rehearsal, 1)
    act(as_player(site, ann), game_id, orders.queue_order, [[order]])
    move_bots()
    moves = [(event.channel, event.data.get("move")) for event, _ in club.game(game_id).entries]
    assert ("order", order) in moves


def test_who_plays_in_the_browser_gets_no_mail_while_they_may_be_looking(
    site, club, clock, ann, move_bots
):
    game_id = club.start(ann, "bot:strong")
    while not (game := club.game(game_id)).thinking:
        club.command(game_id, ann, play, game.seq, [bot_choice(game, 0)], channel="web")
    move_bots()
    assert deliver(site) == []
    clock.advance(minutes=6)
    assert [mail.kind for mail in deliver(site)] == ["turn"]


def test_a_game_that_cannot_be_searched_has_no_strong_bot(site, ann):
    class Plain:
        title = "Nim"

    plan = seating.Plan(Edition(Plain(), {}, {}), ["bot:strong"])
    with pytest.raises(Invalid, match="Nim has no strong bot"):
        run(as_player(site, ann), seating.open_game, plan)


def test_selfplay_gives_each_seat_its_level_and_a_sound_log():
    game = archive.selfplay(definition("barenpark"), 2, "deal", {}, ["strong", "easy"], BUDGET)
    assert (game.status, game.levels) == ("finished", ("strong", "easy"))
    assert audit_export(export(game, []), CATALOGUE.rulesets()).ok
    assert game.id != archive.selfplay(definition("barenpark"), 2, "deal", {}).id
