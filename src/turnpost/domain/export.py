"""An ended game as one JSON document, and reading such a document back."""

import json
import re
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from turnpost.domain.canonical import Json
from turnpost.domain.errors import Conflict, Invalid
from turnpost.domain.game import Game
from turnpost.domain.messages import msg
from turnpost.domain.recording import MAX_EVENTS
from turnpost.domain.wording import printable

EXPORT_FORMAT = "turnpost-log/1"
MAX_EXPORT_BYTES = 32 * 2**20
MAX_EXPORT_EVENTS = 2 * MAX_EVENTS
MAX_EXPORT_BRACKETS = 1_000_000
MAX_NAME_LENGTH = 60

NAMELESS = msg("Player {number}")
OPEN_SEAT = msg("Open seat")


class UnreadableExport(Invalid):
    code = "unreadable-export"


class Export(NamedTuple):
    events: list[Json]
    """Each with its own `hash` beside the fields that were hashed."""
    names: Sequence[str]
    """Not part of the log, and so not verified."""
    replaced: Mapping[int, str] = MappingProxyType({})
    """The names of those who lost their seats, by the event that handed each over. Likewise."""

    def seat_names(self, game: Game) -> list[str]:
        """One name for each seat, whatever the file holds."""
        given = dict(enumerate(self.names))
        return [
            given.get(seat) or NAMELESS.filled(number=seat + 1) for seat in range(len(game.holders))
        ]

    def replaced_names(self, game: Game) -> dict[int, str]:
        """Those of `replaced` in whose events a seat was lost, whatever the file holds."""
        hand_overs = (event.seq for event, _ in game.entries if event.type == "handed_over")
        losses = [*hand_overs, *game.reopenings]
        return {seq: name for seq in losses if (name := self.replaced.get(seq))}

    def document(self) -> Json:
        document = {"format": EXPORT_FORMAT, "names": list(self.names), "events": self.events}
        replaced = [{"seq": seq, "name": name} for seq, name in sorted(self.replaced.items())]
        return document | {"replaced": replaced} if replaced else document


def export(game: Game, names: Sequence[str]) -> Export:
    if not game.over:
        raise Conflict(msg("A game can be exported and audited only when it is over."))
    events = [json.loads(event.text) | {"hash": event.hash} for event, _ in game.entries]
    return Export(events, names)


def read_export(raw: bytes) -> Export:
    """Read a file however an editor saved it. Whether it tells the truth is for the audit."""
    document = _parse(raw)
    if not isinstance(document, dict) or not str(document.get("format")).startswith("turnpost-"):
        raise UnreadableExport(msg("This is JSON, but not a game exported from Turnpost."))
    if document["format"] != EXPORT_FORMAT:
        found = f"{document['format']!r:.40}"
        raise UnreadableExport(
            msg(
                "This export is in {found}; this release reads {known}.",
                found=found,
                known=EXPORT_FORMAT,
            )
        )
    events, names = document.get("events"), document.get("names", [])
    if not isinstance(events, list) or not events or not all(isinstance(e, dict) for e in events):
        raise UnreadableExport(msg("This export has no list of events."))
    if len(events) > MAX_EXPORT_EVENTS:
        raise UnreadableExport(
            msg("An export has at most {most:,} events.", most=MAX_EXPORT_EVENTS)
        )
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise UnreadableExport(msg("This export's names are not a list of texts."))
    replaced = _read_replaced(document.get("replaced", []))
    return Export(events, [_name(name) for name in names], replaced)


def _read_replaced(listed: object) -> dict[int, str]:
    replaced = {}
    for each in listed if isinstance(listed, list) else [None]:
        match each:
            case {"seq": int(seq), "name": str(name)}:
                replaced[seq] = _name(name)
            case _:
                raise UnreadableExport(
                    msg("This export's replaced players each need a seq and a name.")
                )
    return replaced


def _name(text: str) -> str:
    return printable(text[:MAX_NAME_LENGTH]).strip()


def _parse(raw: bytes) -> object:
    if len(raw) > MAX_EXPORT_BYTES:
        raise UnreadableExport(
            msg("An export has at most {most} MiB.", most=MAX_EXPORT_BYTES // 2**20)
        )
    if not raw.strip():
        raise UnreadableExport(msg("The file is empty."))
    # An empty list takes two bytes in a file, and thirty times that in memory.
    if raw.count(b"[") + raw.count(b"{") > MAX_EXPORT_BRACKETS:
        raise UnreadableExport(
            msg("An export has at most {most:,} lists and objects.", most=MAX_EXPORT_BRACKETS)
        )
    try:
        # Given bytes, `json` finds the encoding and skips a byte order mark.
        return json.loads(raw, object_pairs_hook=_unique, parse_float=_whole, parse_constant=_whole)
    except json.JSONDecodeError as error:
        # All that is left may be the start of a number, a word or an escape.
        stub = re.fullmatch(r"[\w\\.+-]{0,6}", error.doc[error.pos :].strip())
        cut_off = error.doc.lstrip().startswith("{") and (stub or "Unterminated" in error.msg)
        problem = (
            msg("The file is cut off: reading stopped at line {line}, column {column}.")
            if cut_off
            else msg("The file is not JSON: reading stopped at line {line}, column {column}.")
        )
        raise UnreadableExport(problem.filled(line=error.lineno, column=error.colno)) from None
    except UnicodeDecodeError:
        raise UnreadableExport(
            msg("The file is not text in UTF-8 or UTF-16, or is cut off.")
        ) from None
    except (RecursionError, ValueError):
        raise UnreadableExport(
            msg("The file is nested too deeply, or has an endless number.")
        ) from None


def _unique(pairs: list[tuple[str, object]]) -> Json:
    # Readers differ on which of two equal keys counts, so one file could tell two stories.
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise UnreadableExport(msg("An object in the file has the same key twice."))
    return fields


def _whole(text: str) -> int:
    """Some tools write 3 as 3.0, which RFC 8785 holds to be the same number."""
    if not float(text).is_integer():
        raise UnreadableExport(
            msg("A log holds only whole numbers, but the file has {text}.", text=text[:20])
        )
    return int(float(text))
