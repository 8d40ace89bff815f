"""Alembic migrations. `turnpost.service.store.database.migrate` runs them."""
