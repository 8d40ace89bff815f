"""Reviewing a finished game: each decision is searched again, from what its player could see.

A quick look at every decision names suspects. Those are then measured in fresh worlds, so that a
move which was merely unlucky in the first look is not blamed.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from math import exp
from typing import TypeVar

from turnpost.domain.chance import derive
from turnpost.domain.game import Game
from turnpost.domain.position import Position
from turnpost.domain.search.findings import Chances, Review
from turnpost.domain.search.lookahead import Lookahead, Plan
from turnpost.domain.search.trials import Trial
from turnpost.domain.search.worlds import World

T = TypeVar("T")

BUDGET = 1_000_000
"""About how many positions a review looks at."""
MOMENTS = 3
"""The most that are marked for one player."""

_SUSPECTS = 7
_LARGEST_SHARE = 50_000
"""So that a game of a few moves does not take as long as a whole one."""
_ENDINGS = 24
"""The rollouts behind each point of the graph, in a game that has no evaluation."""


def review_game(
    game: Game, budget: int = BUDGET, progress: Callable[[int, int], None] | None = None
) -> Review:
    """Review a game that is over. The same game and budget give the same review."""
    assert game.over
    lookahead = Lookahead(game.rules, game.components)
    line = game.position.line() if game.position else []

    def shares(items: Sequence[T], percent: int) -> Iterator[tuple[T, int]]:
        """Give each item an equal share of the work that is left below a part of the budget."""
        for done, item in enumerate(items):
            if progress:
                progress(min(lookahead.work, budget), budget)
            if (left := budget * percent // 100 - lookahead.work) > 0:
                yield item, lookahead.work + min(left // (len(items) - done), _LARGEST_SHARE)

    chances = tuple(_chances(lookahead, game, position) for position in line)
    trials = []
    for step, until in shares(decisions(game), 45):
        trial = Trial(lookahead, step, derive(game.seed, "review", step.seq), until)
        if trial.others:
            trial.start_afresh(until)
            trials.append(trial)
    trials = _worst(trials, _SUSPECTS)
    for trial, until in shares(trials, 75):
        trial.start_afresh(until)
    trials = _worst(_one_a_turn(trials), MOMENTS + 1)
    for trial, until in shares(trials, 100):
        trial.measure(until)
    mistakes = _worst([trial for trial in trials if trial.is_mistake], MOMENTS)
    moments = [trial.moment(_as_played(line, trial.step)) for trial in mistakes]
    return Review(chances, tuple(sorted(moments, key=lambda moment: -moment.cost)))


def decisions(game: Game) -> list[Position]:
    """Return the surviving moves that were chosen, but for the bot's in a person's stead."""
    steps = game.position.line() if game.position else []
    people = {step.seat for step in steps if step.channel not in ("auto", "bot")}
    return [
        step
        for step in steps
        if step.parent
        and step.seat is not None
        and step.channel != "auto"
        and (step.channel != "bot" or step.seat not in people)
        and len(game.rules.legal_moves(step.parent.state, step.seat)) > 1
    ]


def _worst(trials: Sequence[Trial], each: int) -> list[Trial]:
    """Return the most suspect of every seat's trials."""
    taken: Counter[int] = Counter()
    worst = []
    for trial in sorted(trials, key=lambda trial: -trial.suspicion):
        taken[trial.seat] += 1
        if taken[trial.seat] <= each and trial.suspicion > 0:
            worst.append(trial)
    return worst


def _one_a_turn(trials: Sequence[Trial]) -> list[Trial]:
    """Keep each turn's most suspect trial. Its others would tell the same story again."""
    by_turn: dict[int, Trial] = {}
    for trial in sorted(trials, key=lambda trial: -trial.suspicion):
        first = trial.step
        while first.parent and first.parent.seat == trial.seat:
            first = first.parent
        by_turn.setdefault(first.seq, trial)
    return list(by_turn.values())


def _as_played(line: list[Position], step: Position) -> tuple[str, ...]:
    moves = [step]
    for following in line[line.index(step) + 1 :]:
        if moves[-1].reveals or following.seat != step.seat:
            break
        moves.append(following)
    return tuple(each.move for each in moves)


def _chances(lookahead: Lookahead, game: Game, position: Position) -> Chances:
    state, seats, evaluation = position.state, range(len(game.holders)), lookahead.evaluation
    if position is game.position and game.winners:
        odds = [float(seat in game.winners) for seat in seats]
    elif evaluation and position.to_move:
        worths, doubt = lookahead.worths(state), evaluation.doubt_in(state, len(seats))
        odds = [exp((worth - max(worths)) / doubt) for worth in worths]
    else:
        odds = [0.0 for _ in seats]
        for number in range(_ENDINGS):
            world = World(state, derive(game.seed, "ending", number).hex())
            standings = game.rules.standings(lookahead.roll_out(world, 0, Plan((), 0)))
            for seat in seats:
                odds[seat] += (standings[seat] == max(standings)) / standings.count(max(standings))
    return Chances(position.seq, tuple(round(1000 * each / sum(odds)) for each in odds))
