"""Add what a club stores: members, open tables, ratings, leagues and chat channels."""

import json
from collections import defaultdict
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from alembic import op

from turnpost.service.store.word_index import rows_for

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    _add_game_settings()
    _add_directory()
    _add_leagues()
    _add_hosts_and_suspensions()
    _add_what_the_host_searches()
    _add_silent_since()
    _add_ratings()
    _add_chat_channels()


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


def _add_chat_channels() -> None:
    op.create_table(
        "chat_channels",
        sa.Column("owner", sa.Text(), primary_key=True),
        sa.Column(
            "account_id", sa.Text(), sa.ForeignKey("accounts.id", ondelete="CASCADE"), index=True
        ),
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("service", sa.Text(), nullable=False),
        sa.Column("instead_of_mail", sa.Boolean(), nullable=False),
        sa.Column("language", sa.Text()),
        sa.Column("testing", sa.Boolean(), nullable=False),
        sa.Column("failure", sa.Text()),
        sa.Column("delivered_at", sa.DateTime()),
    )
    op.add_column("outbox", sa.Column("via", sa.Text()))


def _add_leagues() -> None:
    organiser, player = (sa.ForeignKey("accounts.id", ondelete="SET NULL") for _ in range(2))
    op.create_table(
        "leagues",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("organiser_id", sa.Text(), organiser, index=True),
        sa.Column("ruleset", sa.Text(), nullable=False),
        sa.Column("options", sa.JSON(), nullable=False),
        sa.Column("clock", sa.JSON()),
        sa.Column("table_size", sa.Integer(), nullable=False),
        sa.Column("rounds", sa.Integer(), nullable=False),
        sa.Column("rated", sa.Boolean(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("planned", sa.JSON(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("failed_at", sa.DateTime()),
        sa.Index("ix_leagues_status_created_at_id", "status", "created_at", "id"),
    )
    op.create_table(
        "league_players",
        sa.Column("league_id", sa.Text(), sa.ForeignKey("leagues.id"), primary_key=True),
        sa.Column("number", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("account_id", sa.Text(), player),
        sa.Column("state", sa.Text(), nullable=False),
        sa.UniqueConstraint(
            "account_id", "league_id", name="uq_league_players_account_id_league_id"
        ),
    )
    op.create_table(
        "league_tables",
        sa.Column("league_id", sa.Text(), sa.ForeignKey("leagues.id"), primary_key=True),
        sa.Column("round", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("number", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("game_id", sa.Text(), sa.ForeignKey("seeds.game_id")),
        sa.Column("players", sa.JSON(), nullable=False),
        sa.Column("places", sa.JSON()),
        sa.Column("abandoned", sa.Boolean()),
        sa.Column("due_at", sa.DateTime(), index=True),
        sa.UniqueConstraint("game_id", name="uq_league_tables_game_id"),
        sa.Index("ix_league_tables_league_id_due_at", "league_id", "due_at"),
    )


def _add_what_the_host_searches() -> None:
    _add_word_index("game_words", "game_id", sa.ForeignKey("seeds.game_id"))
    owner = sa.ForeignKey("accounts.id", ondelete="CASCADE")
    words = _add_word_index("account_words", "account_id", owner)
    db, texts = op.get_bind(), defaultdict(list)
    for query in ("SELECT id, name FROM accounts", "SELECT account_id, address FROM addresses"):
        for account_id, text in db.execute(sa.text(query)):
            texts[account_id].append(text)
    rows = (rows_for(words.c.account_id, account_id, *each) for account_id, each in texts.items())
    op.bulk_insert(words, [row for each in rows for row in each])
    new = sa.text("confirmed_at IS NULL")
    op.create_index(
        "ix_accounts_invited", "accounts", ["name", "id"], sqlite_where=new, postgresql_where=new
    )
    op.create_index("ix_bounces_at_address", "bounces", ["at", "address"])
    for columns in (["created_at", "game_id"], ["status", "created_at", "game_id"]):
        op.create_index("_".join(["ix_summaries", *columns]), "summaries", columns)


def _add_silent_since() -> None:
    since = sa.Column("silent_since", sa.DateTime())
    op.add_column("summaries", since)
    op.create_index("ix_summaries_silent_since_game_id", "summaries", ["silent_since", "game_id"])
    db = op.get_bind()
    event = sa.text("SELECT text FROM events WHERE game_id = :id AND seq = :seq")
    note = sa.text("UPDATE summaries SET silent_since = :at WHERE game_id = :id")
    note = note.bindparams(sa.bindparam("at", type_=since.type))
    open_games = "SELECT game_id, seq FROM summaries WHERE status IN ('waiting', 'running')"
    for game_id, last in db.execute(sa.text(open_games)).all():
        for seq in range(last, 0, -1):
            fields = json.loads(db.execute(event, {"id": game_id, "seq": seq}).scalar_one())
            if fields["channel"] != "clock":
                at = datetime.fromisoformat(fields["at"]).replace(tzinfo=None)
                db.execute(note, {"id": game_id, "at": at})
                break


def _add_directory() -> None:
    _add_word_index("directory", "account_id", sa.ForeignKey("accounts.id", ondelete="CASCADE"))


def _add_word_index(name: str, owner: str, of: sa.ForeignKey) -> sa.Table:
    by_code_point = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
    return op.create_table(
        name,
        sa.Column("key", by_code_point, primary_key=True),
        sa.Column(owner, sa.Text(), of, primary_key=True),
        sa.Column("whole", sa.Boolean(), nullable=False),
        sa.Index(f"ix_{name}_whole_key_{owner}", "whole", "key", owner),
        sa.Index(f"ix_{name}_{owner}_whole_key", owner, "whole", "key"),
    )


def _add_ratings() -> None:
    def seat_in_a_game() -> list[sa.Column[Any]]:
        return [
            sa.Column("game_id", sa.Text(), sa.ForeignKey("seeds.game_id"), primary_key=True),
            sa.Column("seat", sa.Integer(), primary_key=True, autoincrement=False),
            sa.Column("competitor_id", sa.Text(), sa.ForeignKey("competitors.id"), nullable=False),
        ]

    def skill() -> list[sa.Column[Any]]:
        return [
            sa.Column("mu", sa.Double(), nullable=False),
            sa.Column("sigma", sa.Double(), nullable=False),
            sa.Column("games", sa.Integer(), nullable=False),
            sa.Column("rating", sa.Integer(), nullable=False),
        ]

    until_erased = sa.ForeignKey("accounts.id", ondelete="SET NULL")
    by_code_point = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
    op.create_table(
        "competitors",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("account_id", sa.Text(), until_erased, unique=True),
    )
    op.create_table("entrants", *seat_in_a_game())
    op.create_table(
        "results",
        *seat_in_a_game(),
        sa.Column("ruleset", sa.Text(), nullable=False),
        sa.Column("watchable", sa.Boolean(), nullable=False),
        sa.Column("ended_at", sa.DateTime(), nullable=False),
        sa.Column("ending", by_code_point, nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("score", sa.Integer()),
        *skill(),
        sa.Column("change", sa.Integer(), nullable=False),
        sa.Index("ix_results_competitor_id_ending", "competitor_id", "ending"),
    )
    op.create_table(
        "ratings",
        sa.Column("competitor_id", sa.Text(), sa.ForeignKey("competitors.id"), primary_key=True),
        sa.Column("ruleset", sa.Text(), primary_key=True),
        *skill(),
        sa.Index("ix_ratings_ruleset_rating_competitor_id", "ruleset", "rating", "competitor_id"),
    )
