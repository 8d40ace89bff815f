"""Answers kept for a day, so that a request sent again is answered again and not played again."""

from sqlalchemy import JSON, Column, ForeignKey, Integer, Table, Text

from turnpost.service.store.tables.base import Instant, metadata

kept_answers = Table(
    "kept_answers",
    metadata,
    Column("account_id", ForeignKey("accounts.id", ondelete="CASCADE"), primary_key=True),
    Column("key", Text, primary_key=True),
    Column("request_digest", Text, nullable=False),
    Column("status", Integer, nullable=False),
    Column("body", JSON, nullable=False),
    Column("created_at", Instant, nullable=False, index=True),
)
