"""The entries of a game's log, and the chain of hashes that binds each to those before it."""

import hashlib
import json
from datetime import UTC, datetime
from typing import Literal, NamedTuple

from turnpost.domain.canonical import Json, canonical_json
from turnpost.domain.chance import derive

EVENT_FORMAT = 1
NO_PREVIOUS = "0" * 64
SET_BACK = "clock_set_back"
"""The one type of event that is dated before the event that it follows."""

Channel = Literal["api", "web", "mail", "bot", "order", "clock", "auto", "host", "league"]
IN_PERSON: tuple[Channel, ...] = ("api", "web", "mail")

# Stored text has no white space around it, and `json.loads` spends a third of its time looking.
_DECODER = json.JSONDecoder()


class Actor(NamedTuple):
    """Who acts, how and when. Only players, bots and forced moves have a seat."""

    seat: int | None
    channel: Channel
    at: datetime


class Event(NamedTuple):
    seq: int
    type: str
    seat: int | None
    channel: Channel
    at: datetime
    data: Json
    text: str
    """The very text that is hashed and stored."""

    @property
    def hash(self) -> str:
        return sha256(self.text)


def sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def commitment(seed: str) -> str:
    return hashlib.sha256(bytes.fromhex(seed)).hexdigest()


def salt(seed: str, seq: int) -> str:
    """Without it, a face-down choice could be found by trying each card against the hash."""
    return derive(seed, "salt", seq)[:16].hex()


def timestamp(at: datetime) -> str:
    return at.astimezone(UTC).replace(tzinfo=None).isoformat(timespec="seconds") + "Z"


def seal(previous: Event | None, seed: str, by: Actor, kind: str, data: Json) -> Event:
    """Write the event that follows `previous`."""
    seq = previous.seq + 1 if previous else 1
    # Machines' clocks differ, but a log's times never run backwards without saying so.
    at = max(by.at, previous.at) if previous and kind != SET_BACK else by.at
    fields = {
        "v": EVENT_FORMAT,
        "seq": seq,
        "type": kind,
        "seat": by.seat,
        "channel": by.channel,
        "at": timestamp(at),
        "data": data,
        "prev": previous.hash if previous else NO_PREVIOUS,
        "salt": salt(seed, seq),
    }
    return read_event(canonical_json(fields))


def read_event(text: str) -> Event:
    """Read stored text. When the format changes, older events are upcast here, in memory."""
    fields, _ = _DECODER.raw_decode(text)
    if fields["v"] != EVENT_FORMAT:
        raise ValueError(f"event format {fields['v']!r:.20} needs a newer Turnpost")
    return Event(
        fields["seq"],
        fields["type"],
        fields["seat"],
        fields["channel"],
        datetime.fromisoformat(fields["at"]),
        fields["data"],
        text,
    )
