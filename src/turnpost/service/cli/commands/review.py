"""Reviewing an exported game in a terminal."""

import json
import textwrap
from collections.abc import Iterator, Sequence
from typing import BinaryIO

import click
from rich.console import Console
from rich.progress import Progress

from turnpost.domain.audit import audited_game
from turnpost.domain.game import Game
from turnpost.domain.perspective import Perspective
from turnpost.domain.search.findings import Chances, Review
from turnpost.domain.search.review import BUDGET, review_game
from turnpost.domain.wording import printable
from turnpost.service.boards.lessons import BETTER, ESTIMATES, NO_MOMENTS, PLAYED, Lesson
from turnpost.service.boards.review_document import review_document
from turnpost.service.boards.story import Presenter
from turnpost.service.bootstrap import installed_games
from turnpost.service.cli.exports import export_argument, read_export_file
from turnpost.service.workflows.reviews import require_reviewable

_WIDTH = 78
_GRAPH_WIDTH = 60
_BARS = "▁▂▃▄▅▆▇█"


@click.command()
@export_argument
@click.option("--json", "as_json", is_flag=True, help="Print it for a program, as the API does.")
@click.option(
    "--budget",
    type=click.IntRange(100, 100 * BUDGET),
    default=BUDGET,
    show_default=True,
    metavar="WORK",
    help="How much to search. More takes longer, and finds smaller mistakes.",
)
def review(file: BinaryIO, as_json: bool, budget: int) -> None:
    """Show where an exported game was won and lost, with no server or database.

    It takes some minutes. `turnpost replay FILE --at SEQ` shows the board at a moment.
    """
    export = read_export_file(file)
    game = audited_game(export, installed_games().rulesets())
    require_reviewable(game)
    names, replaced = export.seat_names(game), export.replaced_names(game)
    shown = Presenter(Perspective(game, None), names, installed_games(), replaced)
    try:
        found = _with_progress_bar(game, budget)
        if as_json:
            lines = [json.dumps(review_document(shown, found))]
        else:
            lines = list(map(printable, _report(shown, found)))
    except Exception as error:  # The file's components may be ones that no search can follow.
        raise click.ClickException(f"This game cannot be reviewed: {error!r:.200}") from None
    click.echo("\n".join(lines))


def _with_progress_bar(game: Game, budget: int) -> Review:
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Reviewing", total=None)
        return review_game(
            game, budget, lambda done, total: bar.update(task, completed=done, total=total)
        )


def _report(shown: Presenter, found: Review) -> Iterator[str]:
    game = shown.viewer.game
    yield f"{game.rules.title}, game {game.id}"
    for seat, (name, score) in enumerate(zip(shown.names, game.recorded_scores(), strict=True)):
        yield ""
        yield f"Seat {seat + 1}, {name}: {score} points{', won' * (seat in game.winners)}"
        yield f"  Chances  {_graph(found.chances, seat)}"
        moments = [moment for moment in found.moments if moment.seat == seat]
        if not moments:
            yield from _wrapped("  ", NO_MOMENTS)
        for number, moment in enumerate(moments, 1):
            yield from _lesson(number, Lesson(shown, moment), name)
    yield ""
    yield from _wrapped("", ESTIMATES)


def _graph(chances: Sequence[Chances], seat: int) -> str:
    """Draw a seat's chance to win, from the first position to the last."""
    steps = max(1, min(_GRAPH_WIDTH, len(chances)) - 1)
    sampled = (chances[step * (len(chances) - 1) // steps] for step in range(steps + 1))
    return "".join(_BARS[each.per_mille[seat] * len(_BARS) // 1001] for each in sampled)


def _lesson(number: int, lesson: Lesson, last_holder: str) -> Iterator[str]:
    by = "" if lesson.name == last_holder else f", by {lesson.name}"
    yield ""
    yield f"  {number}. {lesson.stage} (event {lesson.moment.seq}{by}) cost {lesson.cost}"
    for heading, line in ((PLAYED, lesson.played), (BETTER, lesson.better)):
        label = f"     {heading}: "
        yield from _wrapped(label, line.words)
        yield from _wrapped(" " * len(label), f"[{'; '.join(line.moves)}]")
    yield from _wrapped("     ", " ".join(lesson.why))


def _wrapped(label: str, text: str) -> list[str]:
    return textwrap.wrap(text, _WIDTH, initial_indent=label, subsequent_indent=" " * len(label))
