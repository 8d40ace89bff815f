"""Mail that is owed. A row is written with the move that causes it; sending comes afterwards."""

from sqlalchemy import JSON, Column, ForeignKey, Integer, Table, Text

from turnpost.service.store.tables.base import Instant, Serial, metadata

outbox = Table(
    "outbox",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("account_id", ForeignKey("accounts.id", ondelete="CASCADE"), index=True),
    Column("address", Text),
    Column("game_id", Text),
    Column("seat", Integer),
    Column("about", Integer),
    Column("details", JSON, nullable=False),
    Column("created_at", Instant, nullable=False),
    # Empty once the mail has been sent, dropped or given up.
    Column("due_at", Instant, index=True),
)
