"""Every command that mail understands. The parser, `help` and the guide all follow this table.

The ways to write each are in the phrasebooks, under its name.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from turnpost.domain.messages import msg, pmsg
from turnpost.domain.notation import tidy
from turnpost.service.boards.lexicon import common_lexicon, normalised
from turnpost.service.boards.senses import Role
from turnpost.service.language import ENGLISH
from turnpost.service.language.phrasebook import (
    Phrasebook,
    language_named,
    level_named,
    phrasebooks,
    phrasebooks_for,
)

Timing = Literal["at once", "in turn", "after moves"]
"""Moves in one mail stand or fall together, unless a command that is "in turn" parts them."""


class Command(NamedTuple):
    name: str
    usage: str
    """What `help` tells a player to write. Their language's phrasebook must understand it."""
    meaning: str
    timing: Timing = "at once"


class Call(NamedTuple):
    command: Command
    arguments: dict[str, str] | None
    """None if the line was meant as this command but cannot be read."""


# fmt: off
SECTIONS: dict[str, tuple[Command, ...]] = {
    pmsg("kind of command", "Playing"): (
        Command("moves", pmsg("command", "moves"), msg("list your legal moves")),
        Command("status", pmsg("command", "status"), msg("show the board as it is now")),
        Command("preview", pmsg("command", "preview MOVES"),
                msg("show what moves would do, without playing them"), "after moves"),
        Command("undo", pmsg("command", "undo [to N]"),
                msg("take back the moves you last sent, or all after event N"), "in turn"),
        Command("standings", pmsg("command", "standings"), msg("show this game’s league")),
        Command("yes", pmsg("command", "yes"), msg("agree to what the mail asks"), "in turn"),
        Command("no", pmsg("command", "no"), msg("refuse what the mail asks"), "in turn"),
        Command("ratings", pmsg("command", "ratings"), msg("list the club’s ratings")),
        Command("help", pmsg("command", "help"), msg("list the commands and the game’s moves")),
    ),
    msg("Joining and leaving"): (
        Command("join", pmsg("command", "join [NONCE]"),
                msg("take your seat; 64 hex digits add to the shuffle"), "in turn"),
        Command("decline", pmsg("command", "decline"), msg("turn an invitation down"), "in turn"),
        Command("cancel", pmsg("command", "cancel"),
                msg("call off your own game before it starts"), "in turn"),
        Command("resign", pmsg("command", "resign"),
                msg("leave the game; you are asked to confirm"), "after moves"),
        Command("abandon", pmsg("command", "abandon"),
                msg("propose to end the game without a winner"), "after moves"),
        Command("rematch", pmsg("command", "rematch"), msg("invite the same people to a new game")),
        Command("review", pmsg("command", "review"),
                msg("after the game, see your costliest decisions")),
    ),
    msg("Planning and talking"): (
        Command("queue", pmsg("command", "queue MOVES [or MOVES]"),
                msg("leave a standing order for your next decision"), "after moves"),
        Command("unqueue", pmsg("command", "unqueue"), msg("cancel your standing orders")),
        Command("say", pmsg("command", "say: TEXT"), msg("tell the other players something")),
        Command("note", pmsg("command", "note: TEXT"), msg("add to your private notes")),
        Command("notes", pmsg("command", "notes [clear]"), msg("show your notes, or delete them")),
    ),
    pmsg("kind of command", "Waiting"): (
        Command("snooze", pmsg("command", "snooze 2d"),
                msg("hold this game’s reminders for a while")),
        Command("mute", pmsg("command", "mute"), msg("hold this game’s turn mails and reminders")),
        Command("unmute", pmsg("command", "unmute"), msg("end a mute or snooze")),
        Command("away", pmsg("command", "away until DATE"),
                msg("pause your clocks and reminders in every game")),
        Command("back", pmsg("command", "back"), msg("end your absence early")),
        Command("nudge", pmsg("command", "nudge"),
                msg("remind whoever the game waits for, once a day"), "after moves"),
    ),
    msg("When somebody holds up the game"): (
        Command("more time", pmsg("command", "more time [for NAME] [2d]"),
                msg("give a player longer"), "after moves"),
        Command("bot turn", pmsg("command", "bot turn [for NAME]"),
                msg("have the bot play a turn that has run out"), "after moves"),
        Command("hand over", pmsg("command", "hand over [NAME]"),
                msg("give that seat to the bot for good"), "after moves"),
        Command("replace", pmsg("command", "replace [NAME] with ADDRESS"),
                msg("invite somebody else to that seat"), "after moves"),
    ),
    msg("Your settings"): (
        Command("name", pmsg("command", "rename TEXT"), msg("change the name that the others see")),
        Command("language", pmsg("command", "language English"),
                msg("choose the language of your mail and pages")),
        Command("time zone", pmsg("command", "time zone Europe/Berlin"),
                msg("set the zone for dates and hours")),
        Command("quiet hours", pmsg("command", "quiet hours 22-8"),
                msg("hold mail during these hours, or “off”")),
        Command("digest", pmsg("command", "digest 18"),
                msg("get all waiting turns at that hour, or “off”")),
        Command("remind", pmsg("command", "remind 12h"),
                msg("set the wait before the first reminder, or “default”")),
        Command("unsubscribe", pmsg("command", "unsubscribe"),
                msg("stop all mail but answers to your own"), "after moves"),
        Command("subscribe", pmsg("command", "subscribe"), msg("have mail again")),
        Command("text only", pmsg("command", "text only"), msg("get plain text, without pictures")),
        Command("pictures on", pmsg("command", "pictures on"), msg("get pictures again")),
        Command("mail only", pmsg("command", "mail only"), msg("remove your chat channel")),
        Command("settings", pmsg("command", "settings"), msg("show these settings")),
    ),
}
# fmt: on

