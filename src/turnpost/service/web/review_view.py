"""What the replay shows of a review. It tells what each moment cost, but not what was better."""

from bisect import bisect_right
from operator import attrgetter
from typing import NamedTuple

from turnpost.domain.position import Position
from turnpost.service.boards.lessons import ESTIMATES, NO_MOMENTS, Lesson
from turnpost.service.boards.story import Presenter
from turnpost.service.current import current_site
from turnpost.service.web.chart import Chart, chances_chart
from turnpost.service.workflows.reviews import (
    ReviewState,
    may_ask,
    read_review,
    review_state,
)


class ReviewView(NamedTuple):
    lessons: dict[int, Lesson]
    """By the event of each one's move, costliest first."""
    chart: Chart
    percents: list[int]
    """Each seat's chance of winning, at the move that is shown."""
    estimates: str = ESTIMATES
    no_moments: str = NO_MOMENTS

    def lessons_of(self, seat: int) -> list[Lesson]:
        return [lesson for lesson in self.lessons.values() if lesson.moment.seat == seat]


def review_at(shown: Presenter, position: Position) -> ReviewView | None:
    """Return the game's review, if it has one, as of a position that has survived."""
    review = current_site().read(read_review, shown.viewer.game)
    if review is None:
        return None
    at = max(0, bisect_right(review.chances, position.seq, key=attrgetter("seq")) - 1)
    return ReviewView(
        {moment.seq: Lesson(shown, moment) for moment in review.moments},
        chances_chart(review, at),
        [round(share / 10) for share in review.chances[at].per_mille],
    )


def review_to_come(shown: Presenter, seat: int | None) -> ReviewState | None:
    """Say how far a review has got, to somebody who could ask for it."""
    game, site = shown.viewer.game, current_site()
    return site.read(review_state, site, game) if seat is not None and may_ask(game, seat) else None
