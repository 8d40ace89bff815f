"""The host's lists of accounts, games and bounces. None holds a board, a hand, chat or notes."""

import unicodedata
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import Generic, Literal, NamedTuple, TypeVar

from sqlalchemy import Connection, exists, select, tuple_

from turnpost.domain.errors import Invalid
from turnpost.domain.game import Status
from turnpost.domain.messages import msg
from turnpost.service.accounts.addresses import Bounce
from turnpost.service.accounts.membership import IS_HOST, IS_SUSPENDED
from turnpost.service.accounts.people import MAX_ADDRESS_LENGTH, account_by_address
from turnpost.service.settings import DEMO_DOMAIN
from turnpost.service.store import game_settings, summaries, word_index
from turnpost.service.store.summaries import Mark, Overview
from turnpost.service.store.tables.accounts import account_words, accounts, addresses
from turnpost.service.store.tables.membership import hosts, suspensions
from turnpost.service.store.tables.outbox import bounces

PAGE = 25
MOST_A_PAGE = 200
MAX_SEARCH_LENGTH = MAX_ADDRESS_LENGTH
STALLED_AFTER = timedelta(days=14)

# A search for games sorts whatever it finds, so there is a limit to that.
_MOST_PLAYERS = 25
_MOST_NAMED_GAMES = 500
_LONGEST_SILENCE = timedelta(days=10_000)

T = TypeVar("T")
Group = Literal["invited", "suspended", "hosts"]

_GROUPS = {
    "invited": accounts.c.confirmed_at.is_(None),
    "suspended": accounts.c.id.in_(select(suspensions.c.account_id)),
    "hosts": accounts.c.id.in_(select(hosts.c.account_id)),
}
# For an EXISTS, PostgreSQL would read every bounce.
_BOUNCED_AT = select(bounces.c.at).where(bounces.c.address == addresses.c.address)
_PEOPLE = (
    select(
        accounts.c.id,
        accounts.c.name,
        addresses.c.address,
        accounts.c.confirmed_at,
        IS_HOST,
        IS_SUSPENDED,
        _BOUNCED_AT.scalar_subquery().is_not(None),
    )
    .join_from(accounts, addresses)
    .where(addresses.c.main)
)


class Page(NamedTuple, Generic[T]):
    items: Sequence[T]
    after: str | None
    """What asks for the next page, if there is one."""


class Person(NamedTuple):
    id: str
    name: str
    address: str
    joined_at: datetime | None
    """Empty for somebody who has only been invited."""
    host: bool
    suspended: bool
    bouncing: bool


def find_people(
    db: Connection, words: str = "", group: Group | None = None, after: str = "", limit: int = PAGE
) -> Page[Person]:
    """List accounts by name, or those with a word in a name or address that begins with `words`."""
    _require_searchable(words, after)
    words = words.strip().removeprefix("@")
    owner = account_words.c.account_id
    if not group:
        query = word_index.search(_PEOPLE.join(account_words), owner, words, after)
    else:
        order, last = accounts.c["name", "id"], accounts.alias()
        query = _PEOPLE.where(_GROUPS[group]).order_by(*order)
        if words:
            fits = word_index.fits(account_words, words)
            query = query.where(exists().where(owner == accounts.c.id, fits))
        if after:
            mark = select(last.c.name, last.c.id).where(last.c.id == after)
            query = query.where(tuple_(*order) > mark.scalar_subquery())
    found = [Person(*row) for row in db.execute(query.limit(limit + 1))]
    return _page(found, limit, lambda person: person.id)


def has_host(db: Connection) -> bool:
    """Say whether anybody but the demo's guest is a host."""
    real = ~addresses.c.address.endswith(f"@{DEMO_DOMAIN}")
    return db.execute(_PEOPLE.where(_GROUPS["hosts"], real).limit(1)).first() is not None


def person_with(db: Connection, account_id: str) -> Person:
    """Describe an account that is known to exist."""
    return Person(*db.execute(_PEOPLE.where(accounts.c.id == account_id)).one())


def find_games(
    db: Connection,
    words: str = "",
    status: Status | None = None,
    after: str = "",
    limit: int = PAGE,
) -> Page[Overview]:
    """List games, newest first. `words` begin an id, or a word of a name or a player's address."""
    _require_searchable(words, after)
    among = None
    if account := account_by_address(db, words.strip().lower()):
        among = summaries.Among([], [account.id])  # Or ann@… would also find jo.ann@….
    elif word_index.folded(words):
        players = find_people(db, words, limit=_MOST_PLAYERS)
        named = game_settings.games_named(db, words, _MOST_NAMED_GAMES + 1)
        if players.after or len(named) > _MOST_NAMED_GAMES:
            raise Invalid(msg("Too many members or games match that. Type more of it."))
        ids = [*named, *summaries.ids_beginning(db, word_index.folded(words), _MOST_NAMED_GAMES)]
        among = summaries.Among(ids, [person.id for person in players.items])
    found = summaries.all_games(db, status, among, limit + 1, _read_mark(after))
    return _page(found, limit, lambda game: _mark(game.created_at, game.id))


def find_stalled(
    db: Connection, now: datetime, silence: timedelta, after: str = "", limit: int = PAGE
) -> Page[Overview]:
    """List the open games in which nobody has acted for so long, the longest silent first."""
    before = now - min(silence, _LONGEST_SILENCE)
    found = summaries.silent_games(db, before, limit + 1, _read_mark(after))
    return _page(found, limit, lambda game: _mark(game.silent_since or now, game.id))


def find_bounces(db: Connection, after: str = "", limit: int = PAGE) -> Page[Bounce]:
    """List the addresses that get no mail, the latest first."""
    order = bounces.c["at", "address"]
    query = select(bounces).order_by(*(column.desc() for column in order)).limit(limit + 1)
    if mark := _read_mark(after):
        query = query.where(tuple_(*order) < mark)
    found = [Bounce(*row) for row in db.execute(query)]
    return _page(found, limit, lambda bounce: _mark(bounce.at, bounce.address))


def _page(found: Sequence[T], limit: int, mark: Callable[[T], str]) -> Page[T]:
    return Page(found[:limit], mark(found[limit - 1]) if len(found) > limit else None)


def _mark(at: datetime, key: str) -> str:
    """Name a place in a list by its values, since the host's next step may take the row away."""
    return f"{at:%Y%m%dT%H%M%S.%f}Z_{key}"


def _read_mark(text: str) -> Mark | None:
    at, _, key = text.partition("Z_")
    try:
        if not key.isprintable():
            raise ValueError
        return (datetime.strptime(f"{at}Z", "%Y%m%dT%H%M%S.%f%z"), key) if text else None
    except ValueError:
        raise Invalid(msg("That is no place in this list. Start from its first page.")) from None


def _require_searchable(words: str, after: str) -> None:
    if len(words) > MAX_SEARCH_LENGTH:
        raise Invalid(msg("A search has at most {most} characters.", most=MAX_SEARCH_LENGTH))
    if not unicodedata.normalize("NFKC", words + after).isprintable():
        raise Invalid(msg("Text cannot hold control characters."))
