"""SQLite has no statistics here, and would take a list's index for a question about a few games."""

import pytest
from sqlalchemy import event

from tests.support.sites import HandClock
from turnpost.service.club.unrated_games import unrated_games
from turnpost.service.store import summaries


@pytest.mark.parametrize(
    ("query", "index"),
    [
        (lambda db: summaries.count_open(db, "ann"), "ix_seats_account_id"),
        (lambda db: summaries.count_open_tables(db, "ann"), "ix_seats_account_id"),
        (lambda db: summaries.games_of(db, "ann", statuses=["running"]), "ix_seats_account_id"),
        (lambda db: unrated_games(db, "ann", "bob"), "ix_seats_account_id"),
        (lambda db: summaries.dated_after(db, HandClock()(), 9), "ix_summaries_updated_at"),
    ],
)
def test_a_few_games_are_not_sought_among_all_of_their_status(site, query, index):
    sent = []
    event.listen(site.engine, "before_cursor_execute", lambda *call: sent.append(call[2:4]))
    with site.engine.connect() as db:
        query(db)
        statement, values = sent[0]
        plan = repr(db.exec_driver_sql(f"EXPLAIN QUERY PLAN {statement}", values).all())
    assert index in plan
    assert "ix_summaries_status" not in plan
    assert "ix_summaries_listed_as" not in plan
