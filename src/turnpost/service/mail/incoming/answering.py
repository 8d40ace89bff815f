"""Step 5: the answer, which takes shape while a reply is executed and is then queued."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from turnpost.domain.events import IN_PERSON
from turnpost.domain.game import Game
from turnpost.domain.messages import listing, msg, pmsg, sentences
from turnpost.domain.table.moving import has_seen_board
from turnpost.service.boards.story import Presenter
from turnpost.service.games.transaction import GameTransaction
from turnpost.service.language import current_language
from turnpost.service.mail.incoming.commands import ANSWERS, PROPOSAL, RESIGNATION, resembles
from turnpost.service.mail.incoming.parsing import Script
from turnpost.service.mail.incoming.reply_limits import LAST_ANSWER, spend_answer
from turnpost.service.notifications.notices import post
from turnpost.service.notifications.questions import open_questions
from turnpost.service.reading.picking import Shown
from turnpost.service.reading.rehearsal import Writer
from turnpost.service.store import inbox
from turnpost.service.store.inbox import InboxRow, Outcome
from turnpost.service.store.outbox_rows import Passage

Handler = Callable[..., None]
"""Takes the reply, and the command's arguments by name."""

NOT_DONE = msg("That was not done")
WITHDRAW = ((pmsg("command", "no"), msg("withdraw your request")),)
"""All that is left to decide for whoever has asked for an undo."""
HELP = pmsg("command", "help"), msg("list what you can write")
MORE = msg("There was more.")
"""Follows a list that was cut short."""

_MOST_SKIPPED_NAMED = 5
_PARTLY = msg("Only part of your reply went through")

_LONGEST_QUOTE = 100


Proposal = tuple[Sequence[str], Sequence[str]]
"""Canonical moves, and the words that are to be read once the last has turned something up."""


class Waits(Exception):
    """A command was accepted, but the board that the next lines expect is not there yet."""


class Question(NamedTuple):
    """What `yes` and `no` mean in a reply to some mail."""

    topic: str
    about: int | None


@dataclass
class Reply:
    tx: GameTransaction
    seat: int
    seen: int
    """The event after which the player has seen the board."""
    question: Question
    """The one in the mail that is replied to."""
    late_seat: int | None
    """Whose time has run out, if that mail said so."""
    asks: Question | None = None
    """A new one, for the answer to put."""
    proposed: Proposal = (), ()
    """By the mail that is replied to."""
    shown: Shown = field(default_factory=Shown)
    """The suggestions of that mail."""
    proposal: Proposal | None = None
    """By the answer."""
    skipped: list[str] = field(default_factory=list)
    """What was taken for a remark, but could have been meant as a move."""
    passages: list[Passage] = field(default_factory=list)
    headline: str | None = None
    trouble: str | None = None
    """The headline for the first thing that went wrong."""
    advanced: bool = False
    """Whether a move was played or a seat taken, which no robot can do for long."""
    wants_board: bool = False
    shown_last: list[Callable[["Reply"], Passage]] = field(default_factory=list)
    language: str = field(default_factory=lambda: current_language().code)
    """That of the answer, which the reply itself may change."""
    new_subject: bool = False
    """Whether the thread takes a subject in that language, as it may until a guest has joined."""
    wants_review: bool = False

    @property
    def game(self) -> Game:
        return self.tx.game

    @property
    def presenter(self) -> Presenter:
        return self.tx.stored.presenter(self.seat)

    @property
    def writer(self) -> Writer:
        return Writer.of(self.presenter)

    def tell(self, headline: str, *lines: str) -> None:
        """Add to the answer. The first headline leads it, unless something goes wrong."""
        self.headline = self.headline or headline
        if lines:
            self.passages.append({"lines": lines})

    def show(self, headline: str, passage: Callable[["Reply"], Passage]) -> None:
        """Show something once, as it stands when every line has been obeyed."""
        self.headline = self.headline or headline
        if passage not in self.shown_last:
            self.shown_last.append(passage)

    def warn(self, headline: str, *lines: str, offers: Iterable[tuple[str, str]] = ()) -> None:
        self.trouble = self.trouble or headline
        self.passages.append({"lines": lines, "offers": list(offers), "warning": True})


