"""Deleting an account. Its games stay whole, because no event ever held a name or an address."""

from functools import partial

from sqlalchemy import select

from turnpost.domain import commands
from turnpost.domain.game import OPEN
from turnpost.service.accounts.aliases import addresses_of
from turnpost.service.games.acting import act
from turnpost.service.games.sitting import Sitting
from turnpost.service.mail.outbox import forget_subjects
from turnpost.service.site import Site
from turnpost.service.store.tables.accounts import accounts, links
from turnpost.service.store.tables.games import seats, summaries
from turnpost.service.store.tables.outbox import outbox

FORMER_PLAYER = "Former player"


def erase_account(site: Site, account_id: str) -> None:
    """Leave every open game, then delete the account and all that hangs on it, mail included."""
    open_games = (
        select(seats.c.game_id)
        .join(summaries, seats.c.game_id == summaries.c.game_id)
        .where(seats.c.account_id == account_id, summaries.c.status.in_(OPEN))
    )
    with site.engine.connect() as db:
        game_ids = db.scalars(open_games).all()
    for game_id in game_ids:
        act(site, game_id, partial(_leave, account_id))
    with site.engine.begin() as db:
        forget_subjects(db, account_id)
        known = addresses_of(db, account_id)
        db.execute(links.delete().where(links.c.address.in_(known)))
        db.execute(outbox.delete().where(outbox.c.address.in_(known)))
        mine = seats.update().where(seats.c.account_id == account_id)
        db.execute(mine.values(account_id=None, name=FORMER_PLAYER))
        db.execute(accounts.delete().where(accounts.c.id == account_id))


def _leave(account_id: str, sitting: Sitting) -> None:
    game, by = sitting.game, sitting.actor(account_id, "web")
    holder = game.holders[game.seat(by.seat)]
    if game.over or holder not in ("human", "invited"):
        return
    if holder == "human" and game.status == "running":
        commands.resign(game, by)
    elif by.seat == game.creator and game.status == "waiting":
        commands.cancel(game, by)
    else:
        commands.decline(game, by)
