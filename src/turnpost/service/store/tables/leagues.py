"""Leagues, their players and their tables. An erased account leaves its results behind."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    UniqueConstraint,
)

from turnpost.service.store.tables.base import Instant, metadata

leagues = Table(
    "leagues",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("organiser_id", ForeignKey("accounts.id", ondelete="SET NULL"), index=True),
    Column("ruleset", Text, nullable=False),
    Column("options", JSON, nullable=False),
    Column("clock", JSON(none_as_null=True)),
    Column("table_size", Integer, nullable=False),
    Column("rounds", Integer, nullable=False),
    Column("rated", Boolean, nullable=False),
    Column("status", Text, nullable=False),
    # The latest round that has been opened.
    Column("round", Integer, nullable=False),
    # The rounds that are to follow, if the players stay the same.
    Column("planned", JSON, nullable=False),
    Column("created_at", Instant, nullable=False),
    # When the next round last failed to open.
    Column("failed_at", Instant),
    Index(None, "status", "created_at", "id"),
)

league_players = Table(
    "league_players",
    metadata,
    Column("league_id", ForeignKey("leagues.id"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("account_id", ForeignKey("accounts.id", ondelete="SET NULL")),
    Column("state", Text, nullable=False),
    UniqueConstraint("account_id", "league_id"),
)

# A bye is a table with one player and no game.
league_tables = Table(
    "league_tables",
    metadata,
    Column("league_id", ForeignKey("leagues.id"), primary_key=True),
    Column("round", Integer, primary_key=True, autoincrement=False),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("game_id", ForeignKey("seeds.game_id"), unique=True),
    # Their numbers, by seat.
    Column("players", JSON, nullable=False),
    # These two are a projection of the game's log, and empty until it is over.
    Column("places", JSON(none_as_null=True)),
    Column("abandoned", Boolean),
    # When the league next looks at the game. Empty once it no longer waits for it.
    Column("due_at", Instant, index=True),
    Index(None, "league_id", "due_at"),
)
