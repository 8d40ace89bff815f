"""What a reply asks for: its moves and commands in order, without the greetings and prose."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from turnpost.domain.game import Game
from turnpost.domain.notation import MAX_MOVE_LENGTH, tidy
from turnpost.domain.playing import MAX_MOVES
from turnpost.service.mail.incoming.decoding import texts
from turnpost.service.mail.incoming.letter import Letter
from turnpost.service.mail.incoming.limits import MAX_COMMANDS, MAX_LINES, Excessive
from turnpost.service.mail.incoming.phrasebook import REST_OF_THE_STAGE, Call, bare, recognise
from turnpost.service.mail.incoming.quoting import own_lines

IsMove = Callable[[str], bool]

# Outgoing mail puts one of these before any line that could otherwise be read as a command.
_OUR_MARKS = ("·", "→", "|")
_SEMICOLON = re.compile("[;；]")
_WRAPPED_AT = range(70, 79)


class Line(NamedTuple):
    text: str
    """As typed."""
    call: Call | None = None
    """None for a move."""


def script_of(letter: Letter, game: Game) -> list[Line]:
    def is_move(text: str) -> bool:
        words = bare(text)[:MAX_MOVE_LENGTH]
        return bool(game.position and game.rules.looks_like_move(game.position.state, words))

    return next(filter(None, (read_script(text, is_move) for text in texts(letter.mime()))), [])


def read_script(text: str, is_move: IsMove) -> list[Line]:
    lines = _unwrapped(_within_limit(own_lines(text)), is_move)
    script = [each for line in lines for each in _read(line, is_move)]
    commands = sum(1 for line in script if line.call)
    if commands > MAX_COMMANDS:
        raise Excessive(f"It has more than {MAX_COMMANDS} commands.")
    if len(script) - commands > MAX_MOVES:
        raise Excessive(f"It has more than {MAX_MOVES} moves.")
    return script


def _within_limit(lines: Iterable[str]) -> Iterator[str]:
    pieces, previous = 0, ""
    for line in lines:
        pieces += len(_SEMICOLON.findall(line)) + bool(line)
        if pieces > MAX_LINES:
            raise Excessive(f"It has more than {MAX_LINES} lines outside the quotation.")
        if line or previous:
            yield line
        previous = line


def _read(line: str, is_move: IsMove) -> list[Line]:
    """A line is all prose or all instructions: beside a move, nonsense is a mistyped move."""
    if line.startswith(_OUR_MARKS):
        return []
    found, rest = [], line
    while rest:
        whole = _call(rest.strip(), is_move)
        if whole and _takes_the_rest(whole):
            found.append(Line(rest.strip(), whole))
            break
        piece, rest = [*_SEMICOLON.split(rest, maxsplit=1), ""][:2]
        if any(map(str.isalnum, piece)):
            found.append(Line(piece.strip(), _call(piece.strip(), is_move)))
    moves = [each for each in found if not each.call]
    meant = (found and found[0].call) or any(is_move(move.text) for move in moves)
    return found if meant else []


def _takes_the_rest(call: Call) -> bool:
    return call.command.name in ("say", "note", "queue", "preview")


def _call(text: str, is_move: IsMove) -> Call | None:
    call = recognise(text)
    if call and call.command.name in ("queue", "preview"):
        # "Queue at the shop was endless" is no standing order.
        words = re.split(r"[\s;|]+", tidy(text[:MAX_MOVE_LENGTH]))[1:]
        openings = (" ".join(words[:length]) for length in (1, 2, 3))
        return call if len(words) <= 1 or any(map(is_move, openings)) else None
    repeated = REST_OF_THE_STAGE.search(bare(text))
    if not call and repeated and is_move(repeated.string[: repeated.start()]):
        return recognise(f"queue {text}")
    return call


def _unwrapped(lines: Iterable[str], is_move: IsMove) -> list[str]:
    """Join the lines that a mail client broke without saying so."""
    joined: list[str] = []
    previous = ""
    for line in lines:
        full = line and len(previous) in range(
            _WRAPPED_AT.start - len(line.split()[0]), _WRAPPED_AT.stop
        )
        if full and previous and _runs_on(joined[-1], line, is_move):
            joined[-1] += f" {line}"
        else:
            joined.append(line)
        previous = line
    return joined


def _runs_on(start: str, line: str, is_move: IsMove) -> bool:
    before = _read(start, is_move)
    opening = _SEMICOLON.split(line)[0]
    stands_alone = bool(recognise(opening)) or is_move(opening)
    last_word = len(line.split()) == 1 and start[-1] not in ".!?:)"
    if not before:
        # "... thanks for all your\nhelp."
        return last_word and line.endswith(".")
    if before[-1].call and before[-1].call.command.name in ("say", "note"):
        return last_word or not stands_alone
    if before[-1].call and _takes_the_rest(before[-1].call) and not start.endswith("."):
        # What is only queued or previewed must never be taken for a move.
        return stands_alone or not line[0].isupper() or opening != line
    goes_on = opening != line or not line[0].isupper() or any(map(str.isdigit, line.split()[0]))
    return goes_on and not stands_alone
