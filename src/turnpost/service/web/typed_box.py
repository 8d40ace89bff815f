"""The box for typed moves after a refusal: what stays in it, and where a command belongs."""

from bisect import bisect_right
from collections.abc import Sequence

from turnpost.domain.errors import Invalid
from turnpost.domain.messages import msg, sentences
from turnpost.service.boards.lexicon import normalised
from turnpost.service.mail.incoming.commands import recognise

_ONLY_MOVES = msg("This box takes only moves.")
_PLACES = {
    ("help", "moves"): msg("Under it, open “How moves are written”."),
    ("preview",): msg("Type the moves alone, and press “Try it”."),
    ("undo",): msg("To take moves back, open “Undo”."),
    ("say", "note", "notes"): msg("For messages and notes, open “Chat”."),
    ("queue", "unqueue"): msg("For standing orders, open “Orders”."),
    ("resign", "abandon", "snooze", "mute", "unmute"): msg("You can do that from the menu."),
    (
        *("away", "name", "language", "time zone", "quiet hours", "digest", "remind"),
        *("unsubscribe", "subscribe", "text only", "pictures on", "mail only", "settings"),
    ): msg("You can do that under “Account”."),
}
_BY_MAIL = msg("That is a command for a reply by mail.")


def misplaced_command(text: str) -> Invalid | None:
    """If `text` is one of mail's commands, a refusal that says where the pages have it."""
    call = recognise(text)
    if not call or call.arguments is None:
        return None
    places = (place for names, place in _PLACES.items() if call.command.name in names)
    return Invalid(sentences(_ONLY_MOVES, next(places, _BY_MAIL)))


def rest_as_typed(typed: str, unplayable: Sequence[str]) -> str:
    """What was typed, from the first of its `unplayable` passages on."""
    plain = normalised(typed)
    start = len(plain)
    for passage in reversed(unplayable):
        start = plain.rfind(normalised(passage), 0, start)
        if start < 0:
            return "; ".join(unplayable)

    def plain_length(cut: int) -> int:
        return len(normalised(f"{typed[:cut]}x")) - 1

    return typed[bisect_right(range(len(typed) + 1), start, key=plain_length) - 1 :]
