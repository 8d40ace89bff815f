"""Forgetting old mail. Reply addresses work for as long as their game goes on, and a while more."""

from datetime import datetime, timedelta

from sqlalchemy import Connection, Text, cast, select

from turnpost.service.store.tables.games import summaries
from turnpost.service.store.tables.outbox import mailbox, outbox

WORDS_KEPT = timedelta(days=30)
TOKENS_KEPT = timedelta(days=90)


def prune(db: Connection, now: datetime) -> None:
    old = outbox.c.closed_at < now - WORDS_KEPT
    ended = select(summaries.c.game_id).where(
        summaries.c.game_id == outbox.c.game_id,
        summaries.c.status.in_(("finished", "abandoned")),
        summaries.c.updated_at < now - TOKENS_KEPT,
    )
    unanswerable = outbox.c.game_id.is_(None) | outbox.c.token.is_(None) | ended.exists()
    db.execute(outbox.delete().where(old, unanswerable))
    db.execute(mailbox.delete().where(mailbox.c.id.in_(select(outbox.c.id).where(old))))
    worded = outbox.c.kind.in_(("answer", "notice")), cast(outbox.c.details, Text) != "{}"
    db.execute(outbox.update().where(old, *worded).values(details={}))
