"""`Idempotency-Key`: the answer is stored with the moves, so both happen or neither does."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Connection, select

from turnpost.domain.canonical import Json
from turnpost.domain.errors import Invalid
from turnpost.service.games.sitting import Sitting
from turnpost.service.store.database import insert_new
from turnpost.service.store.logs import Overtaken
from turnpost.service.store.tables.api import kept_answers

KEPT_FOR = timedelta(days=1)


class Answer(NamedTuple):
    status: int
    body: Json


def once(
    account_id: str, key: str, request_digest: str, decide: Callable[[Sitting], Answer]
) -> Callable[[Sitting], Answer]:
    """Wrap `decide` so that, once it has changed the game, the key only brings back its answer."""
    mine = {"account_id": account_id, "key": key}

    def decide_once(sitting: Sitting) -> Answer:
        db = sitting.db
        if kept := db.execute(select(kept_answers).filter_by(**mine)).first():
            if kept.request_digest != request_digest:
                raise Invalid("That Idempotency-Key has been used for a different request.")
            return Answer(kept.status, kept.body)
        answer = decide(sitting)
        if sitting.new_entries:
            row = {"request_digest": request_digest, "created_at": sitting.now}
            if not insert_new(db, kept_answers, mine | answer._asdict() | row):
                raise Overtaken
        return answer

    return decide_once


def prune_answers(db: Connection, now: datetime) -> None:
    db.execute(kept_answers.delete().where(kept_answers.c.created_at < now - KEPT_FOR))
