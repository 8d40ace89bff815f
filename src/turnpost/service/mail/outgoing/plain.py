"""A letter as plain text, complete in itself, in lines so short that no client need wrap them."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from wcwidth import ljust, width

from turnpost.service.boards.board import Section
from turnpost.service.language import gettext, pgettext
from turnpost.service.mail.outgoing.guard import MARK, Guard, one_line
from turnpost.service.mail.outgoing.letter import Block, Figure, Letter, Link, Scores
from turnpost.service.mail.outgoing.wrapping import wrap

WIDTH = 70

_MOST_WORDS_TRIED = 4
_ARROW = "→ "
_MARKS = {"list": ("· ", "  "), "lead": ("· ", "  "), "chat": ("| ", "| "), "warning": ("! ", "! ")}


def as_text(letter: Letter, guard: Guard) -> str:
    paragraphs = ("\n".join(map(str.rstrip, _set(lines, guard))) for lines in _parts(letter))
    return "\n\n".join(filter(None, paragraphs)) + "\n"


class _Prose(NamedTuple):
    """A line that may be wrapped, with what begins its first piece and the others."""

    text: str
    first: str = ""
    rest: str = ""


_Lines = list[str | _Prose]
"""A plain string is not wrapped or guarded, so it begins with a mark."""


def _set(lines: _Lines, guard: Guard) -> Iterator[str]:
    for _, run in groupby(lines, lambda line: isinstance(line, _Prose) and line.text and line[1:]):
        alike = list(run)
        yield from (one_line(line) for line in alike if isinstance(line, str))
        yield from _paragraph([line for line in alike if isinstance(line, _Prose)], guard)


def _paragraph(lines: Sequence[_Prose], guard: Guard) -> list[str]:
    """If one piece needs a mark, all get one, since a lone mark looks like a misprint."""
    pieces = [piece for line in lines for piece in _wrapped(line, guard)]
    if all(guard(piece) == piece for piece in pieces):
        return pieces
    barred = (_Prose(line.text, MARK, MARK + line.rest) for line in lines)
    return [piece for line in barred for piece in _wrapped(line, guard)]


def _wrapped(line: _Prose, guard: Guard) -> list[str]:
    """A short quotation stays whole, and no piece is left to need a mark if that can be helped."""
    text, first, rest = one_line(line.text), WIDTH - len(line.first), WIDTH - len(line.rest)
    if 0 < width(text) <= first:
        return [line.first + text]
    pieces = list(wrap(text, first, rest))
    for at in reversed(range(1, len(pieces))):
        pieces[at - 1 : at + 1] = _broken_safely(pieces[at - 1], pieces[at], line.rest, guard)
    return [_joined(line.rest if at else line.first, piece) for at, piece in enumerate(pieces)]


def _broken_safely(
    above: Sequence[str], below: Sequence[str], indent: str, guard: Guard
) -> tuple[Sequence[str], Sequence[str]]:
    """Move words down to a short piece until it no longer reads as a command, if that helps."""
    upper, lower = above, below
    for _ in range(_MOST_WORDS_TRIED + 1 - len(below)):
        if not guard.would_obey(_joined(indent, lower)):
            return upper, lower
        upper, lower = upper[:-1], [upper[-1], *lower]
        if width(_joined(indent, lower)) > WIDTH or not any(map(str.isalnum, "".join(upper))):
            break
    return above, below


def _joined(indent: str, parts: Sequence[str]) -> str:
    return indent + "".join(parts).rstrip(" ")


def _parts(letter: Letter) -> Iterator[_Lines]:
    yield [_Prose(letter.headline), *_framed(letter.context, "=")]
    if letter.scores and letter.scores.categories:
        yield _scores(letter.scores)
    yield from map(_block, letter.blocks)
    for figure in letter.figures:
        yield from _figure(figure)
    yield from map(_block, letter.later_blocks)
    if letter.scores and not letter.scores.categories:
        yield _scores(letter.scores)
    if letter.link:
        yield _link(letter.link)
    yield from map(_section, letter.sections)
    yield [f"· {_label(link)} {link.url}" for link in letter.footer]
    if letter.receipt:
        yield [*map(_Prose, letter.receipt.caption.splitlines()), _Prose(letter.receipt.head)]


def _figure(figure: Figure) -> Iterator[_Lines]:
    yield _block(figure.block)
    for title, lines, drawing, _ in figure.sections:
        yield _section(Section("", [title, *lines], drawing))
    yield _block(Block(lines=figure.remarks, style="list"))
    if figure.link:
        yield _link(figure.link)


def _link(link: Link) -> _Lines:
    return [_Prose(_label(link)), _Prose(link.url)]


def _label(link: Link) -> str:
    return pgettext("above a link", "{label}:", label=link.label)


def _block(block: Block) -> _Lines:
    lines = _title(block.title)
    paragraphs = block.style == "prose" and not block.title
    for before, line in pairwise(("", *block.lines)):
        if paragraphs and before and max(width(before), width(line)) > WIDTH:
            lines.append("")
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
        move = gettext("“{text}”", text=offer.move)
        whole = pgettext("an offer", "{move}: {effect}", move=move, effect=offer.effect)
        if not offer.effect:
            yield _ARROW + move
        elif width(_ARROW + whole) <= WIDTH:
            yield _ARROW + whole
        else:
            yield _ARROW + whole.removesuffix(offer.effect)
            yield _Prose(offer.effect, "  | ", "  | ")


def _section(section: Section) -> _Lines:
    """The board is full of the game's words, so all of it is set behind a mark."""
    lines = _title(section.title)
    for line in section.lines:
        indent = "| " + " " * (len(line) - len(line.lstrip()))
        wraps = line and not section.drawing
        lines.append(_Prose(line.strip(), indent, f"{indent}  ") if wraps else f"| {line}")
    return lines


def _scores(scores: Scores) -> _Lines:
    """Names are of any width, so they head no column."""
    lines = _title(gettext("Scores"))
    seats = zip(scores.names, scores.totals, scores.remarks, strict=True)
    for number, (name, total, remark) in enumerate(seats, 1):
        who = gettext("{name} ({remark})", name=name, remark=remark) if remark else name
        line = gettext("Seat {seat}, {name}: {points}", seat=number, name=who, points=total)
        lines.append(_Prose(line, *_MARKS["list"]))
    if scores.categories:
        heads = [f"#{number + 1}" for number in range(len(scores.names))]
        rows = [(gettext("Seat"), heads), *scores.categories, (gettext("Total"), scores.totals)]
        widest = max(width(category) for category, _ in rows)
        lines.append("")
        table = (ljust(name, widest) + "".join(f"{n:>5}" for n in points) for name, points in rows)
        lines += (MARK + row for row in table)
    return lines


def _title(title: str) -> _Lines:
    return _framed(title, "==")


def _framed(text: str, mark: str) -> _Lines:
    """A text that is too long for one line has no closing mark, which could be left by itself."""
    closed = f"{text} {mark}" if width(f"{mark} {text} {mark}") <= WIDTH else text
    return [_Prose(closed, f"{mark} ", f"{mark} ")] if text else []
