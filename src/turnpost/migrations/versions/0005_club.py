"""Add what a club stores: members, open tables, ratings, leagues and chat channels."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    _add_game_settings()
    _add_directory()
    _add_hosts_and_suspensions()


def _add_game_settings() -> None:
    op.create_table(
        "game_settings",
        sa.Column("game_id", sa.Text(), sa.ForeignKey("seeds.game_id"), primary_key=True),
        sa.Column("name", sa.Text()),
        sa.Column("named_by", sa.Text(), sa.ForeignKey("accounts.id"), index=True),
        sa.Column("visibility", sa.Text(), nullable=False),
        sa.Column("rated", sa.Boolean(), nullable=False),
    )
    op.add_column("summaries", sa.Column("listed_as", sa.Text()))
    listed = ["listed_as", "created_at", "game_id"]
    op.create_index("ix_summaries_listed_as_created_at_game_id", "summaries", listed)


def _add_hosts_and_suspensions() -> None:
    since = sa.Column("since", sa.DateTime(), nullable=False)
    reason = sa.Column("reason", sa.Text(), nullable=False)
    for table, columns in (("hosts", ()), ("suspensions", (since, reason))):
        owner = sa.ForeignKey("accounts.id", ondelete="CASCADE")
        op.create_table(
            table, sa.Column("account_id", sa.Text(), owner, primary_key=True), *columns
        )
    op.create_table("barred_addresses", sa.Column("digest", sa.Text(), primary_key=True))


def _add_directory() -> None:
    by_code_point = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
    owner = sa.ForeignKey("accounts.id", ondelete="CASCADE")
    op.create_table(
        "directory",
        sa.Column("key", by_code_point, primary_key=True),
        sa.Column("account_id", sa.Text(), owner, primary_key=True, index=True),
        sa.Column("whole", sa.Boolean(), nullable=False),
        sa.Index("ix_directory_whole_key_account_id", "whole", "key", "account_id"),
    )
