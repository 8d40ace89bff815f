"""Printing a page of one of the host's lists."""

import shlex
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

import click
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from turnpost.domain.wording import printable
from turnpost.service.club.oversight import MOST_A_PAGE

F = TypeVar("F", bound=Callable[..., object])

_PIPED_WIDTH = 10_000


def paged(command: F) -> F:
    """Give a command the options that choose a page."""
    after = click.option("--after", default="", help="Go on from where the last page ended.")
    sizes = click.IntRange(1, 100 * MOST_A_PAGE)
    limit = click.option("--limit", type=sizes, default=50, show_default=True, help="Rows to show.")
    return after(limit(command))


def show(titles: Sequence[str], rows: Iterable[Sequence[object]], after: str | None = None) -> None:
    """Print a table whose cells are only text. In a pipe, each row is one line."""
    table = Table(*(Column(title, overflow="fold") for title in titles), box=None)
    table.columns[0].no_wrap = True
    for row in rows:
        table.add_row(*(Text(printable(str(cell))) for cell in row))
    if not table.rows:
        click.echo("Nothing was found.")
        return
    console = Console()
    if not console.is_terminal:
        console.width = _PIPED_WIDTH
    console.print(table)
    if after:
        click.echo(f"There are more. For the next page, add: --after {shlex.quote(after)}")