COMMANDS = tuple(command for section in SECTIONS.values() for command in section)

RESIGNATION = "resignation"
PROPOSAL = "proposal"
"""These two questions are asked only by an answer."""
_YES, _NO = pmsg("command", "yes"), pmsg("command", "no")
ANSWERS: dict[str, tuple[tuple[str, str], ...]] = {
    "invitation": (
        (pmsg("command", "join"), msg("take your seat")),
        (pmsg("command", "decline"), msg("turn the invitation down")),
    ),
    "undo-request": ((_YES, msg("agree to the undo")), (_NO, msg("keep the game as it is"))),
    "abandon-request": ((_YES, msg("abandon the game")), (_NO, msg("play on"))),
    PROPOSAL: ((_YES, msg("play that")), (_NO, msg("leave it"))),
    RESIGNATION: ((_YES, pmsg("what a yes does", "resign")), (_NO, msg("play on"))),
}
"""The commands that answer each question."""

# A second capital, as in "Say That was mean!", shows where a message begins.
_SENTENCE_CASE = re.compile(r"[A-Z][a-z]+\s+(?:[a-z]|I\b)")
_LIST_MARK = re.compile(r"^(?:(?:[-*•]|\d\d?[.)]|(?:and )?then,?) |・ ?)")

_LONGEST_PHRASE = 400
_QUOTES = "\"'`“”„‘’«»「」『』"
# The other short ones are each one slip away from somebody's name, such as Joni or Nate.
_MISTYPED = [each for each in COMMANDS if len(each.name) > 4 or each.name in ("undo", "help")]


def bare(line: str) -> str:
    """A tidied line, without the bullets, quotation marks and courtesies put around it."""
    words = _LIST_MARK.sub("", tidy(line[:_LONGEST_PHRASE])).rstrip("!。 ")
    if words[:1] in _QUOTES:
        words = words.rstrip(":,")  # As it stood in the mail from which it was copied.
    words = words.strip(_QUOTES)
    for book in phrasebooks_for(words):
        words = book.without("line.courtesy", words).strip(_QUOTES)
    return words


def recognise(line: str) -> Call | None:
    """The command that a line is, or is meant to be. None for prose, and for a game's moves."""
    call = resembles(line)
    if not (call and call.arguments and "text" in call.arguments):
        return call
    if call.command.name == "name":
        return None if any(b.finds("line.title", line) for b in phrasebooks_for(line)) else call
    if not _SENTENCE_CASE.match(line):
        return call
    # Phones begin every line with a capital, so "Say well played" has to remain chat.
    [opening, *_] = common_lexicon(ENGLISH).scan(normalised(line[:_LONGEST_PHRASE]))
    return None if Role.IDIOM in opening.roles else call


def resembles(line: str) -> Call | None:
    """The same, but even for a line that reads as a sentence, such as "Note taken"."""
    tidied = tidy(line[:_LONGEST_PHRASE])
    books = phrasebooks_for(tidied)
    words = _reworded(bare(line), books)
    for command in COMMANDS:
        readings = [
            (found, book)
            for book in books
            for pattern in book.patterns(f"commands.{command.name}")
            if (found := pattern.fullmatch(tidied if "text" in pattern.groupindex else words))
        ]
        if readings:
            # What one language cannot read it takes for part of a name: "延長 小美 兩天".
            found, book = min(readings, key=lambda each: len(each[0].groupdict().get("who") or ""))
            return Call(command, _arguments(found, line, book))
    for command in COMMANDS:
        if any(book.match(f"attempts.{command.name}", words) for book in books):
            return Call(command, None)
    first, space, rest = words.partition(" ")
    for command in _MISTYPED:
        if _is_slip(first, command.name) and phrasebooks()[ENGLISH].match(
            f"commands.{command.name}", command.name + space + rest
        ):
            return Call(command, None)
    return None


def _reworded(words: str, books: Sequence[Phrasebook]) -> str:
    for book in books:
        sentence = book.without("line.apology", words)
        for wording, command in book.rewordings("rewordings"):
            if "?" not in sentence and (found := wording.fullmatch(sentence)):
                return found.expand(command)
    return words


def _arguments(found: re.Match[str], line: str, book: Phrasebook) -> dict[str, str]:
    arguments = {name: value for name, value in found.groupdict().items() if value}
    if "text" in arguments:
        arguments["text"] = _as_typed(found, line)
    if seat := arguments.pop("seat", None):
        arguments["who"] = f"seat {book.words('seats')[seat]}"
    for group in ("level", "level_after"):
        if level := arguments.pop(group, None):
            arguments["to"] = f"bot:{level_named(level)}"
    if name := arguments.get("language"):
        arguments["language"] = language_named(name) or name
    return arguments


def _as_typed(found: re.Match[str], line: str) -> str:
    """Return the part of a line that became the group `text` when the line was tidied."""

    def tidied_length(cut: int) -> int:
        return len(tidy(f"{line[:cut]}x")) - 1

    cuts, (start, end) = range(_LONGEST_PHRASE + 1), found.span("text")
    rest = end == len(found.string)
    stop = None if rest else bisect_right(cuts, end, key=tidied_length) - 1
    return line[bisect_left(cuts, start, key=tidied_length) : stop].strip()


def _is_slip(word: str, name: str) -> bool:
    if word[:1] != name[0] or abs(len(word) - len(name)) > 1 or not word.isalpha():
        return False
    return sorted(word) == sorted(name) or SequenceMatcher(None, word, name).ratio() > 0.86
