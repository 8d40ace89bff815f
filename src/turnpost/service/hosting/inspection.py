"""Auditing a stored game, whether or not it is over."""

from sqlalchemy import select

from turnpost.domain import commands
from turnpost.domain.audit import audit
from turnpost.domain.errors import Invalid
from turnpost.domain.events import Actor
from turnpost.domain.export import export
from turnpost.service.site import Site
from turnpost.service.store.tables.games import summaries


def require_sound(site: Site, game_id: str) -> None:
    summary = select(summaries.c.seq, summaries.c.head).where(summaries.c.game_id == game_id)
    with site.engine.connect() as db:
        # In this order, a move that is made meanwhile only adds to the log.
        noted = db.execute(summary).first()
        game = site.logs.load(db, game_id).copy()
    stored = game.seq
    if not game.over:
        # Only an ended log can be audited, so this copy is ended in memory.
        commands.abandon(game, Actor(None, "host", game.entries[-1].event.at))
    for check in audit(export(game, [])).checks:
        if not check.ok:
            raise Invalid(check.detail)
    # No later event vouches for the last one, but the summary does.
    if noted and (stored < noted.seq or game.entry(noted.seq).event.hash != noted.head):
        raise Invalid(f"Event {noted.seq}: it is missing, or is not the one that was stored.")
