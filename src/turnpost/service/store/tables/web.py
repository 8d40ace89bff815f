"""What only the browser needs: who is signed in, what they have seen, and links for sharing."""

from sqlalchemy import Column, ForeignKey, Integer, Table, Text

from turnpost.service.store.tables.base import Instant, metadata

browser_sessions = Table(
    "browser_sessions",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("account_id", ForeignKey("accounts.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("created_at", Instant, nullable=False),
)

visits = Table(
    "visits",
    metadata,
    Column("account_id", ForeignKey("accounts.id", ondelete="CASCADE"), primary_key=True),
    Column("game_id", Text, primary_key=True),
    # The last event shown in the latest visit, and in the visit before it.
    Column("seq", Integer, nullable=False),
    Column("earlier_seq", Integer, nullable=False),
    Column("at", Instant, nullable=False),
)

share_links = Table(
    "share_links",
    metadata,
    Column("game_id", Text, primary_key=True),
    Column("account_id", ForeignKey("accounts.id", ondelete="CASCADE"), primary_key=True),
    Column("key", Text, nullable=False, unique=True),
)
