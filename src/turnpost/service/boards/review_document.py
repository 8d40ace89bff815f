"""A review as programs read it, from the API or from `turnpost review --json`."""

from turnpost.domain.canonical import Json
from turnpost.domain.search.findings import Review
from turnpost.service.boards.lessons import Lesson, Line
from turnpost.service.boards.story import Presenter
from turnpost.service.language import translate


def review_document(shown: Presenter, review: Review) -> Json:
    """Give a review's figures, with its moments in the present reader's words as well."""
    return {
        "chances": [{"seq": each.seq, "per_mille": each.per_mille} for each in review.chances],
        "moments": [_moment(Lesson(shown, moment)) for moment in review.moments],
    }


def _moment(lesson: Lesson) -> Json:
    moment = lesson.moment
    return {
        "seq": moment.seq,
        "seat": moment.seat,
        "name": translate(lesson.name),
        "stage": translate(lesson.stage),
        "played": _line(lesson.played),
        "better": _line(lesson.better),
        "also_good": moment.also_good,
        "cost": moment.cost / 10,
        "error": moment.error / 10,
        "cost_in_words": translate(lesson.cost),
        "why": [translate(sentence) for sentence in lesson.why],
    }


def _line(line: Line) -> Json:
    return {"moves": line.moves, "words": translate(line.words)}
