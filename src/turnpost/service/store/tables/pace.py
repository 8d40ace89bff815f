"""What keeps games moving but is no part of their logs: preferences, orders, talk and downtime."""

from sqlalchemy import JSON, Boolean, Column, ForeignKey, Index, Integer, Table, Text

from turnpost.service.store.tables.base import Instant, Serial, metadata


def _owner() -> ForeignKey:
    return ForeignKey("accounts.id", ondelete="CASCADE")


preferences = Table(
    "preferences",
    metadata,
    Column("account_id", _owner(), primary_key=True),
    Column("zone", Text, nullable=False, default="UTC"),
    Column("quiet_from", Integer),
    Column("quiet_until", Integer),
    Column("daily_hour", Integer),
    Column("remind_after_seconds", Integer),
    Column("unsubscribed", Boolean, nullable=False, default=False),
    # Stored rather than signed, so that the link in an old mail outlives every key and release.
    Column("unsubscribe_token", Text, unique=True),
    Column("away_until", Instant),
    # How the player said that they are away or back, for the events that record it.
    Column("away_channel", Text),
)

hushes = Table(
    "hushes",
    metadata,
    Column("account_id", _owner(), primary_key=True),
    Column("game_id", Text, primary_key=True),
    Column("muted", Boolean, nullable=False),
    Column("snoozed_at", Instant),
    Column("snoozed_until", Instant),
)

standing_orders = Table(
    "standing_orders",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("game_id", Text, nullable=False, index=True),
    Column("account_id", _owner(), nullable=False, index=True),
    Column("alternatives", JSON, nullable=False),
    # The stage for which the order repeats; empty if it is played once.
    Column("stage", Text),
    Column("failure", Text),
    # The game's last event when the order was given, or failed.
    Column("seq", Integer, nullable=False),
    # The turn in which a repeating order was last played.
    Column("played_in", Integer),
    # An id is never used again, so that cancelling a spent order cannot hit a new one.
    sqlite_autoincrement=True,
)

chat = Table(
    "chat",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("game_id", Text, nullable=False),
    Column("account_id", _owner(), nullable=False, index=True),
    Column("seat", Integer, nullable=False),
    Column("text", Text, nullable=False),
    Column("at", Instant, nullable=False),
    Index(None, "game_id", "id"),
    # Readers ask for what follows an id, which must hold after an erasure too.
    sqlite_autoincrement=True,
)

notes = Table(
    "notes",
    metadata,
    Column("account_id", _owner(), primary_key=True),
    Column("game_id", Text, primary_key=True),
    Column("text", Text, nullable=False),
)

rematches = Table(
    "rematches",
    metadata,
    Column("game_id", Text, primary_key=True),
    Column("next_game_id", Text, nullable=False),
)

allowances = Table(
    "allowances",
    metadata,
    Column("key", Text, primary_key=True),
    Column("account_id", _owner(), index=True),
    Column("used", Integer, nullable=False),
    Column("renews_at", Instant, nullable=False, index=True),
)

# One row: when the service was last known to be at work.
heartbeat = Table(
    "heartbeat",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("at", Instant, nullable=False),
)

outages = Table(
    "outages",
    metadata,
    Column("ended_at", Instant, primary_key=True),
    Column("began_at", Instant, nullable=False),
)
