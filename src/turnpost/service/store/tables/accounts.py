"""People: kept apart from the logs, so that an account can be erased and its games still replay."""

from sqlalchemy import Boolean, Column, ForeignKey, Table, Text

from turnpost.service.store.tables.base import Instant, metadata

accounts = Table(
    "accounts",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("created_at", Instant, nullable=False),
    # Empty while this is only an address that somebody has invited.
    Column("confirmed_at", Instant),
)

addresses = Table(
    "addresses",
    metadata,
    Column("address", Text, primary_key=True),
    Column("account_id", ForeignKey("accounts.id", ondelete="CASCADE"), nullable=False, index=True),
    # Mail goes to the main address; replies may come from any.
    Column("main", Boolean, nullable=False),
)

api_tokens = Table(
    "api_tokens",
    metadata,
    Column("id", Text, primary_key=True),
    Column("account_id", ForeignKey("accounts.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("digest", Text, nullable=False, unique=True),
    Column("label", Text, nullable=False),
    Column("created_at", Instant, nullable=False),
)

# Links sent by mail that prove an address. As with tokens, only a hash is stored.
links = Table(
    "links",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("address", Text, nullable=False, index=True),
    # The account that the address is to be added to; empty for a sign-in link.
    Column("account_id", ForeignKey("accounts.id", ondelete="CASCADE"), index=True),
    Column("destination", Text, nullable=False),
    Column("created_at", Instant, nullable=False),
    Column("expires_at", Instant, nullable=False),
    Column("used_at", Instant),
)
