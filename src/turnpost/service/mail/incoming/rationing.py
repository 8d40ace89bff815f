"""Some robots carry no mark. Answers are rationed, so that a loop with one runs dry."""

from datetime import timedelta

from sqlalchemy import Connection, func, select

from turnpost.service.mail.incoming.ledger import Outcome, Stored, amend
from turnpost.service.store.tables.inbox import inbox

# Each is counted for one account, over the last day, since its last move by mail.
MAX_ALIKE = 5
"""Replies in one game that ask for the same thing, or for nothing, as a robot's do."""
MAX_CORRECTIONS = 15
MAX_ANSWERS = 50

LAST_ANSWER = (
    "In case a robot is writing, further mail like this gets no answer for a day. "
    "Commands still take effect, and a legal move is always played and answered."
)


def ration(db: Connection, stored: Stored, account_id: str, outcome: Outcome, gist: str) -> int:
    """Note an answer if one may be sent. Return how many could be, this one included."""
    recent = (
        inbox.c.account_id == account_id,
        inbox.c.received_at > stored.received_at - timedelta(days=1),
    )
    last_move = db.scalar(select(func.max(inbox.c.id)).where(*recent, inbox.c.outcome == "played"))
    answered = inbox.c.gist.is_not(None), inbox.c.id > (last_move or 0)
    given = db.execute(select(inbox.c.outcome, inbox.c.gist).where(*recent, *answered)).all()
    left = min(MAX_ANSWERS - len(given), MAX_ALIKE - sum(row.gist == gist for row in given))
    if outcome != "answered":
        left = min(left, MAX_CORRECTIONS - sum(row.outcome == outcome for row in given))
    if left > 0:
        amend(db, stored, outcome=outcome, gist=gist)
    return max(0, left)
