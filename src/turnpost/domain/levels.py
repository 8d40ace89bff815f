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

_MOST_WAYS_NOTICED = 4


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
    """Pick what the easy bot chooses from: about half the kinds of move, and a few ways of each.

    So it misses good moves as a beginner does. It never overlooks a move of one word, such as
    `end`, nor every kind of the others, so it is neither forced to act nor left idle.
    """
    words = [move for move in moves if " " not in move]
    by_verb = defaultdict(list)
    for move in moves:
        verb, space, _ = move.partition(" ")
        if space:
            by_verb[verb].append(move)
    kinds = [ways for ways in by_verb.values() if stream.below(2)] or by_verb.values()
    return words + [move for ways in kinds for move in _a_few(ways, stream)]


def _a_few(ways: Sequence[str], stream: Stream) -> Sequence[str]:
    return stream.shuffled(ways)[: min(_MOST_WAYS_NOTICED, (len(ways) + 1) // 2)]
