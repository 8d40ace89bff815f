"""Games: the log and seed that are the truth, who sits where, and a summary derived from them."""

from sqlalchemy import JSON, Boolean, Column, ForeignKey, Integer, Table, Text

from turnpost.service.store.tables.base import Instant, metadata

# Triggers refuse UPDATE and DELETE. The primary key is the only lock between a game's writers.
events = Table(
    "events",
    metadata,
    Column("game_id", Text, primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("text", Text, nullable=False),
)

seeds = Table(
    "seeds",
    metadata,
    Column("game_id", Text, primary_key=True),
    Column("seed", Text, nullable=False),
    Column("imported", Boolean, nullable=False),
)

seats = Table(
    "seats",
    metadata,
    Column("game_id", ForeignKey("seeds.game_id"), primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("account_id", ForeignKey("accounts.id"), index=True),
    # For a seat without an account: a bot's, an imported one's, or one whose player is erased.
    Column("name", Text),
)

summaries = Table(
    "summaries",
    metadata,
    Column("game_id", ForeignKey("seeds.game_id"), primary_key=True),
    Column("ruleset", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("seq", Integer, nullable=False),
    Column("head", Text, nullable=False),
    Column("holders", JSON, nullable=False),
    Column("scores", JSON, nullable=False),
    Column("to_move", JSON, nullable=False),
    # The seats from which anything is wanted: a move, or an answer to a request or invitation.
    Column("waiting_for", JSON, nullable=False),
    Column("winners", JSON, nullable=False),
    Column("created_at", Instant, nullable=False),
    Column("updated_at", Instant, nullable=False),
    # When the sweep must next look at this game. Too early is harmless.
    Column("due_at", Instant, index=True),
)
