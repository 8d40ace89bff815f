"""How each kind of game mail begins: its headline, and what it has to say or ask."""

from collections.abc import Callable

from turnpost.service.mail.outgoing import asking, telling
from turnpost.service.mail.outgoing.letter import Block, Opening, given_blocks
from turnpost.service.mail.outgoing.queue import Owed
from turnpost.service.mail.outgoing.reader import Reader


def opening(reader: Reader, owed: Owed) -> Opening:
    details = owed.details
    if owed.kind == "reminder":
        return _reminder(reader, owed)
    if owed.kind == "overdue":
        return asking.overdue(reader, details["seat"])
    if "event" in details:
        write = telling.undo_result if owed.kind == "undo-result" else telling.news
        return write(reader, reader.game.entry(details["event"]).event)
    if owed.kind in _BY_KIND:
        return _BY_KIND[owed.kind](reader)
    default = "Your reply has been read" if owed.kind == "answer" else "News from your game"
    return Opening(details.get("headline") or default, given_blocks(details))


def seat_lost(reader: Reader, owed: Owed) -> Opening:
    """For somebody who is a stranger to the game by now, and is told nothing of it."""
    if "event" not in owed.details:
        return opening(reader, owed)
    words = f"The game of {reader.title} goes on without you. There is nothing that you need do."
    return Opening("Your seat has been given to another player", [Block(lines=[words])])


def _reminder(reader: Reader, owed: Owed) -> Opening:
    headline, blocks = _BY_KIND[owed.topic](reader)
    said = "it is your turn" if owed.topic == "turn" else headline
    return Opening(f"Reminder: {said}", [*given_blocks(owed.details), *blocks])


_BY_KIND: dict[str, Callable[[Reader], Opening]] = {
    "invitation": asking.invitation,
    "turn": lambda reader: Opening("It is your turn"),
    "undo-request": asking.undo_request,
    "abandon-request": asking.abandon_request,
    "game-over": telling.game_over,
}
