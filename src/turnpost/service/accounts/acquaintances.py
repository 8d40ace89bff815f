"""Earlier opponents, who can be invited again by name: their addresses are private."""

from sqlalchemy import Connection, select

from turnpost.service.store.tables.accounts import accounts
from turnpost.service.store.tables.games import seats


def acquaintances(db: Connection, account_id: str) -> dict[str, str]:
    """The id and name of everyone who has shared a table with this account and uses the site."""
    mine = seats.alias()
    tables = select(mine.c.game_id).where(mine.c.account_id == account_id)
    met = select(seats.c.account_id).where(seats.c.game_id.in_(tables))
    query = select(accounts.c.id, accounts.c.name).where(
        accounts.c.id.in_(met), accounts.c.id != account_id, accounts.c.confirmed_at.is_not(None)
    )
    return {row.id: row.name for row in db.execute(query.order_by(accounts.c.name))}
