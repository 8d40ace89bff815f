"""Where a mail's story begins, so that a player's thread tells each event once."""

from turnpost.domain.events import IN_PERSON
from turnpost.service.boards.story import Presenter
from turnpost.service.store.outbox_rows import OutboxRow, Thread


def told_until(shown: Presenter, seat: int, row: OutboxRow, thread: Thread) -> int:
    """Return the last event that this mail need not tell."""
    elsewhere = _known_without_mail(shown, seat)
    # An answer always tells what came of its reply.
    return max(thread.told, min(elsewhere, row.details.get("after", elsewhere)))


def _known_without_mail(shown: Presenter, seat: int) -> int:
    """Whoever moves by browser or API has seen the board. A newcomer goes on from the seat's."""
    game = shown.viewer.game
    for event, _ in reversed(game.entries):
        if event.type == "started":
            return event.seq - 1
        if event.type == "moved" and event.seat == seat:
            by_mail = event.channel == "mail" and shown.tenures.is_present(seat, event.seq)
            if event.channel in IN_PERSON and not by_mail:
                return event.seq - 1
    return game.seq
