"""Telling a move in a mail, however badly typed, from the prose around it.

A move taken for prose is skipped while its neighbours are played; prose taken for a move only
gets an error. So a doubtful line counts as a move.
"""

from functools import lru_cache

from turnpost.domain.kanban_ev.notation import is_a, split
from turnpost.domain.kanban_ev.vocabulary import DETAILS, FILLERS, VERBS, WORDS
from turnpost.domain.notation import MAX_MOVE_LENGTH, resembles

_VERBS = tuple(VERBS)
_ALL_WORDS = tuple(sorted({word for words in WORDS.values() for word in words}))
_SAID_ALONE = ("end", "pass", "train", "book", "voucher")
_KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm"


def looks_like_move(text: str) -> bool:
    """Whether a line is mostly the game's words, allowing for slips of the thumb."""
    line = text[:MAX_MOVE_LENGTH].split(";")[0]
    first, *rest = split(line) or [""]
    # The board's own lists, which a reply may quote, have a colon or a comma.
    is_list = ":" in line or "," in line
    return _has_a_verb(first, rest) or (not is_list and _lacks_only_a_verb(first, rest))


def _has_a_verb(first: str, rest: list[str]) -> bool:
    if not rest:
        # A lone word is as likely to be a signature, such as Ed.
        return first in VERBS or (len(first) > 2 and _slip_for(first, _SAID_ALONE))
    departments = WORDS["department"]
    details = [word for word in rest if word not in FILLERS or word in departments]
    if first in VERBS:
        return 2 * sum(map(_is_detail, details)) >= len(details)
    if not details:
        return False
    # "go" is too short for a slip to resemble it, and is easily left out.
    going = first in departments or (len(first) <= 2 and details[0] in departments)
    return (going or _slip_for(first, _VERBS)) and all(map(_is_detail, details))


def _lacks_only_a_verb(first: str, rest: list[str]) -> bool:
    """Such as `2 batteries` or `talk on P1`. One thing alone may be praise: "Nice truck"."""
    rest = [word for word in rest if word not in FILLERS]
    if not all(map(_is_known, rest)):
        return False
    known = [first, *rest] if _is_known(first) else rest
    if any(is_a(word, "card") and not word.isdigit() for word in known):
        return True
    return len(known) > 1 and any(is_a(word, "model", "part") or word in DETAILS for word in known)


@lru_cache(maxsize=4096)
def _is_known(word: str) -> bool:
    return word in DETAILS or is_a(word, "card", *WORDS)


def _is_detail(word: str) -> bool:
    return _is_known(word) or _resembles_a_detail(word)


@lru_cache(maxsize=4096)  # Every line of every mail comes here, and likeness is slow to measure.
def _resembles_a_detail(word: str) -> bool:
    return resembles(word, _ALL_WORDS) or any(_is_jumbled(word, other) for other in _ALL_WORDS)


@lru_cache(maxsize=4096)
def _slip_for(word: str, verbs: tuple[str, ...]) -> bool:
    return resembles(word, verbs) or any(
        _is_jumbled(word, verb) or _has_one_wrong_key(word, verb) for verb in verbs
    )


def _is_jumbled(word: str, meant: str) -> bool:
    return word[:1] == meant[0] and sorted(word) == sorted(meant)


def _has_one_wrong_key(word: str, meant: str) -> bool:
    """In a short word, one letter is too large a share for `resembles`."""
    if len(word) != len(meant):
        return False
    wrong = [(typed, right) for typed, right in zip(word, meant, strict=True) if typed != right]
    return len(wrong) == 1 and any(a + b in _KEYBOARD for a, b in (wrong[0], wrong[0][::-1]))
