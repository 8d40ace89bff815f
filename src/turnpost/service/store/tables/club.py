"""How games are offered to the club, and the members who have chosen to be found."""

from sqlalchemy import Boolean, Column, ForeignKey, Index, Table, Text

from turnpost.service.store.tables.accounts import owner
from turnpost.service.store.tables.base import metadata

# A private game without a name or a rating has no row.
game_settings = Table(
    "game_settings",
    metadata,
    Column("game_id", ForeignKey("seeds.game_id"), primary_key=True),
    Column("name", Text),
    # Who wrote the name, which is erased with their account.
    Column("named_by", ForeignKey("accounts.id"), index=True),
    Column("visibility", Text, nullable=False),
    Column("rated", Boolean, nullable=False),
)

# A listed member has a row for each place in their name from which a search may begin.
directory = Table(
    "directory",
    metadata,
    # Sorted by code point on both databases, so that a beginning is a range of the index.
    Column("key", Text().with_variant(Text(collation="C"), "postgresql"), primary_key=True),
    Column("account_id", owner(), primary_key=True, index=True),
    Column("whole", Boolean, nullable=False),
    Index(None, "whole", "key", "account_id"),
)
