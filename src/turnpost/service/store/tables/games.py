"""Games: the log and seed that are the truth, their summary, and all that is kept beside them."""

from sqlalchemy import JSON, Boolean, Column, ForeignKey, Index, Integer, Table, Text

from turnpost.service.store.tables.accounts import owner
from turnpost.service.store.tables.base import Instant, Serial, metadata

# Triggers refuse UPDATE and DELETE. The primary key is the only lock between a game's writers.
events = Table(
    "events",
    metadata,
    Column("game_id", Text, primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("text", Text, nullable=False),
)

seeds = Table(
    "seeds",
    metadata,
    Column("game_id", Text, primary_key=True),
    Column("seed", Text, nullable=False),
    Column("imported", Boolean, nullable=False),
)

seats = Table(
    "seats",
    metadata,
    Column("game_id", ForeignKey("seeds.game_id"), primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("account_id", ForeignKey("accounts.id"), index=True),
    # For a seat without an account: a bot's, an imported one's, or one whose player is erased.
    Column("name", Text),
)

# Who lost a seat in each hand-over. Those of release 1.0.0 have no row.
replaced = Table(
    "replaced",
    metadata,
    Column("game_id", ForeignKey("seeds.game_id"), primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("account_id", ForeignKey("accounts.id"), index=True),
    Column("name", Text),
    Column("at", Instant, nullable=False),
)

# The address by which an inviter named a guest. It goes with either's account.
typed_addresses = Table(
    "typed_addresses",
    metadata,
    Column("inviter_id", owner(), primary_key=True),
    Column("game_id", Text, primary_key=True),
    Column("guest_id", owner(), primary_key=True, index=True),
    Column("address", Text, nullable=False),
)

summaries = Table(
    "summaries",
    metadata,
    Column("game_id", ForeignKey("seeds.game_id"), primary_key=True),
    Column("ruleset", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("seq", Integer, nullable=False),
    Column("head", Text, nullable=False),
    Column("holders", JSON, nullable=False),
    Column("scores", JSON, nullable=False),
    Column("to_move", JSON, nullable=False),
    # The seats from which anything is wanted: a move, or an answer to a request or invitation.
    Column("waiting_for", JSON, nullable=False),
    Column("winners", JSON, nullable=False),
    Column("created_at", Instant, nullable=False),
    Column("updated_at", Instant, nullable=False, index=True),
    # When the sweep must next look at this game. Too early is harmless.
    Column("due_at", Instant, index=True),
    # What the game is played with, and how each seat stands for time. In a row that release 1.0.0
    # wrote, both are empty until the sweep's next look.
    Column("terms", JSON),
    Column("paces", JSON),
    # When anybody but the clock last acted. Empty once the game is over.
    Column("silent_since", Instant),
    Index(None, "silent_since", "game_id"),
    Index(None, "created_at", "game_id"),
    Index(None, "status", "created_at", "game_id"),
    # Which of the club's lists the game is in, if any.
    Column("listed_as", Text),
    Index(None, "listed_as", "created_at", "game_id"),
)

# The first and last event of several moves that a player sent together, and so takes back together.
move_sets = Table(
    "move_sets",
    metadata,
    Column("game_id", Text, primary_key=True),
    Column("first_seq", Integer, primary_key=True, autoincrement=False),
    Column("last_seq", Integer, nullable=False),
)

hushes = Table(
    "hushes",
    metadata,
    Column("account_id", owner(), primary_key=True),
    Column("game_id", Text, primary_key=True),
    Column("muted", Boolean, nullable=False),
    Column("snoozed_at", Instant),
    Column("snoozed_until", Instant),
)

standing_orders = Table(
    "standing_orders",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("game_id", Text, nullable=False, index=True),
    Column("account_id", owner(), nullable=False, index=True),
    Column("alternatives", JSON, nullable=False),
    # The stage for which the order repeats; empty if it is played once.
    Column("stage", Text),
    Column("failure", Text),
    # The game's last event when the order was given, or failed.
    Column("seq", Integer, nullable=False),
    # The turn in which a repeating order was last played.
    Column("played_in", Integer),
    # An id is never used again, so that cancelling a spent order cannot hit a new one.
    sqlite_autoincrement=True,
)

chat = Table(
    "chat",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("game_id", Text, nullable=False),
    Column("account_id", owner(), nullable=False, index=True),
    Column("seat", Integer, nullable=False),
    Column("text", Text, nullable=False),
    Column("at", Instant, nullable=False),
    Index(None, "game_id", "id"),
    # Readers ask for what follows an id, which must hold after an erasure too.
    sqlite_autoincrement=True,
)

# The last message that each player has read.
chat_marks = Table(
    "chat_marks",
    metadata,
    Column("account_id", owner(), primary_key=True),
    Column("game_id", Text, primary_key=True),
    Column("message_id", Serial, nullable=False),
)

notes = Table(
    "notes",
    metadata,
    Column("account_id", owner(), primary_key=True),
    Column("game_id", Text, primary_key=True),
    Column("text", Text, nullable=False),
)

rematches = Table(
    "rematches",
    metadata,
    Column("game_id", Text, primary_key=True),
    Column("next_game_id", Text, nullable=False),
)

visits = Table(
    "visits",
    metadata,
    Column("account_id", owner(), primary_key=True),
    Column("game_id", Text, primary_key=True),
    # The last event shown in the latest visit, and in the visit before it.
    Column("seq", Integer, nullable=False),
    Column("earlier_seq", Integer, nullable=False),
    Column("at", Instant, nullable=False),
)

share_links = Table(
    "share_links",
    metadata,
    Column("game_id", Text, primary_key=True),
    Column("account_id", owner(), primary_key=True),
    Column("key", Text, nullable=False, unique=True),
)

# When the service was last known to be at work and, in a second row, when its clock jumped.
heartbeat = Table(
    "heartbeat",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("at", Instant, nullable=False),
)

outages = Table(
    "outages",
    metadata,
    Column("ended_at", Instant, primary_key=True),
    Column("began_at", Instant, nullable=False),
)
