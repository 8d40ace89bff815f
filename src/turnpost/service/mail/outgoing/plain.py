"""A letter as plain text, complete in itself, in lines so short that no client need wrap them."""

import textwrap
from collections.abc import Iterator

from turnpost.service.boards.board import Offer, Section
from turnpost.service.mail.outgoing.guard import Guard, one_line
from turnpost.service.mail.outgoing.letter import Block, Letter, Scores

WIDTH = 70

_MARKS = {"list": ("· ", "  "), "chat": ("| ", "| "), "warning": ("! ", "! ")}


def as_text(letter: Letter, guard: Guard) -> str:
    paragraphs = ("\n".join(guard(line).rstrip() for line in lines) for lines in _parts(letter))
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def _parts(letter: Letter) -> Iterator[list[str]]:
    yield _wrap(letter.headline) + _wrap(letter.context)
    yield from map(_block, letter.blocks)
    if letter.scores and letter.scores.categories:
        yield _scores(letter.scores)
    if letter.link:
        yield [f"{letter.link.label}:", letter.link.url]
    yield from map(_section, letter.sections)
    if letter.scores and not letter.scores.categories:
        yield _scores(letter.scores)
    yield _wrap(letter.footnote)
    yield [f"{link.label}: {link.url}" for link in letter.footer]
    if receipt := letter.receipt:
        yield [f"Receipt for seat {receipt.seat + 1}, after event {receipt.seq}:", receipt.head]


def _block(block: Block) -> list[str]:
    lines = _title(block.title)
    for line in block.lines:
        indented = block.style == "prose" and line.startswith("  ")
        lines += _wrap(line.strip(), *_MARKS.get("list" if indented else block.style, ())) or [""]
    for offer in block.offers:
        lines += _offer(offer)
    return lines + _wrap(block.hint)


def _offer(offer: Offer) -> list[str]:
    """The punctuation after it keeps even the tail of a wrapped example from being a move."""
    move = f"→ “{offer.move}”{':' if offer.effect else ','}"
    if len(move) + len(offer.effect) < WIDTH:
        return [f"{move} {offer.effect}"]
    return [move, *_wrap(offer.effect, "    ", "    ")]


def _section(section: Section) -> list[str]:
    if section.drawing:
        return [*_title(section.title), *section.lines]
    lines = _title(section.title)
    for line in section.lines:
        indent = " " * (len(line) - len(line.lstrip()))
        lines += _wrap(line.strip(), indent, f"{indent}  ") or [""]
    return lines


def _scores(scores: Scores) -> list[str]:
    """Names are of any width, so they head no column."""
    lines = _title("Scores")
    seats = zip(scores.names, scores.totals, scores.remarks, strict=True)
    for number, (name, total, remark) in enumerate(seats, 1):
        lines += _wrap(f"Seat {number}, {name}{remark and f' ({remark})'}: {total}", "", "  ")
    if scores.categories:
        heads = [f"Seat {number + 1}" for number in range(len(scores.names))]
        rows = [("", heads), *scores.categories, ("Total", scores.totals)]
        width = max(len(category) for category, _ in rows)
        lines.append("")
        lines += [name.ljust(width) + "".join(f"{n:>8}" for n in points) for name, points in rows]
    return lines


def _title(title: str) -> list[str]:
    return _wrap(title and f"== {title} ==")


def _wrap(text: str, first: str = "", rest: str = "") -> list[str]:
    return textwrap.wrap(
        one_line(text),
        WIDTH,
        initial_indent=first,
        subsequent_indent=rest,
        break_long_words=False,
        break_on_hyphens=False,
    )
