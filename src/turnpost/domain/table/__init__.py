"""The rules of the table, the same for every game: what each kind of event requires and changes.

A command and an audit go through the very same functions. Each makes all its checks before it
changes anything, so a refused command leaves the game as it was.
"""
