"""The event store, with a bounded cache so that a process replays only the tail that it lacks."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence

from sqlalchemy import Connection, Integer, Text, bindparam, func, select
from sqlalchemy.exc import IntegrityError

from turnpost.domain.events import read_event
from turnpost.domain.game import Game
from turnpost.domain.history import catch_up, from_log
from turnpost.domain.ruleset import AnyRuleset
from turnpost.service.store.tables.games import events, seeds

CACHED_EVENTS = 20_000
"""The cache is weighed in events, each of which keeps a position alive."""

WANTED_GAME = bindparam("game_id", type_=Text)
LAST_SEQ = select(func.max(events.c.seq)).where(events.c.game_id == WANTED_GAME).scalar_subquery()

_TEXTS = select(events.c.text).where(events.c.game_id == WANTED_GAME)
LAST_EVENT = _TEXTS.order_by(events.c.seq.desc()).limit(1).scalar_subquery()
"""Its text holds the hash of the event before it, and so stands for the whole log."""

_TAIL = _TEXTS.where(events.c.seq >= bindparam("first")).order_by(events.c.seq)
_SEED = select(seeds.c.seed).where(seeds.c.game_id == WANTED_GAME)
_BEGIN = events.insert()

# Unless the event to be followed is stored, `seq` comes out as NULL, which the table refuses.
_followed = events.alias("followed")
_APPEND = events.insert().values(
    seq=select(bindparam("number", type_=Integer))
    .where(
        _followed.c.game_id == bindparam("game"),
        _followed.c.seq == bindparam("after"),
        _followed.c.text == bindparam("follows"),
    )
    .scalar_subquery()
)


class ConcurrentWrite(Exception):
    """The stored log is not the one that was loaded: another writer, or a restore, came first."""


class EventStore:
    """Loads games from their logs, under the rules that `rulesets` lists."""

    def __init__(
        self, rulesets: Callable[[], Sequence[AnyRuleset]], capacity: int = CACHED_EVENTS
    ) -> None:
        self._rulesets = rulesets
        self._games: OrderedDict[str, Game] = OrderedDict()
        self._room = capacity
        self._lock = threading.Lock()

    def load(self, db: Connection, game_id: str, last_event: str | None = None) -> Game:
        """A stored game as last committed. It is shared: copy it before changing it.

        A caller who has just read `LAST_EVENT` spares a cache that is up to date its query.
        """
        game = self._games.get(game_id)
        if game and game.entries[-1].event.text != last_event:
            game = _caught_up(db, game)
        if game is None:
            seed = db.scalars(_SEED, {"game_id": game_id}).one()
            game = from_log(_tail(db, game_id, 1), seed, self._rulesets())
        self.remember(game)
        return game

    def remember(self, game: Game) -> None:
        """Cache a game whose events are all committed. After a restore it may be the shorter."""
        with self._lock:
            if known := self._games.pop(game.id, None):
                self._room += _weight(known)
            self._games[game.id] = game
            self._room -= _weight(game)
            while self._room < 0 and len(self._games) > 1:
                self._room += _weight(self._games.popitem(last=False)[1])


def _caught_up(db: Connection, cached: Game) -> Game | None:
    """Follow the events that a cached game lacks, unless a restore has taken its own away."""
    tail = _tail(db, cached.id, cached.seq)
    if not tail or tail[0] != cached.entries[-1].event.text:
        return None
    if len(tail) == 1:
        return cached
    game = cached.copy()
    catch_up(game, tail[1:])
    return game


def _tail(db: Connection, game_id: str, first: int) -> Sequence[str]:
    return db.scalars(_TAIL, {"game_id": game_id, "first": first}).all()


def _weight(game: Game) -> int:
    # The first event holds the components, and takes as much room as dozens of moves.
    return 40 + game.seq + (_weight(game.origin) if game.origin else 0)


def open_log(db: Connection, game: Game, *, imported: bool = False) -> None:
    db.execute(seeds.insert(), {"game_id": game.id, "seed": game.seed, "imported": imported})


def append(db: Connection, game: Game, after: int) -> None:
    """Store the game's events that come after `after`, if the stored log ends with that one."""
    new = [event for event, _ in game.entries[after:]]
    try:
        if after:
            follows = game.entry(after).event.text
            link = {"game_id": game.id, "game": game.id, "after": after, "follows": follows}
            db.execute(_APPEND, [link | {"number": e.seq, "text": e.text} for e in new])
        else:
            db.execute(_BEGIN, [{"game_id": game.id, "seq": e.seq, "text": e.text} for e in new])
    except IntegrityError:
        raise ConcurrentWrite from None


def stored_games(db: Connection) -> list[str]:
    return list(db.scalars(select(seeds.c.game_id).order_by(seeds.c.game_id)))


def games_as_they_ended(db: Connection) -> list[str]:
    """List all games by the time of their last event, which is how canonical text begins."""
    log = select(func.substr(events.c.text, 1, len('{"at":"2027-01-04T12:00:00Z"')))
    last = log.filter_by(game_id=seeds.c.game_id).order_by(events.c.seq.desc()).limit(1)
    query = select(seeds.c.game_id).order_by(last.scalar_subquery(), seeds.c.game_id)
    return list(db.scalars(query))


def creator_of(db: Connection, game_id: str) -> int | None:
    """Return the seat that opened a game."""
    first = db.scalars(_TEXTS.where(events.c.seq == 1), {"game_id": game_id}).one()
    return read_event(first).seat
