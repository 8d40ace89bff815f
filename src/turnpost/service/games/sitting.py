"""What a command has to hand while it changes one game."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection

from turnpost.domain.events import Actor, Channel
from turnpost.domain.game import Entry, Game
from turnpost.service.games.table import Table
from turnpost.service.site import Site


@dataclass
class Sitting:
    """One transaction at one table. Its game is a private copy, for commands to change."""

    site: Site
    db: Connection
    table: Table
    before: Game | None
    """The game as it was loaded; none for one that is being created."""
    now: datetime
    posted: bool = False
    """Whether there is mail for a worker to send once this has been committed."""

    @property
    def game(self) -> Game:
        return self.table.game

    @property
    def stored_seq(self) -> int:
        return self.before.seq if self.before else 0

    @property
    def new_entries(self) -> list[Entry]:
        return self.game.entries[self.stored_seq :]

    def actor(self, account_id: str, channel: Channel) -> Actor:
        return Actor(self.table.seat_of(account_id), channel, self.now)
