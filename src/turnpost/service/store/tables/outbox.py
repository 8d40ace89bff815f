"""Mail that is owed. A row is written with the move that causes it; sending comes afterwards."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    false,
    text,
)

from turnpost.service.store.tables.base import Instant, Serial, metadata

_REFUSED = text("outcome = 'refused'")

outbox = Table(
    "outbox",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("account_id", ForeignKey("accounts.id", ondelete="CASCADE"), index=True),
    # A game's mail goes to whatever the account's main address is when it is sent.
    Column("address", Text),
    Column("game_id", Text),
    Column("seat", Integer),
    Column("about", Integer),
    # Empty for mail. "chat" goes to a chat channel in place of a mail, and "copy" beside any mail.
    Column("via", Text),
    Column("details", JSON, nullable=False),
    Column("created_at", Instant, nullable=False),
    # When a sender may next take the row: this is also its lease. Empty once it has an outcome.
    Column("due_at", Instant, index=True),
    Column("attempts", Integer, nullable=False, server_default="0"),
    Column("error", Text),
    # "sent", "stale", "unwanted", "bounced" or "refused"; in chat also "posted" or "dropped".
    Column("outcome", Text),
    Column("closed_at", Instant),
    # The rest is stored before the first copy leaves, and holds for every copy.
    Column("token", Text, unique=True),
    # The site's own address at the time, at which replies arrive even after it has been changed.
    Column("sender", Text),
    Column("subject", Text),
    # Whether its References end in its own id. Those of release 1.0.0 did not.
    Column("names_itself", Boolean, nullable=False, server_default=false()),
    # The game's last event when the mail was first written.
    Column("written_after", Integer),
    # The event after which the mail shows the board; 0 if it shows none.
    Column("seq", Integer),
    # The turns that the mail suggests, in its order, and whether other lists are above and below.
    Column("suggested", JSON(none_as_null=True)),
    # The last line of the game's chat that the player has been sent.
    Column("chat_id", Serial),
    Index(None, "game_id", "seat"),
    Index("ix_outbox_refused", "closed_at", sqlite_where=_REFUSED, postgresql_where=_REFUSED),
)

bounces = Table(
    "bounces",
    metadata,
    Column("address", ForeignKey("addresses.address", ondelete="CASCADE"), primary_key=True),
    Column("reason", Text, nullable=False),
    Column("at", Instant, nullable=False),
    Index(None, "at", "address"),
)

# Where mail is delivered when there is no SMTP server.
mailbox = Table(
    "mailbox",
    metadata,
    Column("id", ForeignKey("outbox.id", ondelete="CASCADE"), primary_key=True),
    Column("headline", Text, nullable=False),
    Column("raw", LargeBinary, nullable=False),
)
