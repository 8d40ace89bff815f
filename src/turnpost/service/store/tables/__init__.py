"""The schema, one module for each topic. Importing this package registers every table."""

from turnpost.service.store.tables import (
    accounts,
    bots,
    chat_channels,
    club,
    games,
    inbox,
    leagues,
    membership,
    outbox,
    ratings,
    reviews,
)
from turnpost.service.store.tables.base import metadata

__all__ = [
    "accounts",
    "bots",
    "chat_channels",
    "club",
    "games",
    "inbox",
    "leagues",
    "membership",
    "metadata",
    "outbox",
    "ratings",
    "reviews",
]
