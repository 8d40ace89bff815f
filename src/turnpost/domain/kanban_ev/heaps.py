"""Changing tuples. A heap of cars or parts is kept sorted, so that equal heaps are equal."""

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
