"""Everything that the site holds about one person, as one document for them to keep."""

from sqlalchemy import Connection, select

from turnpost.domain.canonical import Json
from turnpost.domain.events import timestamp
from turnpost.domain.export import export
from turnpost.domain.perspective import Perspective
from turnpost.service.accounts.aliases import addresses_of
from turnpost.service.accounts.people import Account
from turnpost.service.accounts.tokens import list_tokens
from turnpost.service.games.chronicle import chronicle
from turnpost.service.games.table import Table, load_table
from turnpost.service.pace.personal_data import choices_and_talk
from turnpost.service.site import Site
from turnpost.service.store.tables.games import seats
from turnpost.service.store.tables.inbox import inbox
from turnpost.service.store.tables.outbox import outbox


def personal_data(site: Site, db: Connection, account: Account) -> Json:
    mine = select(seats.c.game_id, seats.c.seat).where(seats.c.account_id == account.id)
    mails = select(outbox.c.kind, outbox.c.game_id, outbox.c.created_at).order_by(outbox.c.id)
    replies = select(inbox.c.received_at, inbox.c.outcome, inbox.c.raw).order_by(inbox.c.id)
    return {
        "format": "turnpost-account/1",
        "name": account.name,
        "addresses": addresses_of(db, account.id),
        "api_tokens": [
            {"label": token.label, "created_at": timestamp(token.created_at)}
            for token in list_tokens(db, account.id)
        ],
        "mail_to_you": [
            {"kind": kind, "game": game_id, "at": timestamp(at)}
            for kind, game_id, at in db.execute(mails.where(outbox.c.account_id == account.id))
        ],
        "mail_from_you": [
            {"at": timestamp(at), "outcome": outcome, "text": _text(raw)}
            for at, outcome, raw in db.execute(replies.where(inbox.c.account_id == account.id))
        ],
        **choices_and_talk(db, account.id),
        "games": [
            _game(load_table(site, db, game_id), seat) for game_id, seat in db.execute(mine).all()
        ],
    }


def _text(raw: bytes | None) -> str | None:
    """A message as it came, for as long as it is kept."""
    return None if raw is None else raw.decode(errors="replace")


def _game(table: Table, seat: int) -> Json:
    game = table.game
    about = {"id": game.id, "ruleset": game.ruleset_id, "status": game.status, "seat": seat}
    if game.over:
        return about | {"export": export(game, table.names).document()}
    return about | {"events": chronicle(Perspective(game, seat), table.names, game.entries)}
