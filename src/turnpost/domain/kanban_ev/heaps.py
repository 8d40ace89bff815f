"""Changing tuples. A heap of cars or parts is kept sorted, so that equal heaps are equal."""

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")

Heap = tuple[str, ...]


def plus(heap: Heap, *items: str) -> Heap:
    return tuple(sorted(heap + items))


def minus(heap: Heap, *items: str) -> Heap:
    rest = list(heap)
    for item in items:
        rest.remove(item)
    return tuple(rest)


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def in_order(cards: Iterable[str]) -> list[str]:
    """Sort cards by number: P9 before P10."""
    return sorted(cards, key=lambda card: (len(card), card))
