"""One row for each game, so that lists and sweeps replay nothing. The log can rebuild it."""

from datetime import datetime

from sqlalchemy import Connection, bindparam

from turnpost.domain.game import Game
from turnpost.service.store.tables.games import summaries

_UPDATE = summaries.update().where(summaries.c.game_id == bindparam("id"))


def write_summary(db: Connection, game: Game, due_at: datetime | None) -> None:
    row = {
        "status": game.status,
        "seq": game.seq,
        "head": game.head,
        "holders": game.holders,
        "scores": game.recorded_scores(),
        "to_move": game.to_move,
        "waiting_for": sorted(game.waiting_for),
        "winners": game.winners,
        "updated_at": game.entries[-1].event.at,
        "due_at": due_at,
    }
    if not db.execute(_UPDATE, row | {"id": game.id}).rowcount:
        created_at = game.entries[0].event.at
        fixed = {"game_id": game.id, "ruleset": game.ruleset_id, "created_at": created_at}
        db.execute(summaries.insert(), row | fixed)