def quoted(*texts: str) -> str:
    cut = (f"{text[:_LONGEST_QUOTE]}…" if text[_LONGEST_QUOTE:] else text for text in texts)
    return listing(msg("“{text}”", text=text) for text in cut)


def is_open(reply: Reply, question: Question) -> bool:
    """Whether `yes` or `no` would still settle this question. An asker can withdraw with `no`."""
    game, (topic, about) = reply.game, question
    if topic == PROPOSAL:
        return game.status == "running" and has_seen_board(game, reply.seat, about or 0)
    if topic == RESIGNATION:
        # Whoever plays on has thought better of it.
        since = (event for event, _ in game.entries[about:])
        played_on = any(event.seat == reply.seat and event.channel in IN_PERSON for event in since)
        return game.status == "running" and reply.seat in game.humans and not played_on
    if is_own_request(reply, question):
        return True
    return topic != "turn" and question in open_questions(game, reply.seat).items()


def is_own_request(reply: Reply, question: Question) -> bool:
    """Whether this is about an undo that the player has asked for, and that is still open."""
    request = reply.game.undo_request
    return bool(request and request.by == reply.seat and question == ("undo-request", request.id))


def queue_answer(reply: Reply, row: InboxRow, message_id: str | None, content_hash: str) -> None:
    """Note what came of the message, and answer it unless its sender has had enough answers."""
    tx = reply.tx
    if reply.advanced:
        inbox.amend(tx, row, outcome="played")
    else:
        outcome: Outcome = "corrected" if reply.trouble else "answered"
        left = spend_answer(tx, row, tx.account_id, outcome, content_hash)
        if not left:
            return
        if left == 1:
            reply.passages.append({"lines": [LAST_ANSWER]})
    mixed = reply.trouble and (reply.advanced or (reply.headline and reply.trouble == NOT_DONE))
    details: dict[str, object] = {
        "headline": _PARTLY if mixed else reply.trouble or reply.headline,
        "passages": reply.passages,
        "seen": reply.seen,
        "board": reply.wants_board,
        "after": tx.stored_seq,
        "in_reply_to": message_id,
    }
    if reply.wants_review:
        details["review"] = True
    if reply.new_subject:
        details["new_subject"] = True
    if reply.asks and reply.asks.topic == PROPOSAL:
        details["proposal"] = reply.proposal
    if reply.asks:
        details["asks"] = reply.asks.topic
    about = reply.asks.about if reply.asks else None
    post(tx, reply.seat, "answer", about=about, details=details, account_id=tx.account_id)


def ask_again(reply: Reply) -> None:
    """Repeat a question that is still open, since the answer carries a fresh address."""
    topic = reply.question.topic
    wanted = topic != PROPOSAL and (reply.trouble or topic != RESIGNATION)
    if wanted and is_open(reply, reply.question):
        reply.asks = reply.question
        if is_own_request(reply, reply.question):
            reply.passages.append(
                {"title": msg("Your undo request is still open"), "offers": WITHDRAW}
            )
        else:
            reply.passages.append({"title": msg("Still to decide"), "offers": ANSWERS[topic]})


def explain_silence(reply: Reply, script: Script) -> None:
    offers = [HELP, (pmsg("command", "say: TEXT"), msg("tell the other players"))]
    reply.warn(
        msg("No move or command was found"),
        msg(
            "Your mail held no move or command, so nothing was done. "
            "Write your move above the quoted text, in your own words or as an example has it."
        ),
        offers=[] if script.skipped else offers,
    )


def name_skipped(skipped: Sequence[str]) -> Passage:
    """Name the lines that were taken for remarks, in case one was a mistyped move or command."""
    named = msg(
        "Taken for a remark, and not played: {texts}.",
        texts=quoted(*skipped[-_MOST_SKIPPED_NAMED:]),
    )
    lines: list[str] = [sentences(named, MORE) if skipped[_MOST_SKIPPED_NAMED:] else named]
    meant = dict.fromkeys(call.command for call in map(resembles, skipped) if call)
    if meant:
        lines.append(msg("If you meant a command, write it like this:"))
    return {"lines": lines, "offers": [(command.usage, command.meaning) for command in meant]}
