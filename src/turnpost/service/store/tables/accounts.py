"""People: kept apart from the logs, so that an account can be erased and its games still replay."""

from sqlalchemy import JSON, Boolean, Column, ForeignKey, Index, Integer, Table, Text, false, text

from turnpost.service.store.tables.base import Instant, metadata, word_index


def owner() -> ForeignKey:
    """Tie a row to an account, and so to its erasure."""
    return ForeignKey("accounts.id", ondelete="CASCADE")


_INVITED = text("confirmed_at IS NULL")

accounts = Table(
    "accounts",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("created_at", Instant, nullable=False),
    # Empty while this is only an address that somebody has invited.
    Column("confirmed_at", Instant),
    Index("ix_accounts_invited", "name", "id", sqlite_where=_INVITED, postgresql_where=_INVITED),
)

# Every account's name and addresses, for the host to search.
account_words = word_index("account_words", "account_id", owner())

addresses = Table(
    "addresses",
    metadata,
    Column("address", Text, primary_key=True),
    Column("account_id", owner(), nullable=False, index=True),
    # Mail goes to the main address; replies may come from any.
    Column("main", Boolean, nullable=False),
)

api_tokens = Table(
    "api_tokens",
    metadata,
    Column("id", Text, primary_key=True),
    Column("account_id", owner(), nullable=False, index=True),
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
    Column("account_id", owner(), index=True),
    Column("destination", Text, nullable=False),
    Column("created_at", Instant, nullable=False),
    Column("expires_at", Instant, nullable=False),
    Column("used_at", Instant),
)

browser_sessions = Table(
    "browser_sessions",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("account_id", owner(), nullable=False, index=True),
    Column("created_at", Instant, nullable=False),
)


preferences = Table(
    "preferences",
    metadata,
    Column("account_id", owner(), primary_key=True),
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
    Column("text_only", Boolean, nullable=False, server_default=false()),
    Column("language", Text, nullable=False, server_default="en"),
)

allowances = Table(
    "allowances",
    metadata,
    Column("key", Text, primary_key=True),
    Column("account_id", owner(), index=True),
    Column("used", Integer, nullable=False),
    Column("renews_at", Instant, nullable=False, index=True),
)

# For a day, a request that is sent again is answered again, and not played again.
kept_answers = Table(
    "kept_answers",
    metadata,
    Column("account_id", owner(), primary_key=True),
    Column("key", Text, primary_key=True),
    Column("request_digest", Text, nullable=False),
    Column("status", Integer, nullable=False),
    Column("body", JSON, nullable=False),
    Column("created_at", Instant, nullable=False, index=True),
)
