"""Add what strong bots and reviews store."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    _add_bot_moves()
    _add_reviews()


def _add_bot_moves() -> None:
    op.create_table(
        "bot_moves",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column(
            "game_id", sa.Text(), sa.ForeignKey("seeds.game_id"), nullable=False, unique=True
        ),
        sa.Column("seq", sa.Integer(), nullable=False),
        sa.Column("not_before", sa.DateTime()),
        sa.Column("tries", sa.Integer(), nullable=False),
        sa.Column("held_until", sa.DateTime()),
        sqlite_autoincrement=True,
    )


def _add_reviews() -> None:
    op.create_table(
        "reviews",
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("ticket", sa.Integer(), nullable=True),
        sa.Column("worker", sa.Text(), nullable=True),
        sa.Column("leased_until", sa.DateTime(), nullable=True),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("percent", sa.Integer(), nullable=False),
        sa.Column("findings", sa.JSON(), nullable=True),
        sa.Column("failure", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["game_id"], ["seeds.game_id"], name=op.f("fk_reviews_game_id")),
        sa.PrimaryKeyConstraint("game_id", name=op.f("pk_reviews")),
        sa.UniqueConstraint("ticket", name=op.f("uq_reviews_ticket")),
    )
    op.create_table(
        "review_requests",
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("account_id", sa.Text(), nullable=False),
        sa.Column("by_mail", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game_id"], ["reviews.game_id"], name=op.f("fk_review_requests_game_id")
        ),
        sa.ForeignKeyConstraint(
            ["account_id"],
            ["accounts.id"],
            name=op.f("fk_review_requests_account_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("game_id", "account_id", name=op.f("pk_review_requests")),
    )
    op.create_index(op.f("ix_review_requests_account_id"), "review_requests", ["account_id"])
