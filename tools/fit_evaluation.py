"""Fit a game's evaluation to self-play: `python -m tools.fit_evaluation RULESET`.

Each round plays games with the weights so far, and fits new ones to them by least squares with
TD(λ) targets. The result is written to `weights.py` beside the game's `prospects`.
"""

import inspect
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import click
import numpy as np
from numpy.typing import NDArray

from turnpost.domain.chance import Chance, Stream, derive
from turnpost.domain.evaluation import KNOTS, POINT, Evaluation
from turnpost.domain.events import sha256
from turnpost.domain.options import Selection, Switch, resolve_options
from turnpost.domain.search.lookahead import Lookahead
from turnpost.service.boards.definition import GameDefinition
from turnpost.service.bootstrap import installed_games

Floats = NDArray[np.floating[Any]]

TRACE = 0.8
"""λ: how far a target trusts what happened after the next move, over the estimate there."""
EXPLORING = 15
"""One move in this many is random, so that the weights also learn what bad moves lead to."""
RIDGE, SMOOTHING = 10.0, 300.0
ROUNDS_KEPT = 4
SWEEPS = 40
LONGEST_GAME = 1500
TABLES = (2, 2, 2, 2, 2, 3, 2, 4)
_BLENDS = np.array(
    [np.interp(range(KNOTS[-1] + 1), KNOTS, row) for row in np.eye(len(KNOTS))], np.float32
).T


class Record(NamedTuple):
    """One game, by position and seat."""

    amounts: Floats
    left: NDArray[np.int64]
    scores: Floats
    """With the final scores as one more position."""
    explored: list[bool]
    """Whether the move from each position was random."""


@click.command()
@click.argument("ruleset")
@click.option("--rounds", default=3, show_default=True)
@click.option("--games", default=700, show_default=True, help="In each round.")
@click.option("--seed", default="fit", show_default=True)
def main(ruleset: str, rounds: int, games: int, seed: str) -> None:
    """Go on from the present weights. If there are none, the standard bot plays the first round."""
    game = installed_games().newest(ruleset)
    lookahead = Lookahead(game.rules, game.components)
    if not (evaluation := lookahead.evaluation):
        raise click.ClickException(f"{ruleset} has no evaluation.")
    columns = {name: at for at, name in enumerate(evaluation.weights)}
    kept: deque[list[Record]] = deque(maxlen=ROUNDS_KEPT)
    for number in range(rounds):
        lookahead.evaluation = evaluation if evaluation.weights else None
        seeds = (sha256(f"{seed} {number} {at}") for at in range(games))
        kept.append([*_play(game, lookahead, evaluation, seeds, columns)])
        evaluation = _fit(evaluation, [each for played in kept for each in played], list(columns))
        _write(evaluation)
        mean = np.mean([record.scores[-1].mean() for record in kept[-1]])
        click.echo(f"Round {number + 1}: {len(kept[-1])} games, with a mean score of {mean:.1f}.")


def _play(
    game: GameDefinition,
    lookahead: Lookahead,
    evaluation: Evaluation[Any],
    seeds: Iterator[str],
    columns: dict[str, int],
) -> Iterator[Record]:
    rules = game.rules
    for seed in seeds:
        stream, chance = Stream(derive(seed, "whims")), Chance(seed)
        switches = [each.name for each in rules.options if isinstance(each, Switch | Selection)]
        options = resolve_options(rules.options, {name: not stream.below(5) for name in switches})
        state, _ = rules.set_up(game.components, options, stream.choice(TABLES), chance)
        states, explored = [state], []
        while (waiting := rules.to_move(state)) and len(states) < LONGEST_GAME:
            mover = waiting[0]
            explored.append(not stream.below(EXPLORING))
            if explored[-1]:
                move = stream.choice(rules.legal_moves(state, mover))
                state, _ = rules.apply(state, mover, move, chance)
            else:
                state = lookahead.step(state, mover, chance, stream)
            states.append(state)
        if not waiting:
            scores = np.array([rules.scores(each) for each in states], np.float32)
            yield Record(
                *_described(evaluation, states[:-1], scores.shape[1], columns), scores, explored
            )


def _described(
    evaluation: Evaluation[Any], states: Sequence[Any], seats: int, columns: dict[str, int]
) -> tuple[Floats, NDArray[np.int64]]:
    """Return the features and `left` of each position and seat. New features get new columns."""
    every = [evaluation.prospects(state, seat) for state in states for seat in range(seats)]
    places = [columns.setdefault(name, len(columns)) for each in every for name in each.features]
    rows = np.repeat(range(len(every)), [len(each.features) for each in every])
    amounts = np.zeros((len(every), len(columns)), np.float32)
    amounts[rows, places] = [amount for each in every for amount in each.features.values()]
    left = np.array([each.left for each in every])
    return amounts.reshape(len(states), seats, -1), left.reshape(len(states), seats)


