"""Ratings. `results` and `ratings` are projections, of the logs and of who started each game."""

from sqlalchemy import Boolean, Column, Double, ForeignKey, Index, Integer, Table, Text

from turnpost.service.store.tables.base import Instant, metadata

# Erasing an account leaves a nameless competitor, so that the opponents' ratings stay as they are.
competitors = Table(
    "competitors",
    metadata,
    Column("id", Text, primary_key=True),
    Column("account_id", ForeignKey("accounts.id", ondelete="SET NULL"), unique=True),
)

# Who started each rated game.
entrants = Table(
    "entrants",
    metadata,
    Column("game_id", ForeignKey("seeds.game_id"), primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("competitor_id", ForeignKey("competitors.id"), nullable=False),
)

results = Table(
    "results",
    metadata,
    Column("game_id", ForeignKey("seeds.game_id"), primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("competitor_id", ForeignKey("competitors.id"), nullable=False),
    Column("ruleset", Text, nullable=False),
    Column("watchable", Boolean, nullable=False),
    Column("ended_at", Instant, nullable=False),
    # The time and the game's id. Games count in this order, by code point on both databases.
    Column("ending", Text().with_variant(Text(collation="C"), "postgresql"), nullable=False),
    Column("place", Integer, nullable=False),
    # Empty for somebody who left.
    Column("score", Integer),
    # How the competitor stood after this game, and by how much it moved their rating.
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("games", Integer, nullable=False),
    Column("rating", Integer, nullable=False),
    Column("change", Integer, nullable=False),
    Index(None, "competitor_id", "ending"),
)

# Each competitor's latest result in each ruleset.
ratings = Table(
    "ratings",
    metadata,
    Column("competitor_id", ForeignKey("competitors.id"), primary_key=True),
    Column("ruleset", Text, primary_key=True),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("games", Integer, nullable=False),
    Column("rating", Integer, nullable=False),
    Index(None, "ruleset", "rating", "competitor_id"),
)
