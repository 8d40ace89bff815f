"""Rules and history. Pure: the standard library only, and no clock, I/O or global randomness."""