def _fit(evaluation: Evaluation[Any], records: list[Record], names: list[str]) -> Evaluation[Any]:
    unfitted, knots = (0,) * len(KNOTS), len(KNOTS)
    weights = np.array([evaluation.weights.get(name, unfitted) for name in names]).T / POINT
    bends = np.diff(np.eye(knots), axis=0)
    normal = np.kron(RIDGE * np.eye(knots) + SMOOTHING * bends.T @ bends, np.eye(len(names)))
    blocks = normal.reshape(knots, len(names), knots, len(names))
    for record in records:
        _add_products(blocks, record)
    for _ in range(SWEEPS):
        moments = np.zeros_like(weights)
        for record in records:
            to_come = _targets(record, weights) - record.scores[:-1]
            pulls = _BLENDS[record.left] * _as_leads(to_come)[..., None]
            width = record.amounts.shape[2]
            moments[:, :width] += pulls.reshape(-1, knots).T @ record.amounts.reshape(-1, width)
        weights = np.linalg.solve(normal, moments.ravel()).reshape(weights.shape)
    whole = np.rint(POINT * weights.T).astype(int).tolist()
    fitted = dict(sorted(zip(names, map(tuple, whole), strict=True)))
    return replace(evaluation, weights=fitted, doubt=_doubt(records, weights))


def _as_leads(by_seat: Floats) -> Floats:
    """Take away what all seats of a position share, since only a lead wins."""
    leads: Floats = by_seat - by_seat.mean(axis=1, keepdims=True)
    return leads


def _add_products(blocks: Floats, record: Record) -> None:
    """Add a game to the normal equations, a stretch at a time, since most knots are 0 in each."""
    width = record.amounts.shape[2]
    for stretch in np.array_split(range(len(record.left)), 4):
        blends = _BLENDS[record.left[stretch]]
        used = np.flatnonzero(blends.any(axis=(0, 1)))
        near, count = slice(used[0], used[-1] + 1), used[-1] + 1 - used[0]
        design = _as_leads(blends[..., near, None] * record.amounts[stretch][..., None, :])
        flat = design.reshape(-1, count * width)
        blocks[near, :width, near, :width] += (flat.T @ flat).reshape(count, width, count, width)


def _estimates(record: Record, weights: Floats) -> Floats:
    by_knot = record.amounts @ weights[:, : record.amounts.shape[2]].T.astype(np.float32)
    estimates: Floats = record.scores[:-1] + (by_knot * _BLENDS[record.left]).sum(axis=2)
    return estimates


def _targets(record: Record, weights: Floats) -> Floats:
    """Return λ-returns. A random move says nothing of the position before it."""
    estimates = np.vstack([_estimates(record, weights), record.scores[-1]])
    targets = estimates.copy()
    for at in reversed(range(len(record.explored))):
        if not record.explored[at]:
            targets[at] = TRACE * targets[at + 1] + (1 - TRACE) * estimates[at + 1]
    return targets[:-1]


def _doubt(records: list[Record], weights: Floats) -> tuple[int, ...]:
    """For each knot, find the scale under which the estimates best foretell the winners."""
    scales = np.geomspace(0.5, 40, 40, dtype=np.float32)
    fits = np.zeros((len(KNOTS), len(scales)))
    for record in records:
        estimates = _estimates(record, weights)
        behind = (estimates - estimates.max(axis=1, keepdims=True))[..., None] / scales
        likelihoods = behind[:, record.scores[-1].argmax()] - np.log(np.exp(behind).sum(axis=1))
        fits += _BLENDS[record.left.min(axis=1)].T @ likelihoods
    return tuple(round(POINT * float(scales[best])) for best in fits.argmax(axis=1))


def _write(evaluation: Evaluation[Any]) -> None:
    rows = "".join(f'    "{name}": {weights},\n' for name, weights in evaluation.weights.items())
    Path(inspect.getfile(evaluation.prospects)).with_name("weights.py").write_text(
        '"""Fitted to self-play by `tools/fit_evaluation.py`, which writes this file."""\n\n'
        f"DOUBT = {evaluation.doubt}\n\nWEIGHTS = {{\n{rows}}}\n"
    )


if __name__ == "__main__":
    main()
