"""Every command, by every seat, the clock and the host, in a seeded random order."""

import os
import random
from datetime import timedelta
from itertools import product

from tests.domain.games import START, cold, invited, legal, passes_audit, types
from tests.support.games import NEWEST, presenter
from turnpost.domain import commands
from turnpost.domain.clocks import LONGEST_PAUSE, Clock
from turnpost.domain.errors import Refusal
from turnpost.domain.events import Actor
from turnpost.domain.history import EVENT_TYPES
from turnpost.domain.perspective import Perspective
from turnpost.domain.playing import play
from turnpost.domain.recording import consequence

WALKS = int(os.environ.get("TURNPOST_TEST_WALKS", "12"))
STEPS = 150
CLOCKS = [None, Clock(86_400), Clock(86_400, bot_plays=True)]


def standing(game):
    """All that a game knows, in a form that can be compared with a replay's."""
    request, position = game.undo_request, game.position
    known = {name: value for name, value in vars(game).items() if name != "entries"}
    return known | {
        "head": game.head,
        "position": position and (position.seq, position.state),
        "undo_request": request and request._replace(target=request.target.seq),
        "holders": game.holders.copy(),
        "nonces": game.nonces.copy(),
        "turns": game.turns.copy(),
        "last_turns": game.last_turns.copy(),
        "away": game.away.copy(),
        "line": game.line.copy(),
    }


def some_command(game, dice, now):
    seats = range(len(game.holders))
    seat, other = dice.choice(seats), dice.choice([*seats, *game.to_move * 3])
    by, span = Actor(seat, "mail", now), timedelta(hours=dice.randint(1, 100))
    helper = dice.choice([by, by, Actor(None, "host", now)])
    request, yes = game.undo_request.id if game.undo_request else 1, dice.random() < 0.8

    def move():
        moves = legal(game, other) if game.position else []
        texts = [dice.choice([*moves, "nonsense"]) for _ in range(dice.choice([1, 1, 1, 2]))]
        seen = game.seq - dice.choice([0, 0, 0, 2])
        play(game, Actor(other, dice.choice(["api", "order"]), now), seen, texts)

    weighted = [
        (60, move),
        (40 if "invited" in game.holders else 1, lambda: commands.join(game, by)),
        (10 if "invited" in game.holders else 1, lambda: commands.decline(game, by)),
        (
            60 if "declined" in game.holders else 2,
            lambda: commands.hand_over(game, helper, other, "invited"),
        ),
        (0.3, lambda: commands.hand_over(game, helper, other, "bot")),
        (0.6, lambda: commands.resign(game, by)),
        (0.3, lambda: commands.cancel(game, by)),
        (1, lambda: commands.abandon(game, by, accept=yes)),
        (6, lambda: commands.undo(game, by)),
        (3, lambda: commands.undo(game, by, to=dice.randint(1, game.seq))),
        (
            80 if game.undo_request else 1,
            lambda: commands.answer_undo(game, by, request, accept=yes),
        ),
        (10 if game.undo_request else 1, lambda: commands.expire_undo_request(game, now)),
        (2, lambda: commands.expire_invitation(game, now, other)),
        (10 if "invited" in game.holders else 1, lambda: commands.remove(game, helper, other)),
        (3, lambda: commands.go_away(game, by, now + span)),
        (8, lambda: commands.come_back(game, by)),
        (4, lambda: commands.extend(game, helper, other, span)),
        (3, lambda: commands.call_bot(game, helper, other)),
        (10, lambda: commands.enforce_deadlines(game, now)),
        (3, lambda: commands.excuse_outage(game, now, now - span, now)),
        (1, lambda: commands.set_clock_back(game, now - span)),
    ]
    weights, choices = zip(*weighted, strict=True)
    return dice.choices(choices, weights)[0]


def check_the_table(game, now):
    assert consequence(game) is None
    assert not any(map(game.bot_plays, game.to_move))
    if game.status == "running":
        assert game.to_move == tuple(sorted(game.position.to_move))
    for seat, turn in game.turns.items():
        paused_until = min(game.away_until(seat, now) or START, turn.began + LONGEST_PAUSE)
        assert turn.overdue or turn.runs_from >= paused_until
    if request := game.undo_request:
        answers = [e for e, _ in game.entries[request.id :] if e.type == "undo_answered"]
        assert request.waiting_for == game.humans - {request.by, *(e.seat for e in answers)}


def walk(ruleset, seed):
    dice, now = random.Random(seed), START
    players, bots = dice.choice([(2, 0), (3, 0), (4, 0), (2, 1), (1, 1)])
    game = invited(ruleset, players, bots=bots, seed=seed, clock=dice.choice(CLOCKS))
    for step in range(STEPS):
        now += timedelta(hours=dice.choice([0, 0, 0, 1, 1, 1, 9, 30, 400]))
        before = standing(game)
        try:
            some_command(game, dice, now)()
        except Refusal:
            assert standing(game) == before
        check_the_table(game, now)
        if step % 50 == 49:
            assert standing(cold(game)) == standing(game)
    assert passes_audit(game)
    viewer = Perspective(game, dice.randrange(players))
    assert all(
        told["narration"] for told in map(presenter(viewer, "ABCD").event_json, game.entries)
    )
    return game


def test_whatever_can_be_played_replays_and_passes_the_audit():
    seen = set()
    for ruleset, seed in product(NEWEST, range(WALKS)):
        seen.update(types(walk(ruleset, f"{ruleset} {seed}")))
    assert seen >= EVENT_TYPES.keys()
