"""An account's open games, sorted by what they want of it."""

from typing import NamedTuple

from sqlalchemy import Connection

from turnpost.domain.game import OPEN
from turnpost.service.games.listing import Listed, games_of
from turnpost.service.games.lobby import MAX_OPEN_GAMES


class Agenda(NamedTuple):
    invitations: list[Listed]
    yours: list[Listed]
    """Those that wait for the account, the one that has waited longest first."""
    theirs: list[Listed]


def agenda_of(db: Connection, account_id: str) -> Agenda:
    # Invitations come on top of the games that one may open oneself.
    games = games_of(db, account_id, limit=2 * MAX_OPEN_GAMES, statuses=OPEN)
    games.sort(key=lambda game: game.updated_at)
    joined = [game for game in games if game.holders[game.seat] not in ("invited", "declined")]
    return Agenda(
        [game for game in games if game.holders[game.seat] == "invited"],
        [game for game in joined if game.seat in game.waiting_for],
        [game for game in reversed(joined) if game.seat not in game.waiting_for],
    )
