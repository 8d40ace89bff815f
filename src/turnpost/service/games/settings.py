"""What a game's name, visibility and rating may be."""

from collections.abc import Sequence
from typing import get_args

from turnpost.domain.creation import Edition
from turnpost.domain.errors import Invalid
from turnpost.domain.levels import LOGGED_LEVELS
from turnpost.domain.messages import msg
from turnpost.service.accounts.people import checked_name
from turnpost.service.store.game_settings import GameSettings, Visibility

PEOPLE_ONLY = msg("A rated game is among people only, so it cannot have a bot.")
AT_AN_OPEN_TABLE = msg("While a seat is open, members see who has joined.")


def titled(title: str, name: str | None) -> str:
    """Add to what is played the name of this one game, if it has any."""
    return msg("{game} “{name}”", game=title, name=name) if name else title


def checked_game_name(text: str) -> str:
    return checked_name(text, msg("A game’s name"))


def checked_settings(
    settings: GameSettings, edition: Edition, holders: Sequence[str]
) -> GameSettings:
    """Return a new game's settings as they are stored, or refuse them."""
    if settings.visibility not in get_args(Visibility):
        raise Invalid(msg("A game’s visibility is “private” or “members”."))
    if settings.rated and any(holder in LOGGED_LEVELS for holder in holders):
        raise Invalid(PEOPLE_ONLY)
    if settings.rated and edition.origin:
        raise Invalid(msg("A game that plays on from another cannot be rated."))
    name = (settings.name or "").strip()
    return settings._replace(name=checked_game_name(name) if name else None)
