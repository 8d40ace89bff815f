"""Who runs the club, and who is shut out of it."""

from sqlalchemy import Column, Table, Text

from turnpost.service.store.tables.accounts import owner
from turnpost.service.store.tables.base import Instant, metadata

hosts = Table("hosts", metadata, Column("account_id", owner(), primary_key=True))

suspensions = Table(
    "suspensions",
    metadata,
    Column("account_id", owner(), primary_key=True),
    Column("since", Instant, nullable=False),
    # The host's words to the member. They may be empty.
    Column("reason", Text, nullable=False),
)

# The hash of each address of an account that was erased while it was suspended.
barred_addresses = Table("barred_addresses", metadata, Column("digest", Text, primary_key=True))
