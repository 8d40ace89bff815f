"""Forgetting what is no longer needed. Each topic knows how long its rows are worth keeping."""

from turnpost.service.accounts.links import prune_links
from turnpost.service.games.idempotency import prune_answers
from turnpost.service.mail.incoming import pruning as incoming
from turnpost.service.mail.outgoing import pruning as outgoing
from turnpost.service.site import Site


def prune(site: Site) -> None:
    for forget in (prune_links, prune_answers, incoming.prune, outgoing.prune):
        with site.engine.begin() as db:
            forget(db, site.now())
