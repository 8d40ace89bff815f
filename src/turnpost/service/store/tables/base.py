"""What all tables share."""

from datetime import UTC, datetime

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Dialect,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    TypeDecorator,
)

metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
        "pk": "pk_%(table_name)s",
    }
)

# SQLite counts a primary key up by itself only if its type is spelled INTEGER.
Serial = BigInteger().with_variant(Integer, "sqlite")


class Instant(TypeDecorator[datetime]):
    """A time that is stored as UTC and read with its zone, on both databases."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def word_index(name: str, owner: str, of: ForeignKey) -> Table:
    """Declare a table for `store/word_index.py` to search."""
    return Table(
        name,
        metadata,
        # Sorted by code point on both databases, so that a beginning is a range of the index.
        Column("key", Text().with_variant(Text(collation="C"), "postgresql"), primary_key=True),
        Column(owner, of, primary_key=True),
        Column("whole", Boolean, nullable=False),
        Index(None, "whole", "key", owner),
        Index(None, owner, "whole", "key"),
    )
