"""What is kept here about one person, for "download my data"."""

from datetime import datetime

from sqlalchemy import Connection, select

from turnpost.domain.canonical import Json
from turnpost.domain.events import timestamp
from turnpost.service.store.tables.pace import chat, hushes, notes, preferences, standing_orders

_BOOKKEEPING = ("id", "account_id", "unsubscribe_token", "seq", "played_in")


def choices_and_talk(db: Connection, account_id: str) -> dict[str, list[Json]]:
    found = {}
    for table in (preferences, hushes, standing_orders, chat, notes):
        columns = [column for column in table.c if column.name not in _BOOKKEEPING]
        query = select(*columns).where(table.c.account_id == account_id)
        found[table.name] = [
            {
                name: timestamp(value) if isinstance(value, datetime) else value
                for name, value in row.items()
            }
            for row in db.execute(query.order_by(*table.primary_key)).mappings()
        ]
    return found
