"""Refusals that only a service has. A game's own are in `turnpost.domain.errors`."""

from turnpost.domain.errors import Conflict, Refusal


class NotFound(Refusal):
    """There is no such thing, or it is somebody else's: a stranger cannot tell which."""

    code = "not-found"


class Forbidden(Refusal):
    """The caller may know of this, but it is for somebody else to do."""

    code = "forbidden"


class Suspended(Forbidden):
    """The host has suspended the caller's account."""

    code = "suspended"


class TooMany(Refusal):
    """A limit on how much one account may keep or send has been reached."""

    code = "too-many"


def status_of(refusal: Refusal) -> int:
    """The HTTP status that fits a refusal, for the API and the pages alike."""
    statuses = ((Forbidden, 403), (NotFound, 404), (Conflict, 409), (TooMany, 429))
    return next((status for kind, status in statuses if isinstance(refusal, kind)), 422)
