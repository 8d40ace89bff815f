"""How often one account may do, or be sent, something that ends in other people's mail."""

from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Connection, case, select

from turnpost.service.store.database import upsert
from turnpost.service.store.tables.accounts import allowances


class Allowance(NamedTuple):
    purpose: str
    times: int
    period: timedelta = timedelta(days=1)
    """It runs from the first use."""

    def spend(self, db: Connection, now: datetime, account_id: str | None, on: str = "") -> bool:
        """Use it once, if any is left. One statement decides, so racing callers cannot overdraw."""
        used, renews_at = allowances.c.used, allowances.c.renews_at
        insert = upsert(db, allowances).values(
            account_id=account_id,
            key=self._key(account_id, on),
            used=1,
            renews_at=now + self.period,
        )
        renewed = renews_at <= now
        spend = insert.on_conflict_do_update(
            index_elements=["key"],
            set_={
                "used": case((renewed, 1), else_=used + 1),
                "renews_at": case((renewed, insert.excluded.renews_at), else_=renews_at),
            },
            where=renewed | (used < self.times),
        )
        return db.scalar(spend.returning(used)) is not None

    def is_left(self, db: Connection, now: datetime, account_id: str | None, on: str = "") -> bool:
        used = select(allowances.c.used).filter_by(key=self._key(account_id, on))
        return (db.scalar(used.where(allowances.c.renews_at > now)) or 0) < self.times

    def _key(self, account_id: str | None, on: str) -> str:
        return f"{account_id}: {self.purpose} {on}"


def forget_renewing_after(db: Connection, time: datetime) -> None:
    db.execute(allowances.delete().where(allowances.c.renews_at > time))


def forget_renewed(db: Connection, now: datetime) -> None:
    renewed = allowances.c.renews_at <= now
    # Even a DELETE that finds nothing would make SQLite's other writers wait.
    if db.scalar(select(allowances.c.used).where(renewed).limit(1)):
        db.execute(allowances.delete().where(renewed))
