"""A game's events in words, as one viewer may know them."""

import logging
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from turnpost.domain.game import Entry
from turnpost.domain.perspective import Perspective
from turnpost.domain.position import Position
from turnpost.service.boards.board import Scene
from turnpost.service.boards.catalogue import board_for

log = logging.getLogger(__name__)

_SENTENCES = {
    "created": "{who} opened the game.",
    "joined": "{who} joined.",
    "declined": "{who} declined to play.",
    "invitation_expired": "The invitation to {whom} expired.",
    "handed_over/bot": "{who} handed seat {seat} to the bot.",
    "handed_over/invited": "{who} invited a player to take seat {seat}.",
    "started": "The game began.",
    "resigned": "{who} resigned.",
    "undo_requested": "{who} asked to go back to the position after event {to}.",
    "undo_answered/True": "{who} agreed to the undo.",
    "undo_answered/False": "{who} said no to the undo.",
    "undo_expired": "The undo request expired.",
    "undone": "{who} took the game back to the position after event {to}.",
    "ran_out": "Time ran out for {whom}.",
    "extended": "{who} gave {whom} another {extra}.",
    "bot_called": "{who} had the bot play this turn for {whom}.",
    "went_away": "{who} is away until {until}.",
    "came_back": "{who} is back.",
    "outage_excused": "The service was down until {until}; that time counts against nobody.",
    "abandon_answered/True": "{who} is for abandoning the game.",
    "abandon_answered/False": "{who} wants to play on.",
    "finished/played": "The game is over: {winners} won.",
    "finished/resignation": "The game ended by resignation: {winners} won.",
    "abandoned/cancelled": "{who} cancelled the game.",
    "abandoned/agreement": "The game was abandoned by agreement.",
    "abandoned/silence": "{who} abandoned the game after a player's time had run out.",
    "abandoned/host": "The host abandoned the game.",
}


def tell(viewer: Perspective, names: Sequence[str], entry: Entry) -> list[str]:
    """What happened in one event, a sentence at a time."""
    event, position = entry
    if event.type != "moved":
        sentence = _sentence(names, entry)
        if event.type == "started" and position:
            return [sentence, *_if_it_can_be_told(viewer, names, position)]
        return [sentence]
    assert event.seat is not None
    # The narration of an undone move may name what it turned up, which is hidden again.
    withheld = viewer.game.fault or (viewer.is_undone(entry) and not viewer.game.over)
    told = _if_it_can_be_told(viewer, names, position) if position and not withheld else []
    return told or [f"{names[event.seat]} played “{viewer.data(entry)['move']}”."]


def narrate(viewer: Perspective, names: Sequence[str], step: Position) -> list[str]:
    """What one move did, in the game's own words."""
    game = viewer.game
    board, scene = board_for(game.ruleset_id), Scene(game.components, {}, viewer.sees_as, names)
    return [board.narrate(note, scene) for note in viewer.notes(step)]


def _if_it_can_be_told(viewer: Perspective, names: Sequence[str], step: Position) -> list[str]:
    try:
        return narrate(viewer, names, step)
    except Exception as error:  # An imported game may have pieces that its board has no words for.
        log.warning("Game %s has no words for event %s: %r", viewer.game.id, step.seq, error)
        return []


def in_words(names: Iterable[str]) -> str:
    *others, last = list(names) or ["nobody"]
    return f"{', '.join(others)} and {last}" if others else last


def span_in_words(span: timedelta) -> str:
    """In the largest unit of which there are two or more, or exactly one: "3 days", "36 hours"."""
    seconds = max(0, int(span.total_seconds()))
    for unit, size in (("day", 86_400), ("hour", 3_600), ("minute", 60)):
        if seconds == size:
            return f"1 {unit}"
        if seconds >= 2 * size:
            return f"{seconds // size} {unit}s"
    return "1 minute" if seconds > 60 else "under a minute"


def _sentence(names: Sequence[str], entry: Entry) -> str:
    event, data = entry.event, entry.event.data
    variants = (f"{event.type}/{data.get(key)}" for key in ("to", "accept", "reason"))
    sentence = _SENTENCES[next((key for key in variants if key in _SENTENCES), event.type)]
    return sentence.format(
        who="The host" if event.seat is None else names[event.seat],
        whom=names[data.get("seat", 0)],
        seat=data.get("seat", 0) + 1,
        to=data.get("to"),
        extra=span_in_words(timedelta(seconds=data.get("seconds", 0))),
        until="until" in data and f"{datetime.fromisoformat(data['until']):%-d %B %Y, %H:%M} UTC",
        winners=in_words(names[seat] for seat in data.get("winners", ())),
    )
