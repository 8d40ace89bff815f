"""A game's scores and winning chances, and a rating over time, laid out for drawing."""

from collections.abc import Sequence
from functools import partial
from itertools import count
from typing import NamedTuple

from turnpost.domain.game import Game
from turnpost.domain.position import Position
from turnpost.domain.search.findings import Review
from turnpost.service.club.records import Course

LEFT, RIGHT, TOP, BOTTOM = 32, 330, 12, 188
_LABEL_HEIGHT = 18
_MOST_COLUMNS = 150
"""A narrower one could not be told from the next."""


class Curve(NamedTuple):
    path: str
    label_y: float


class Column(NamedTuple):
    """A strip of the chart, which leads to an event."""

    seq: int
    x: float
    width: float


class Spot(NamedTuple):
    """An event that is marked on a curve."""

    seq: int
    x: float
    y: float


class Chart(NamedTuple):
    curves: list[Curve]
    ticks: list[tuple[int, float]]
    """Each one's value and height."""
    cursor: float
    left: int = LEFT
    right: int = RIGHT
    top: int = TOP
    bottom: int = BOTTOM
    columns: Sequence[Column] = ()
    spots: Sequence[Spot] = ()


class RatingChart(NamedTuple):
    points: list[tuple[float, float]]
    ticks: list[tuple[int, float]]
    left: int = LEFT
    right: int = RIGHT


def score_chart(game: Game, shown: Position) -> Chart:
    assert game.position
    line = game.position.line()
    by_seat = list(zip(*(game.scores(position) for position in line), strict=True))
    ticks = _ticks(min(0, *map(min, by_seat)), max(1, *map(max, by_seat)))
    y = partial(_height, ticks)

    def x(index: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * index / max(1, len(line) - 1), 1)

    def path(scores: tuple[int, ...]) -> str:
        changes = (at for at in range(1, len(scores)) if scores[at] != scores[at - 1])
        steps = "".join(f"H{x(at)}V{y(scores[at])}" for at in changes)
        return f"M{LEFT} {y(scores[0])}{steps}H{RIGHT}"

    labels = _spread([y(scores[-1]) for scores in by_seat])
    curves = [Curve(path(scores), label) for scores, label in zip(by_seat, labels, strict=True)]
    return Chart(curves, [(tick, y(tick)) for tick in ticks], x(line.index(shown)))


def rating_chart(course: Course) -> RatingChart:
    """Begin on the day before the first game, so that even one game draws a line."""
    eve = min(course.days).toordinal() - 1
    rated = {0: course.start} | {day.toordinal() - eve: each for day, each in course.days.items()}
    ticks = _ticks(min(rated.values()) - 1, max(rated.values()) + 1)
    points = [
        (round(LEFT + (RIGHT - LEFT) * day / max(rated), 1), _height(ticks, rating))
        for day, rating in rated.items()
    ]
    return RatingChart(points, [(tick, _height(ticks, tick)) for tick in ticks])


def _height(ticks: range, value: int) -> float:
    return round(BOTTOM - (BOTTOM - TOP) * (value - ticks[0]) / (ticks[-1] - ticks[0]), 1)


def chances_chart(review: Review, shown: int) -> Chart:
    """Lay out a review's chances, with the cursor on the one at index `shown`."""
    chances = review.chances
    stride = (RIGHT - LEFT) / max(1, len(chances) - 1)

    def x(index: float) -> float:
        return round(LEFT + stride * index, 1)

    def y(per_mille: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * per_mille / 1000, 1)

    by_seat = list(zip(*(each.per_mille for each in chances), strict=True))
    paths = ["M" + " ".join(f"{x(at)} {y(it)}" for at, it in enumerate(own)) for own in by_seat]
    labels = _spread([y(own[-1]) for own in by_seat])
    wide, last = -(-len(chances) // _MOST_COLUMNS), len(chances) - 1
    columns = [
        Column(chances[min(at, last)].seq, x(min(at, last) - wide / 2), round(stride * wide, 2))
        for at in range(0, last + wide, wide)
    ]
    seats = {moment.seq: moment.seat for moment in review.moments}
    spots = [
        Spot(seq, x(at), y(per_mille[seats[seq]]))
        for at, (seq, per_mille) in enumerate(chances)
        if seq in seats
    ]
    ticks = [(percent, y(percent * 10)) for percent in range(0, 101, 25)]
    return Chart(list(map(Curve, paths, labels)), ticks, x(shown), columns=columns, spots=spots)


def _ticks(low: int, high: int) -> range:
    sizes = (digit * 10**power for power in count() for digit in (1, 2, 5))
    size = next(size for size in sizes if high - low <= 6 * size)
    return range(low // size * size, high + size, size)


def _spread(heights: list[float]) -> list[float]:
    """Move labels apart, so that close scores can all be read."""
    spread, order = heights.copy(), sorted(range(len(heights)), key=heights.__getitem__)
    free = float(TOP)
    for rank, seat in enumerate(order):
        lowest = BOTTOM - _LABEL_HEIGHT * (len(order) - 1 - rank)
        spread[seat] = min(max(heights[seat], free), lowest)
        free = spread[seat] + _LABEL_HEIGHT
    return spread
