"""Refuse to change or remove an event."""

from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    if op.get_bind().dialect.name == "sqlite":
        refuse = "BEGIN SELECT RAISE(ABORT, 'events are append-only'); END"
        op.execute(f"CREATE TRIGGER events_no_update BEFORE UPDATE ON events {refuse}")
        op.execute(f"CREATE TRIGGER events_no_delete BEFORE DELETE ON events {refuse}")
        # INSERT OR REPLACE deletes a row without firing the trigger for that.
        op.execute(
            "CREATE TRIGGER events_no_replace BEFORE INSERT ON events WHEN EXISTS "
            f"(SELECT 1 FROM events WHERE game_id = NEW.game_id AND seq = NEW.seq) {refuse}"
        )
    else:
        op.execute(
            "CREATE FUNCTION refuse_rewrite() RETURNS trigger LANGUAGE plpgsql AS "
            "$$ BEGIN RAISE EXCEPTION 'events are append-only'; END $$"
        )
        op.execute(
            "CREATE TRIGGER events_no_rewrite BEFORE UPDATE OR DELETE OR TRUNCATE ON events "
            "FOR EACH STATEMENT EXECUTE FUNCTION refuse_rewrite()"
        )
