"""Replies, from raw bytes to moves: `receiving` stores a message and `reading` acts on it."""
