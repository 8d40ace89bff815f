"""Slips of the thumb: a letter missing, added or wrong, or two that have changed places."""

from collections.abc import Iterable

_LONGEST_WORD = 20


class Spellings:
    """Some words, arranged to find those that are one slip from what was typed."""

    def __init__(self, words: Iterable[str]) -> None:
        self._by_key: dict[str, tuple[str, ...]] = {}
        for word in words:
            for key in _keys(word):
                self._by_key[key] = (*self._by_key.get(key, ()), word)

    def near(self, typed: str) -> set[str]:
        if len(typed) > _LONGEST_WORD:
            return set()
        found = (word for key in _keys(typed) for word in self._by_key.get(key, ()))
        return {word for word in found if _one_slip_apart(typed, word)}


def _keys(word: str) -> set[str]:
    return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}


def _one_slip_apart(typed: str, word: str) -> bool:
    while typed and typed[0] == word[:1]:
        typed, word = typed[1:], word[1:]
    swapped = typed[1::-1] + typed[2:]
    return word in (typed[1:], swapped) or word[1:] in (typed, typed[1:])
