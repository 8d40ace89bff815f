"""A game's events as one of its players may read them while it still has secrets."""

from collections.abc import Sequence

from turnpost.domain.canonical import Json
from turnpost.domain.events import timestamp
from turnpost.domain.game import Entry
from turnpost.domain.perspective import Perspective
from turnpost.service.boards.story import tell


def chronicle(viewer: Perspective, names: Sequence[str], entries: Sequence[Entry]) -> list[Json]:
    return [
        {
            "seq": entry.event.seq,
            "type": entry.event.type,
            "seat": entry.event.seat,
            "channel": entry.event.channel,
            "at": timestamp(entry.event.at),
            "data": viewer.data(entry),
            "hash": entry.event.hash,
            "undone": viewer.is_undone(entry),
            "narration": tell(viewer, names, entry),
        }
        for entry in entries
    ]
