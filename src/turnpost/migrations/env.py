"""Alembic's entry point. The caller lends it a connection and owns the transaction."""

from alembic import context

from turnpost.service.store.tables import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata)
context.run_migrations()
