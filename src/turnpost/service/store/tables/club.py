"""How games are offered to the club, and the members who have chosen to be found."""

from sqlalchemy import Boolean, Column, ForeignKey, Table, Text

from turnpost.service.store.tables.accounts import owner
from turnpost.service.store.tables.base import metadata, word_index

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

game_words = word_index("game_words", "game_id", ForeignKey("seeds.game_id"))

# The names of the members who have chosen to be listed.
directory = word_index("directory", "account_id", owner())
