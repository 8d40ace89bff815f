"""What a mail says, before it is laid out as text and as HTML. Every string is plain text."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from turnpost.domain.canonical import Json
from turnpost.domain.messages import pmsg
from turnpost.service.boards.board import Offer, Panel, ScoreRow, Section
from turnpost.service.boards.suggestions import Suggested
from turnpost.service.language import gettext, joined, translate
from turnpost.service.mail.outgoing.wrapping import shortened

_SENTENCE = pmsg("a heading as a sentence", "{heading}.")


class Block(NamedTuple):
    title: str = ""
    lines: Sequence[str] = ()
    offers: Sequence[Offer] = ()
    """What the reader could reply."""
    hint: str = ""
    style: str = "prose"
    """"prose", "ask", "warning", "lead", "list", "chat" or "aside"."""
    suggests: bool = False
    """Whether its offers are the mail's suggestions for the reader's turn."""
    language: str = ""
    """If it is not the letter's."""


class Opening(NamedTuple):
    headline: str
    blocks: Sequence[Block] = ()


class Link(NamedTuple):
    label: str
    url: str


class Figure(NamedTuple):
    """Some words, and a part of the board that goes with them."""

    block: Block
    panels: Sequence[Panel]
    sections: Sequence[Section]
    """The same in text, for where there is no picture."""
    remarks: Sequence[str] = ()
    """Sentences to go below it."""
    link: Link | None = None


class Scores(NamedTuple):
    names: Sequence[str]
    totals: Sequence[int]
    remarks: Sequence[str]
    """A word or two for each seat: "you, to move"."""
    categories: Sequence[ScoreRow] = ()


class Receipt(NamedTuple):
    seat: int
    seq: int
    head: str

    @property
    def caption(self) -> str:
        """A sentence to a line, so that the guard has met the long one before."""
        what = gettext(
            "Your receipt for seat {seat}, after event {event}.", seat=self.seat + 1, event=self.seq
        )
        # Translators: The receipt follows. End with a colon, by which the audit finds its start.
        return (
            what + "\n" + gettext("It lets you prove that the game up to here was never rewritten:")
        )


@dataclass
class Letter:
    subject: str
    headline: str
    context: str = ""
    """Which game this is, and how far it has come."""
    blocks: list[Block] = field(default_factory=list)
    link: Link | None = None
    scores: Scores | None = None
    sections: Sequence[Section] = ()
    panels: Sequence[Panel] = ()
    seq: int = 0
    """The event after which it shows the board, if it does."""
    chat_id: int | None = None
    """The last message of the game's chat that it carries."""
    footer: list[Link] = field(default_factory=list)
    receipt: Receipt | None = None
    unsubscribe: str | None = None
    later_blocks: list[Block] = field(default_factory=list)
    """What can wait until after the pictures."""
    label: str = ""
    """What sort of mail this is, in a word or two, for the sender's name in an inbox's list."""
    figures: Sequence[Figure] = ()
    """They come after `blocks`."""

    def translated(self) -> "Letter":
        """Put every `Message` into the present reader's language, so that it can be measured."""
        return Letter(*(_translated(getattr(self, each.name)) for each in fields(self)))

    @property
    def suggested(self) -> Suggested | None:
        lists = [block for block in (*self.blocks, *self.later_blocks) if block.offers]
        for at, block in enumerate(lists):
            if block.suggests:
                turns = [offer.move for offer in block.offers]
                return Suggested(turns, at > 0, at < len(lists) - 1)
        return None

    @property
    def preview(self) -> str:
        """What an inbox's list shows beside the subject, which is the same for a whole game."""
        told = (block for block in self.blocks if block.lines and not block.language)
        # A list tells a story, whose end is the news.
        lines = [block.lines[-1 if block.style == "list" else 0] for block in told]
        sentences = dict.fromkeys([as_sentence(self.headline), *lines[:3]])
        return shortened(joined(sentences, "sentences"), 160)


def as_sentence(heading: str) -> str:
    heading = translate(heading)
    return heading if heading.endswith(("?", "？")) else translate(_SENTENCE, heading=heading)


def as_heading(sentence: str) -> str:
    return translate(sentence).removesuffix(translate(_SENTENCE, heading=""))


def _translated(part: Any) -> Any:
    if isinstance(part, str):
        return translate(part)
    if not isinstance(part, list | tuple):
        return part
    return getattr(part, "_make", type(part))(map(_translated, part))


def given_blocks(details: Json) -> list[Block]:
    """The words that were chosen by whoever queued the mail."""
    passages = [{"lines": details["lines"]}] if details.get("lines") else []
    return [
        Block(
            passage.get("title", ""),
            passage.get("lines", ()),
            [Offer(move, effect) for move, effect in passage.get("offers", ())],
            style="warning" if passage.get("warning") else "prose",
        )
        for passage in (*passages, *details.get("passages", ()))
    ]


def letter_outside_games(details: Json) -> Letter:
    subject = details.get("subject") or details.get("headline") or gettext("Your mail to Turnpost")
    link = Link(**details["link"]) if "link" in details else None
    return Letter(subject, details.get("headline") or subject, "", given_blocks(details), link)
