"""Lists of games: a player's agenda and lost seats, and stalled games for the host."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from sqlalchemy import Connection

from turnpost.domain.game import NOT_JOINED, OPEN
from turnpost.service.context import Site
from turnpost.service.games.seating import MAX_OPEN_GAMES
from turnpost.service.games.transaction import load_game
from turnpost.service.games.unread import count_unread
from turnpost.service.store import seats, summaries
from turnpost.service.store.events import creator_of
from turnpost.service.store.summaries import GameSummary

LOST_SEAT_LISTED = timedelta(days=14)
_MOST_LOST_SEATS = 10

Need = Literal["invitation", "move", "answer", "empty_seat", "late_player"]
"""Why a game waits for a player. An answer is one to an undo request or a proposal to abandon."""


class Agenda(NamedTuple):
    invitations: list[GameSummary]
    yours: list[GameSummary]
    """Those that wait for the account: first any with an empty seat, then the longest waiting."""
    theirs: list[GameSummary]


class Listing(NamedTuple):
    game: GameSummary
    needs: list[Need]
    unread: int
    """Messages in its chat."""


class Stalled(NamedTuple):
    since: datetime
    id: str
    ruleset: str
    status: str
    waiting_for: dict[int, str]
    """Seats and their names."""


class LostSeat(NamedTuple):
    at: datetime
    ruleset: str
    why: str
    name: str | None = None


def agenda_of(db: Connection, account_id: str) -> Agenda:
    # Invitations come on top of the games that one may open oneself.
    games = summaries.games_of(db, account_id, limit=2 * MAX_OPEN_GAMES, statuses=OPEN)
    games.sort(key=lambda game: game.updated_at)
    joined = [game for game in games if game.holders[game.seat] not in NOT_JOINED]
    yours = [game for game in joined if needs_of(db, game)]
    awaited = {game.id for game in yours}
    return Agenda(
        [game for game in games if game.holders[game.seat] == "invited"],
        sorted(yours, key=lambda game: not game.vacant),
        [game for game in reversed(joined) if game.id not in awaited],
    )


def needs_of(db: Connection, game: GameSummary) -> list[Need]:
    """List what a game wants of the account for which it was listed."""
    holder, seat = game.holders[game.seat], game.seat
    if game.status not in OPEN or holder not in ("invited", "human"):
        return []
    if holder == "invited":
        return ["invitation"]
    wanted: dict[Need, object] = {
        "move": seat in game.to_move,
        "answer": seat in game.waiting_for and seat not in game.to_move,
        # Before the start only the creator can fill an empty seat; later, any player can.
        "empty_seat": game.vacant and (game.status == "running" or creator_of(db, game.id) == seat),
        "late_player": game.overdue,
    }
    return [need for need, holds in wanted.items() if holds]


def list_for(db: Connection, account_id: str, games: Sequence[GameSummary]) -> list[Listing]:
    """Add to each of an account's games what it holds for them."""
    unread = count_unread(db, account_id, [game.id for game in games])
    return [Listing(game, needs_of(db, game), unread.get(game.id, 0)) for game in games]


def lost_seats(db: Connection, site: Site, account_id: str) -> list[LostSeat]:
    """Explain why games have lately gone from an account's list, the latest first."""
    found = []
    for game_id, at in seats.lost_since(
        db, account_id, site.now() - LOST_SEAT_LISTED, _MOST_LOST_SEATS
    ):
        stored = load_game(db, site, game_id)
        if why := stored.why_replaced(account_id):
            found.append(LostSeat(at, stored.game.ruleset_id, why, stored.settings.name))
    return found


def stalled_games(db: Connection, before: datetime) -> list[Stalled]:
    """List the open games in which nobody has acted since `before`, the longest silent first."""
    return [
        Stalled(
            game.silent_since or before,
            game.id,
            game.ruleset,
            game.status,
            {seat: game.names[seat] for seat in game.waiting_for},
        )
        for game in summaries.silent_games(db, before)
    ]
