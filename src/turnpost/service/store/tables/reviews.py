"""Reviews of games that are over. They are derived from the log, and could be made again."""

from sqlalchemy import JSON, Boolean, Column, ForeignKey, Integer, Table, Text

from turnpost.service.store.tables.accounts import owner
from turnpost.service.store.tables.base import Instant, metadata

reviews = Table(
    "reviews",
    metadata,
    Column("game_id", ForeignKey("seeds.game_id"), primary_key=True),
    # Its turn in the queue. Empty once it has findings or a failure.
    Column("ticket", Integer, unique=True),
    # The mark of the worker that is making it, and until when that worker is taken to be alive.
    Column("worker", Text),
    Column("leased_until", Instant),
    Column("attempts", Integer, nullable=False),
    Column("percent", Integer, nullable=False),
    Column("findings", JSON(none_as_null=True)),
    # "interrupted" or "fault".
    Column("failure", Text),
)

# Who waits for a review. The row goes when they are told how it came out.
review_requests = Table(
    "review_requests",
    metadata,
    Column("game_id", ForeignKey("reviews.game_id"), primary_key=True),
    Column("account_id", owner(), primary_key=True, index=True),
    Column("by_mail", Boolean, nullable=False),
)
