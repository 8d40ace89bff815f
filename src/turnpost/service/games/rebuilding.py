"""Making again whatever is derived from a game's log."""

from sqlalchemy import Connection, select

from turnpost.service.site import Site
from turnpost.service.store.summaries import write_summary
from turnpost.service.store.tables.games import seeds, summaries


def stored_games(db: Connection) -> list[str]:
    return list(db.scalars(select(seeds.c.game_id).order_by(seeds.c.game_id)))


def rebuild_summary(site: Site, game_id: str) -> None:
    """Safe while people play: the row is locked before the log is read."""
    with site.engine.begin() as db:
        db.execute(summaries.update().where(summaries.c.game_id == game_id).values(due_at=None))
        game = site.logs.load(db, game_id)
        # The sweep works out the true due time when it looks at the game.
        write_summary(db, game, due_at=None if game.over else site.now())
