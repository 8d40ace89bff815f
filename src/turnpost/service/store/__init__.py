"""The database: its tables, the event store and what is derived from it."""
