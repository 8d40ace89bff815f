"""The moves that strong bots have yet to make."""

from sqlalchemy import Column, ForeignKey, Integer, Table

from turnpost.service.store.tables.base import Instant, Serial, metadata

bot_moves = Table(
    "bot_moves",
    metadata,
    # Each decision has a new one, which is its place in the queue.
    Column("id", Serial, primary_key=True),
    Column("game_id", ForeignKey("seeds.game_id"), nullable=False, unique=True),
    # The event that made the position.
    Column("seq", Integer, nullable=False),
    # Until when the bot waits for the answer to an undo request, or a proposal to abandon.
    Column("not_before", Instant),
    # How often a worker has taken it up.
    Column("tries", Integer, nullable=False),
    Column("held_until", Instant),
    sqlite_autoincrement=True,
)
