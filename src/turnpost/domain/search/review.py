"""Reviewing a finished game: each decision is searched again, from what its player could see.

A quick look at every decision names suspects. Those are then measured in fresh worlds, so that a
move which was merely unlucky in the first look is not blamed.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from turnpost.domain.chance import Stream, derive
from turnpost.domain.game import Game
from turnpost.domain.position import Position
from turnpost.domain.search.chances import winning_chances
from turnpost.domain.search.findings import Review
from turnpost.domain.search.lookahead import Lookahead
from turnpost.domain.search.trials import Trial

T = TypeVar("T")

BUDGET = 1_200_000
"""About how much work a review takes, as `Lookahead` counts it."""
MOMENTS = 3
"""The most that are marked for one player."""

_SUSPECTS = 7
_LARGEST_SHARE = 80_000
"""Of the usual budget, so that a game of a few moves does not take as long as a whole one."""


def review_game(
    game: Game, budget: int = BUDGET, progress: Callable[[int, int], None] | None = None
) -> Review:
    """Review a game that is over. The same game and budget give the same review."""
    assert game.over
    lookahead = Lookahead(game.rules, game.components)
    line = game.position.line() if game.position else []
    largest = max(_LARGEST_SHARE, _LARGEST_SHARE * budget // BUDGET)

    def shares(items: Sequence[T], percent: int) -> Iterator[tuple[T, int]]:
        """Give each item an equal share of the work that is left below a part of the budget."""
        for done, item in enumerate(items):
            if progress:
                progress(min(lookahead.work, budget), budget)
            if (left := budget * percent // 100 - lookahead.work) > 0:
                yield item, lookahead.work + min(left // (len(items) - done), largest)

    trials = []
    # Should the work run out, it must not always be the end of the game that goes unjudged.
    for step, until in shares(Stream(derive(game.seed, "review")).shuffled(decisions(game)), 45):
        trial = Trial(lookahead, step, derive(game.seed, "review", step.seq), until)
        if trial.others:
            # A race would use up so small a share, and leave a cost that shows later unseen.
            trial.measure(until)
            trials.append(trial)
    trials = _worst(trials, _SUSPECTS)
    for trial, until in shares(trials, 75):
        trial.start_afresh(until)
    trials = _worst(trials, MOMENTS + 1)
    for trial, until in shares(trials, 100):
        trial.measure(until)
    mistakes = _worst([trial for trial in trials if trial.is_mistake], MOMENTS)
    moments = [trial.moment(_as_played(line, trial.step)) for trial in mistakes]
    moments.sort(key=lambda moment: -moment.cost)
    return Review(winning_chances(game, budget // 4), tuple(moments))


def decisions(game: Game) -> list[Position]:
    """Return the surviving moves that a seat's own player chose with the board in sight."""
    steps = game.position.line() if game.position else []
    people = {step.seat for step in steps if step.channel not in ("auto", "bot")}
    return [
        step
        for step in steps
        if step.parent
        and step.seat is not None
        and step.channel not in ("auto", "order")
        and (step.channel != "bot" or step.seat not in people)
        and len(game.rules.legal_moves(step.parent.state, step.seat)) > 1
    ]


def _worst(trials: Sequence[Trial], each: int) -> list[Trial]:
    """Return every seat's most suspect trials. A second from one turn would tell the same story."""
    turns: dict[int, set[int]] = defaultdict(set)
    worst = []
    for trial in sorted(trials, key=lambda trial: -trial.suspicion):
        first, taken = trial.step, turns[trial.seat]
        while first.parent and first.parent.seat == trial.seat:
            first = first.parent
        if len(taken) < each and first.seq not in taken and trial.suspicion > 0:
            taken.add(first.seq)
            worst.append(trial)
    return worst


def _as_played(line: list[Position], step: Position) -> tuple[str, ...]:
    moves = [step]
    for following in line[line.index(step) + 1 :]:
        if moves[-1].reveals or following.seat != step.seat:
            break
        moves.append(following)
    return tuple(each.move for each in moves)
