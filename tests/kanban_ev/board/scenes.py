"""Seeded games, as the scenes that a board is shown."""

import json
from functools import cache

import pytest

from tests.kanban_ev import playouts, tables
from turnpost.domain.canonical import canonical_json
from turnpost.domain.kanban_ev import RULESET
from turnpost.service.boards.board import Scene

# With its keys sorted, as a game's log pins it.
COMPONENTS = json.loads(canonical_json(tables.COMPONENTS))
NAMES = ("Ann", "<script>alert(1)</script>", "田中 美咲", "Dee {0}")

# Players, the seats that the bot plays (the others move at random), and options.
GAMES = {
    "standard": (4, range(3), {}),
    "delayed": (3, range(2), {"delayed_tuning": True, "nice_sandra": True}),
    "planner": (2, range(2), {"planner": True, "expert_tuning": True, "reading": "community"}),
}
each_game = pytest.mark.parametrize("name", GAMES)


@cache
def game(name="standard"):
    players, bots, options = GAMES[name]
    table = tables.Table(players, 1, COMPONENTS, **options)
    opening = table.notes
    start, *rest = playouts.steps(table, bots)
    return [start._replace(notes=[*opening, *start.notes]), *rest]


def first(verb):
    """The standard game's first such move, outside orientation and Administration."""
    return next(
        step
        for step in game()
        if step.move.verb == verb and step.before.calendar.day and not step.before.turn.managed
    )


def scene(state, seat, *, earlier=None, opened=False):
    view = RULESET.view(state, seat, opened=opened)
    moves = [] if seat is None else [str(move) for move in RULESET.legal_moves(state, seat)]
    before = earlier and RULESET.view(earlier, seat)
    return Scene(COMPONENTS, view, seat, NAMES[: len(view["players"])], moves, before)
