"""When the sweep must next look at a game."""

from datetime import datetime

from turnpost.service.games.sitting import Sitting


def next_due(sitting: Sitting) -> datetime | None:
    turns = sitting.game.turns.values()
    return min((turn.deadline for turn in turns if not turn.overdue), default=None)
