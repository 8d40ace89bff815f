"""Searching names by the beginning of any word in them, at a cost that does not grow with them.

An index is a table made by `word_index` in `tables/base.py`. It has a row for each place in a name
from which a search may begin. `owner` is its column for whatever has the name.
"""

import unicodedata
from typing import Any, TypeVar

from sqlalchemy import Column, ColumnElement, FromClause, Select, select, tuple_

_LAST_CHARACTER = "\U0010ffff"
_HIRAGANA = {katakana: katakana - 0x60 for katakana in range(ord("ァ"), ord("ヶ") + 1)}

Query = TypeVar("Query", bound=Select[*tuple[Any, ...]])


def rows_for(owner: Column[str], owner_id: str, name: str, *more: str) -> list[dict[str, object]]:
    """Return the rows that list something under a name, and find it by further texts too."""
    whole = folded(name)
    keys = {whole} | {
        text[at:]
        for text in (whole, *map(folded, more))
        for at in range(len(text))
        if not at or _begins_a_word(text, at)
    }
    return [{"key": key, owner.name: owner_id, "whole": key == whole} for key in keys]


def search(query: Query, owner: Column[str], words: str, after: str | None = None) -> Query:
    """Narrow and sort a query that has the index in it, from the one that follows an owner's id."""
    index, other = owner.table, owner.table.alias()
    others = select(other.c.key, other.c[owner.name]).where(fits(other, words))
    # A name that fits in two places is listed at the first.
    earlier = others.where(other.c[owner.name] == owner, other.c.key < index.c.key)
    query = query.where(fits(index, words), ~earlier.exists()).order_by(index.c.key, owner)
    if after:
        mark = others.where(other.c[owner.name] == after).order_by(other.c.key).limit(1)
        query = query.where(tuple_(index.c.key, owner) > mark.scalar_subquery())
    return query


def fits(index: FromClause, words: str) -> ColumnElement[bool]:
    """Select the rows that begin with `words` or, without any, one row for each name."""
    start, key = folded(words), index.c.key
    return (key >= start) & (key < start + _LAST_CHARACTER) if start else index.c.whole


def folded(name: str) -> str:
    """Spell a name without what a searcher may type otherwise: case, accents, width and kana."""
    apart = unicodedata.normalize("NFKD", name).casefold().translate(_HIRAGANA)
    bare = "".join(char for char in apart if not "\u0300" <= char <= "\u036f")
    return " ".join(unicodedata.normalize("NFC", bare).split())


def _begins_a_word(name: str, at: int) -> bool:
    """Japanese and Chinese have no spaces, so there any character may begin one."""
    wide = unicodedata.east_asian_width(name[at]) == "W"
    return name[at].isalnum() and (wide or not name[at - 1].isalnum())
