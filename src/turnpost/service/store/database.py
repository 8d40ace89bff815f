"""Opening SQLite or PostgreSQL so that both behave alike, and bringing the schema up to date."""

from typing import Any

from sqlalchemy import Connection, Engine, Table, create_engine, event, make_url
from sqlalchemy.dialects import postgresql, sqlite

_MIGRATION_LOCK = 0x7475726E


def open_database(url: str) -> Engine:
    """On both databases a read sees the latest commit, and locks come only with the first write."""
    address = make_url(url)
    if address.get_backend_name() != "sqlite":
        address = address.set(drivername="postgresql+psycopg")
        return create_engine(address, pool_pre_ping=True, hide_parameters=True)
    engine = create_engine(
        address, connect_args={"isolation_level": "IMMEDIATE", "timeout": 30}, hide_parameters=True
    )
    event.listen(engine, "connect", _make_durable)
    return engine


def _make_durable(connection: Any, _: object) -> None:
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")


def upsert(db: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that offers `on_conflict_do_nothing` and `on_conflict_do_update`."""
    return (sqlite if db.dialect.name == "sqlite" else postgresql).insert(table)  # type: ignore[no-any-return]


def migrate(engine: Engine) -> None:
    """Run the migrations in one transaction. Of several processes that try, one does the work."""
    from alembic import command, config  # Only processes that migrate need to load it.

    with engine.begin() as db:
        if db.dialect.name == "sqlite":
            db.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            db.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
        alembic = config.Config(attributes={"connection": db})
        alembic.set_main_option("script_location", "turnpost:migrations")
        command.upgrade(alembic, "head")
