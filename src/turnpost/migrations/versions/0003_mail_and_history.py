"""Add what mail, languages and the history of seats store."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _add_replaced_players()
    _add_typed_addresses()
    _add_mail_checks()
    _add_tokenless_mark()
    _add_text_only_preference()
    _index_summaries_by_date()
    _mark_mail_that_names_itself()
    _keep_suggestions()
    _add_terms_and_paces()
    _add_chat_marks()
    _add_move_sets()
    _add_language_preference()


def _add_mail_checks() -> None:
    op.create_table(
        "mail_checks",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("ok", sa.Boolean(), nullable=False),
        sa.Column("detail", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("name", name=op.f("pk_mail_checks")),
    )
    refused = sa.text("outcome = 'refused'")
    op.create_index(
        "ix_outbox_refused", "outbox", ["closed_at"], sqlite_where=refused, postgresql_where=refused
    )


def _add_tokenless_mark() -> None:
    op.add_column(
        "inbox", sa.Column("tokenless", sa.Boolean(), nullable=False, server_default=sa.false())
    )


def _add_text_only_preference() -> None:
    op.add_column(
        "preferences",
        sa.Column("text_only", sa.Boolean(), nullable=False, server_default=sa.false()),
    )


def _add_language_preference() -> None:
    op.add_column(
        "preferences", sa.Column("language", sa.Text(), nullable=False, server_default="en")
    )


def _mark_mail_that_names_itself() -> None:
    op.add_column(
        "outbox", sa.Column("names_itself", sa.Boolean(), nullable=False, server_default=sa.false())
    )


def _keep_suggestions() -> None:
    op.add_column("outbox", sa.Column("suggested", sa.JSON(none_as_null=True), nullable=True))


def _index_summaries_by_date() -> None:
    op.create_index(op.f("ix_summaries_updated_at"), "summaries", ["updated_at"])


def _add_replaced_players() -> None:
    op.create_table(
        "replaced",
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("seq", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("account_id", sa.Text(), nullable=True),
        sa.Column("name", sa.Text(), nullable=True),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name=op.f("fk_replaced_account_id")
        ),
        sa.ForeignKeyConstraint(["game_id"], ["seeds.game_id"], name=op.f("fk_replaced_game_id")),
        sa.PrimaryKeyConstraint("game_id", "seq", name=op.f("pk_replaced")),
    )
    op.create_index(op.f("ix_replaced_account_id"), "replaced", ["account_id"])
    # A thread's subject may name somebody who was replaced, and has since been erased.
    op.execute(
        "UPDATE outbox SET subject = NULL WHERE game_id IN "
        """(SELECT game_id FROM events WHERE text LIKE '%"type":"handed_over"%')"""
    )


def _add_typed_addresses() -> None:
    op.create_table(
        "typed_addresses",
        sa.Column("inviter_id", sa.Text(), nullable=False),
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("guest_id", sa.Text(), nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        *(
            sa.ForeignKeyConstraint(
                [name], ["accounts.id"], name=op.f(f"fk_typed_addresses_{name}"), ondelete="CASCADE"
            )
            for name in ("inviter_id", "guest_id")
        ),
        sa.PrimaryKeyConstraint(
            "inviter_id", "game_id", "guest_id", name=op.f("pk_typed_addresses")
        ),
    )
    op.create_index(op.f("ix_typed_addresses_guest_id"), "typed_addresses", ["guest_id"])


def _add_terms_and_paces() -> None:
    op.add_column("summaries", sa.Column("terms", sa.JSON(), nullable=True))
    op.add_column("summaries", sa.Column("paces", sa.JSON(), nullable=True))
    # Only the rules can fill them in, so the sweep is to look at every open game.
    stopped = "(SELECT max(updated_at) FROM summaries)"
    op.execute(
        f"UPDATE summaries SET due_at = {stopped} "
        f"WHERE status IN ('waiting', 'running') AND (due_at IS NULL OR due_at > {stopped})"
    )


def _add_chat_marks() -> None:
    op.create_table(
        "chat_marks",
        sa.Column("account_id", sa.Text(), nullable=False),
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column(
            "message_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False
        ),
        sa.ForeignKeyConstraint(
            ["account_id"],
            ["accounts.id"],
            name=op.f("fk_chat_marks_account_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("account_id", "game_id", name=op.f("pk_chat_marks")),
    )
    # Nobody knows what has been read so far, and old talk is not to come back as news.
    op.execute(
        "INSERT INTO chat_marks (account_id, game_id, message_id) "
        "SELECT seats.account_id, chat.game_id, max(chat.id) "
        "FROM chat JOIN seats ON seats.game_id = chat.game_id "
        "WHERE seats.account_id IS NOT NULL GROUP BY seats.account_id, chat.game_id"
    )


def _add_move_sets() -> None:
    op.create_table(
        "move_sets",
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("first_seq", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("last_seq", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("game_id", "first_seq", name=op.f("pk_move_sets")),
    )
