"""The bot's levels, as invitations and logs name them, and what makes the easy one easy."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, get_args

from turnpost.domain.chance import Stream
from turnpost.domain.errors import Invalid
from turnpost.domain.messages import msg

Level = Literal["easy", "standard", "strong"]
LEVELS: tuple[Level, ...] = get_args(Level)

BOTS: dict[Level, str] = {"easy": "bot:easy", "standard": "bot", "strong": "bot:strong"}
"""Each level's one name in a log."""
LOGGED_LEVELS = {name: level for level, name in BOTS.items()}

_WAYS_NOTICED = 3


def bot_level(guest: str) -> Level | None:
    """Return the level of the bot that an invitation names, or None if it names somebody else."""
    word, colon, named = (part.strip() for part in guest.lower().partition(":"))
    if word != "bot" or "@" in named:
        return None
    for level in LEVELS:
        if level == (named if colon else "standard"):
            return level
    raise Invalid(
        msg(
            "There is no bot called {name}. Choose “bot:easy”, “bot” or “bot:strong”.",
            name=repr(guest)[:40],
        )
    )


def noticed_by_easy(moves: Sequence[str], stream: Stream) -> list[str]:
    """Pick what the easy bot chooses from: every kind of move, but only a few ways to make each.

    So it misses good moves as a beginner does, yet never overlooks that it could end its turn.
    """
    kinds = defaultdict(list)
    for move in moves:
        kinds[move.partition(" ")[0]].append(move)
    return [move for ways in kinds.values() for move in stream.shuffled(ways)[:_WAYS_NOTICED]]
