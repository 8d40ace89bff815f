"""Refusals that only a service has. A game's own are in `turnpost.domain.errors`."""

from turnpost.domain.errors import Refusal


class NotFound(Refusal):
    """There is no such thing, or it is somebody else's: a stranger cannot tell which."""

    code = "not-found"


class TooMany(Refusal):
    """A limit on how much one account may keep or send has been reached."""

    code = "too-many"
