"""Reading a move's text into its parts, without looking at the game."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache

from turnpost.domain.errors import Unreadable
from turnpost.domain.kanban_ev.moves import SEQUELS, Move
from turnpost.domain.kanban_ev.vocabulary import DETAILS, FILLERS, VERBS, WORDS
from turnpost.domain.notation import MAX_MOVE_LENGTH, resembles, tidy

_SEPARATORS = re.compile(r"[\s,:/+_()>!#-]+")
_PATTERNS = {
    "number": re.compile(r"x?([0-9]{1,2})x?"),
    "card": re.compile(r"([op]?[0-9]{1,3})"),
    "route": re.compile(r"([ab][0-9])"),
}
_REPEATABLE = ("placement", "route", "tiles")
_SHORTEST_PREFIX = 3
_VERBS = tuple(VERBS)
_ALL_WORDS = tuple(sorted({word for words in WORDS.values() for word in words}))
_SAID_ALONE = ("end", "pass", "train", "voucher")


def read(text: str) -> Move:
    """Return what `text` says, legal or not, with the details that it leaves out empty."""
    if len(text) > MAX_MOVE_LENGTH:
        raise Unreadable(f"A move has at most {MAX_MOVE_LENGTH} characters.")
    return _read(text)


@lru_cache(maxsize=4096)  # Logs say the same few hundred things over and over.
def _read(text: str) -> Move:
    first, *words = _split(text) or [""]
    if first not in VERBS:
        raise Unreadable(f"No move begins with “{first:.20}”.{_did_you_mean(first, VERBS)}")
    verb = VERBS[first]
    if verb == "take" and "voucher" in words:
        verb, words = "voucher", [word for word in words if word != "voucher"]
    elif verb == "take" and any(word.isdigit() for word in words):
        verb = "collect"
    joint, answer = SEQUELS.get(verb, ("", ""))
    if joint not in words:
        return _move(verb, words)
    at = words.index(joint)
    return _move(verb, words[:at])._replace(sequel=_move(answer, words[at + 1 :]))


def _split(text: str) -> list[str]:
    text = tidy(text).replace("r & d", "rnd").replace("r and d", "rnd")
    return [word for word in _SEPARATORS.split(text) if word]


def _move(verb: str, words: list[str]) -> Move:
    found: dict[str, list[str]] = {kind: [] for kind in DETAILS[verb]}
    for word in words:
        _file(verb, word, found)
    said = {kind: values[0] for kind, values in found.items() if values}
    if int(said.get("number", 1)) == 0:
        raise Unreadable("Numbers in a move start at 1.")
    return Move(
        verb,
        department=said.get("department", ""),
        model=said.get("model", ""),
        part=said.get("part", ""),
        wanted=said.get("wanted", ""),
        card=_card(verb, said["card"]) if "card" in said else "",
        placement=said.get("station") or _placement(found.get("placement", [])),
        number=int(said.get("number", 0)),
        route=tuple(found.get("route", ())),
        tiles=tuple(found.get("tiles", ())),
        voucher="voucher" in said,
        double="double" in said,
    )


def _file(verb: str, word: str, found: dict[str, list[str]]) -> None:
    """Put `word` under the first kind of detail that it can be and that is still open."""
    meanings = [(kind, value) for kind in found if (value := _meaning(word, kind))]
    for kind, value in meanings:
        if kind in _REPEATABLE or not found[kind] or (kind != "part" and found[kind] == [value]):
            found[kind].append(value)
            return
    if word in FILLERS:
        return
    if meanings:
        raise Unreadable(f"“{word}” is one detail too many. Put a semicolon between two moves.")
    known = [known for kind in found for known in WORDS.get(kind, ())]
    hint = " Put a semicolon between two moves." if word in VERBS else _did_you_mean(word, known)
    raise Unreadable(f"“{word:.20}” means nothing after “{verb}”.{hint}")


def _meaning(word: str, kind: str) -> str:
    if kind in _PATTERNS and (match := _PATTERNS[kind].fullmatch(word)):
        return match[1].upper()
    return _looked_up(word, WORDS.get(kind, {}))


def _looked_up(word: str, words: Mapping[str, str]) -> str:
    if word in words:
        return words[word]
    if len(word) < _SHORTEST_PREFIX or word in FILLERS:
        return ""
    meant = {name for spelling, name in words.items() if spelling.startswith(word)}
    return meant.pop() if len(meant) == 1 else ""


def _card(verb: str, word: str) -> str:
    """The letter may be missing, or be a zero that looks like one."""
    letter = word[0] if word[0].isalpha() else "O" if verb == "order" else "P"
    return f"{letter}{int(word.lstrip('OP'))}"


def _placement(words: list[str]) -> str:
    return "-".join(sorted(words, key=lambda word: word in ("high", "low")))


def _did_you_mean(word: str, known: Iterable[str]) -> str:
    close = get_close_matches(word, list(known), n=1)
    return f" Did you mean “{close[0]}”?" if close else ""


def looks_like_move(text: str) -> bool:
    """Whether a line is a verb and mostly the game's words, allowing for slips of the thumb."""
    first, *rest = _split(text[:MAX_MOVE_LENGTH].split(";")[0]) or [""]
    if not rest:
        return first in VERBS or _slip_for(first, _SAID_ALONE)
    departments = WORDS["department"]
    details = [word for word in rest if word not in FILLERS or word in departments]
    if first in VERBS:
        return 2 * sum(map(_is_detail, details)) >= len(details)
    if not details:
        return False
    # "go" is too short for a slip to resemble it, and is easily left out.
    going = first in departments or (len(first) <= 2 and details[0] in departments)
    return (going or _slip_for(first, _VERBS)) and all(map(_is_detail, details))


def _is_detail(word: str) -> bool:
    return (
        any(pattern.fullmatch(word) for pattern in _PATTERNS.values())
        or any(_looked_up(word, words) for words in WORDS.values())
        or word in DETAILS
        or _slip_for(word, _ALL_WORDS)
    )


@lru_cache(maxsize=4096)  # Every line of every mail comes here, and likeness is slow to measure.
def _slip_for(word: str, known: tuple[str, ...]) -> bool:
    jumbled = (other[0] == word[:1] and sorted(other) == sorted(word) for other in known)
    return any(jumbled) or resembles(word, known)
