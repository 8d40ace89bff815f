"""Mail, out through the outbox and in through one pipeline."""
