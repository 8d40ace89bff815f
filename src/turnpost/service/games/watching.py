"""What a member who has no seat may see of a game."""

from dataclasses import replace

from turnpost.domain.messages import Message, pmsg
from turnpost.service.context import Caller
from turnpost.service.games.open_seats import closes_at
from turnpost.service.games.transaction import StoredGame, load_game
from turnpost.service.store.seats import Seat

GUEST = pmsg("in place of a name", "Invited player")
"""Stands for somebody who never joined, and so has not agreed to be named to the club."""


def watched_game(caller: Caller, game_id: str) -> tuple[StoredGame, int | None]:
    """Load a game for one of its players, or else for a watcher, who has no seat."""
    stored = caller.site.read(load_game, caller.site, game_id)
    if stored.find_seat(caller.account_id) is None and is_watchable(stored):
        return for_a_watcher(stored), None
    return stored, stored.require_seat(caller.account_id)


def is_watchable(stored: StoredGame) -> bool:
    """Any member may also look at a table at which they could sit down."""
    begun = stored.game.position is not None
    return (begun and stored.settings.visibility == "members") or bool(closes_at(stored.game))


def for_a_watcher(stored: StoredGame) -> StoredGame:
    """Return a copy that keeps every secret, and names only those who have joined."""
    game, earlier = stored.game, {}
    joined = {
        seat for seat, taker in enumerate(game.entry(1).event.data["seats"]) if taker == "human"
    }
    for event, _ in game.entries:
        if event.type == "joined":
            joined.add(game.seat(event.seat))
        elif event.seq in stored.replaced:
            seat = game.seat(event.data.get("seat", event.seat))
            earlier[event.seq] = _named(stored.replaced[event.seq], agreed=seat in joined)
            joined.discard(seat)
    people = [_named(person, agreed=seat in joined) for seat, person in enumerate(stored.seats)]
    return replace(stored, seats=people, replaced=earlier, watched=True)


def _named(person: Seat, *, agreed: bool) -> Seat:
    # A bot, an open seat and an erased player have names of our own making.
    return person if agreed or isinstance(person.name, Message) else Seat(None, GUEST)
