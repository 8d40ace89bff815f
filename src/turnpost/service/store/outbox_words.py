"""Taking words out of an outbox row's details, so that no name outlasts its owner's erasure."""

import re
from collections.abc import Sequence

from turnpost.domain.canonical import Json
from turnpost.domain.messages import packed

_WORDS = ("subject", "headline", "lines", "passages")
_OUR_OWN = ("message", "style")
"""The parts of packed words that name nobody, whatever a player may be called."""
_SPACED_LETTER = r"[^\W\u2e80-\U0003ffff]"
"""Japanese and Chinese put no space between a name and the next word."""


def without_words(details: Json) -> Json:
    return {key: value for key, value in details.items() if key not in _WORDS}


def without_person(details: Json, names: Sequence[str], stand_in: str, *, sent: bool) -> Json:
    """Put a stand-in for each of a person's names and addresses.

    Mail that has gone loses all its words, which may hold a name that the person had earlier.
    A question whether to open a game with them loses its plan, or `yes` would invite them again.
    """
    kept = without_words(details)
    addresses = {name for name in names if "@" in name}
    if addresses.intersection(details.get("new_game", {}).get("guests", ())):
        kept["new_game"] = {}
    if sent:
        return kept
    any_name = "|".join(map(re.escape, names))
    named = re.compile(f"(?<!{_SPACED_LETTER})(?:{any_name})(?!{_SPACED_LETTER})", re.IGNORECASE)
    return kept | {
        key: _reworded(details[key], named, stand_in) for key in _WORDS if key in details
    }


def _reworded(words: object, named: re.Pattern[str], stand_in: str) -> object:
    if isinstance(words, dict):
        return {
            key: value if key in _OUR_OWN else _reworded(value, named, stand_in)
            for key, value in words.items()
        }
    if isinstance(words, list):
        return [_reworded(each, named, stand_in) for each in words]
    if not isinstance(words, str):
        return words
    return packed(stand_in) if named.fullmatch(words) else named.sub(stand_in, words)
