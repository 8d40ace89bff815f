"""A member's finished games that were not rated, from their summaries. No log is replayed."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, select

from turnpost.domain.game import NOT_JOINED, Holder
from turnpost.service.store import game_settings, seats, summaries
from turnpost.service.store.tables.club import game_settings as settings
from turnpost.service.store.tables.games import seeds


class Unrated(NamedTuple):
    game_id: str
    ruleset: str
    ended_at: datetime
    holders: list[Holder]
    scores: list[int]
    winners: list[int]
    name: str | None
    seat: int
    """The member's."""
    readers_seat: int | None

    def joined(self, seat: int) -> bool:
        return self.holders[seat] not in NOT_JOINED

    def left(self, seat: int) -> bool:
        """Say of a person's seat whether the bot had to finish it."""
        return self.holders[seat] != "human"

    def merit(self, seat: int) -> tuple[bool, int]:
        return seat in self.winners, self.scores[seat]

    def place(self, seat: int) -> int:
        """Place a person's seat: winners first, then by score, and whoever left last."""
        if self.left(seat):
            return len(self.holders)
        stayed = (other for other, holder in enumerate(self.holders) if holder != "resigned")
        return 1 + sum(self.merit(other) > self.merit(seat) for other in stayed)


def unrated_games(db: Connection, account_id: str, reader_id: str) -> list[Unrated]:
    """List those that members could watch or the reader has a seat in, the latest first."""
    theirs, readers = seats.held_by(account_id), seats.held_by(reader_id)
    finished = summaries.finished_games()
    games = game_settings.joined_to(theirs.join(seeds, seeds.c.game_id == theirs.c.game_id))
    games = games.join(finished, finished.c.game_id == seeds.c.game_id)
    games = games.outerjoin(readers, readers.c.game_id == seeds.c.game_id)
    query = (
        select(*finished.c, settings.c.name, theirs.c.seat, readers.c.seat)
        .select_from(games)
        .where(~seeds.c.imported)
        .where(settings.c.rated.is_not(True))
        .where((settings.c.visibility == "members") | readers.c.seat.is_not(None))
    )
    found = (game for game in map(Unrated._make, db.execute(query)) if game.joined(game.seat))
    return sorted(found, key=lambda game: (game.ended_at, game.game_id), reverse=True)
