"""From a row of the outbox to a message at the mail server."""
