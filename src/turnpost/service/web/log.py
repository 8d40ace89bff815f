"""A game's events as a page lists them: in words, and gathered into turns."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from turnpost.domain.events import Channel
from turnpost.domain.game import Entry, Game
from turnpost.domain.perspective import Perspective
from turnpost.domain.position import Position, diverge
from turnpost.service.boards.story import tell


class Line(NamedTuple):
    seq: int
    seat: int | None
    channel: Channel
    at: datetime
    move: str | None
    sentences: list[str]
    undone: bool


class Passage(NamedTuple):
    """What one seat did at a stretch."""

    seat: int | None
    lines: list[Line]


def line_for(viewer: Perspective, names: Sequence[str], entry: Entry) -> Line:
    event = entry.event
    move = viewer.data(entry)["move"] if event.type == "moved" else None
    sentences = tell(viewer, names, entry)
    return Line(
        event.seq, event.seat, event.channel, event.at, move, sentences, viewer.is_undone(entry)
    )


def passages(viewer: Perspective, names: Sequence[str], entries: Iterable[Entry]) -> list[Passage]:
    lines = (line_for(viewer, names, entry) for entry in entries)
    return [Passage(seat, list(run)) for seat, run in groupby(lines, lambda line: line.seat)]


def surviving(game: Game, position: Position) -> Position:
    """The position itself or, if it has been undone, the last on the way there that has not."""
    assert game.position
    undone, _ = diverge(position, game.position)
    return (undone[-1].parent or position) if undone else position
