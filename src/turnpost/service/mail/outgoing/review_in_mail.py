"""A review as a mail shows it: the reader's own moments, each with two pictures."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from turnpost.domain.search.findings import Moment, Review
from turnpost.service.boards.board import Panel, Section
from turnpost.service.boards.lessons import BETTER, ESTIMATES, NO_MOMENTS, PLAYED, Lesson, Line
from turnpost.service.language import gettext, joined, ngettext, pgettext
from turnpost.service.mail.outgoing.game_status import Recipient
from turnpost.service.mail.outgoing.letter import Block, Figure, Letter, Link

PageUrl = Callable[[str], str]
"""Gives the reader's link to a path under the game's page."""


def with_review(letter: Letter, reader: Recipient, review: Review, url: PageUrl) -> Letter:
    own = [moment for moment in review.moments if moment.seat == reader.seat]
    lead = ngettext(
        "The review marks one decision of yours.",
        "The review marks {n} decisions of yours. The costliest comes first.",
        len(own),
    )
    figures = [
        figure
        for number, moment in enumerate(own, 1)
        for figure in _figures(reader, number, moment, url)
    ]
    caveat = [Block(hint=ESTIMATES)] if own else []
    return replace(
        letter,
        blocks=[*letter.blocks, Block(lines=[lead if own else NO_MOMENTS])],
        figures=figures,
        later_blocks=[*caveat, *letter.later_blocks],
        link=Link(gettext("See the whole review"), url("/review")),
    )


def _figures(reader: Recipient, number: int, moment: Moment, url: PageUrl) -> Iterator[Figure]:
    """Try again comes before the better move, for a reader who would rather find it."""
    lesson = Lesson(reader.presenter, moment)

    def picture(line: Line, name: str) -> list[Panel]:
        # One of each keeps the mail light. The page has the others.
        panels = [] if reader.preferences.text_only else lesson.panels(line)[:1]
        return [panel._replace(id=f"{number}-{name}") for panel in panels]

    title = gettext(
        "{number}. {stage}: it cost {cost}", number=number, stage=lesson.stage, cost=lesson.cost
    )
    played, better = _told(PLAYED, lesson.played), _told(BETTER, lesson.better)
    played = played._replace(title=title, lines=[*_who_played(reader, lesson), *played.lines])
    as_played, as_better = _in_text(lesson)
    again = Link(gettext("Try again before you read on"), url(f"/review/{moment.seq}/try"))
    yield Figure(played, picture(lesson.played, "played"), as_played, link=again)
    yield Figure(better, picture(lesson.better, "better"), as_better, lesson.why)


def _told(heading: str, line: Line) -> Block:
    """Set the decision apart from the rest of its turn, which can be long."""
    decision, *rest = (label.words for label in line.labels)
    told = pgettext("a move in a review", "{heading}: {move}", heading=heading, move=decision)
    then = gettext("Then: {moves}", moves=joined(rest, "semicolons")) if rest else ""
    return Block(lines=[told], hint=then)


def _in_text(lesson: Lesson) -> tuple[list[Section], list[Section]]:
    """Write out one part of the board on which the two lines differ, if there is any."""
    pairs = zip(lesson.sections(lesson.played), lesson.sections(lesson.better), strict=False)
    for played, better in pairs:
        if played.title == better.title and played.lines != better.lines:
            return [played], [better]
    return [], []


def _who_played(reader: Recipient, lesson: Lesson) -> list[str]:
    seq = lesson.moment.seq
    if reader.game.entry(seq).event.channel == "bot":
        return [gettext("The bot made this move.")]
    if not reader.presenter.tenures.is_present(reader.seat, seq):
        return [gettext("{name} had your seat then.", name=lesson.name)]
    return []
