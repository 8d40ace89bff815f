"""Leagues: members sign up, and each round of tables opens when the last one is over."""
