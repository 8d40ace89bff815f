"""The club's lists of games, a page at a time: open tables, and games to watch."""

from typing import NamedTuple

from sqlalchemy import Connection

from turnpost.domain.game import NOT_JOINED
from turnpost.domain.messages import msg
from turnpost.service.errors import NotFound
from turnpost.service.games.watching import GUEST
from turnpost.service.store import summaries
from turnpost.service.store.summaries import ClubList, GameSummary

PAGE = 10


class GamesPage(NamedTuple):
    games: list[GameSummary]
    next: str | None
    """The `after` of the following page."""


def club_games(
    db: Connection, which: ClubList, account_id: str, after: str | None = None, limit: int = PAGE
) -> GamesPage:
    """List games for a member, newest first, without the names of those who have not joined."""
    found = summaries.games_listed_as(db, which, account_id, limit + 1, after)
    games = list(map(_for_members, found[:limit]))
    return GamesPage(games, games[-1].id if found[limit:] else None)


def open_table(db: Connection, start_of_id: str, account_id: str) -> GameSummary:
    found = summaries.open_tables_called(db, start_of_id, account_id)
    if len(found) != 1:
        raise NotFound(msg("No open table has that id. It may have filled up, or closed."))
    return _for_members(found[0])


def _for_members(game: GameSummary) -> GameSummary:
    hidden = {seat for seat, holder in enumerate(game.holders) if holder in NOT_JOINED}
    names = [
        GUEST if seat in hidden - {game.seat} else name for seat, name in enumerate(game.names)
    ]
    return game._replace(names=names)
