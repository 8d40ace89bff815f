"""A letter as plain text, complete in itself, in lines so short that no client need wrap them."""

import re
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from turnpost.service.boards.board import Section
from turnpost.service.mail.outgoing.guard import Guard, one_line
from turnpost.service.mail.outgoing.letter import Block, Letter, Scores

WIDTH = 70

_QUOTATION = re.compile("“[^“”]{1,50}”")
_GLUE = "\N{NO-BREAK SPACE}"
_MARKS = {"list": ("· ", "  "), "chat": ("| ", "| "), "warning": ("! ", "! ")}


def as_text(letter: Letter, guard: Guard) -> str:
    paragraphs = (
        "\n".join(guard(piece).rstrip() for line in lines for piece in _wrapped(line, guard))
        for lines in _parts(letter, guard)
    )
    return "\n\n".join(filter(None, paragraphs)) + "\n"


class _Prose(NamedTuple):
    """A line that may be wrapped, with what begins its first piece and the others."""

    text: str
    first: str = ""
    rest: str = ""


_Lines = list[str | _Prose]


def _wrapped(line: str | _Prose, guard: Guard) -> list[str]:
    """A short quotation stays whole, and no piece is left to need a mark if that can be helped."""
    if isinstance(line, str):
        return [line]
    text = _QUOTATION.sub(lambda found: found[0].replace(" ", _GLUE), one_line(line.text))
    for width in range(WIDTH, WIDTH - 20, -4):
        wrapper = textwrap.TextWrapper(
            width, line.first, line.rest, break_long_words=False, break_on_hyphens=False
        )
        pieces = [piece.replace(_GLUE, " ") for piece in wrapper.wrap(text)]
        if not any(map(guard.would_obey, pieces[1:])):
            break
    return pieces


def _parts(letter: Letter, guard: Guard) -> Iterator[_Lines]:
    yield [_Prose(letter.headline), _Prose(letter.context)]
    if letter.scores and letter.scores.categories:
        yield _scores(letter.scores)
    yield from map(_block, letter.blocks)
    if letter.scores and not letter.scores.categories:
        yield _scores(letter.scores)
    if letter.link:
        yield [f"{letter.link.label}:", letter.link.url]
    yield from (_section(section, guard) for section in letter.sections)
    yield [f"{link.label}: {link.url}" for link in letter.footer]
    if letter.receipt:
        yield [_Prose(letter.receipt.caption), letter.receipt.head]


def _block(block: Block) -> _Lines:
    lines = _title(block.title)
    for line in block.lines:
        style = "list" if line.startswith("  ") and block.style == "prose" else block.style
        lines.append(_Prose(line.strip(), *_MARKS.get(style, ())))
    if block.lines and block.offers:
        lines.append("")
    lines += _offers(block)
    if lines and block.hint:
        lines.append("")
    return [*lines, _Prose(block.hint)]


def _offers(block: Block) -> Iterator[str | _Prose]:
    for offer in block.offers:
        move = f"→ “{offer.move}”{':' if offer.effect else ''}"
        if len(move) + len(offer.effect) < WIDTH:
            yield f"{move} {offer.effect}"
        else:
            yield from (move, _Prose(offer.effect, "    ", "    "))


def _section(section: Section, guard: Guard) -> _Lines:
    lines = _title(section.title)
    if section.drawing:
        return [*lines, *guard.drawing(section.lines)]
    for line in section.lines:
        indent = " " * (len(line) - len(line.lstrip()))
        lines.append(_Prose(line.strip(), indent, f"{indent}  ") if line else line)
    return lines


def _scores(scores: Scores) -> _Lines:
    """Names are of any width, so they head no column."""
    lines = _title("Scores")
    seats = zip(scores.names, scores.totals, scores.remarks, strict=True)
    for number, (name, total, remark) in enumerate(seats, 1):
        lines.append(_Prose(f"Seat {number}, {name}{remark and f' ({remark})'}: {total}", "", "  "))
    if scores.categories:
        heads = [f"Seat {number + 1}" for number in range(len(scores.names))]
        rows = [("", heads), *scores.categories, ("Total", scores.totals)]
        width = max(len(category) for category, _ in rows)
        lines.append("")
        lines += [name.ljust(width) + "".join(f"{n:>8}" for n in points) for name, points in rows]
    return lines


def _title(title: str) -> _Lines:
    return [_Prose(f"== {title} ==")] if title else []
