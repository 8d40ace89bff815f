"""Where notices go in Discord, Slack and the like: one channel for a player, one for the club."""

from sqlalchemy import Boolean, Column, ForeignKey, Table, Text

from turnpost.service.store.tables.base import Instant, metadata

chat_channels = Table(
    "chat_channels",
    metadata,
    # The account's id, or "club".
    Column("owner", Text, primary_key=True),
    Column("account_id", ForeignKey("accounts.id", ondelete="CASCADE"), index=True),
    # A secret: whoever has it can write to the channel.
    Column("url", Text, nullable=False),
    Column("service", Text, nullable=False),
    Column("instead_of_mail", Boolean, nullable=False),
    # Only the club's has one. A player's notices are in the player's language.
    Column("language", Text),
    Column("testing", Boolean, nullable=False),
    Column("failure", Text),
    Column("delivered_at", Instant),
)
