"""Slow board games among friends, played by email or in a browser."""
