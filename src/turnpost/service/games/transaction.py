"""The one command path: load a game, run a use case on a copy, react, and store what is new."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field, replace
from datetime import UTC, tzinfo
from functools import partial
from typing import Concatenate, Generic, NamedTuple, ParamSpec, Self, TypeVar

from sqlalchemy import Connection

from turnpost.domain.events import Actor
from turnpost.domain.export import Export, export
from turnpost.domain.game import Entry, Game
from turnpost.domain.history import from_log
from turnpost.domain.messages import msg
from turnpost.domain.perspective import Perspective
from turnpost.domain.placings import since_the_start
from turnpost.service.boards.definition import Catalogue
from turnpost.service.boards.story import Presenter
from turnpost.service.context import Caller, Site, Transaction, run
from turnpost.service.errors import NotFound
from turnpost.service.store import game_settings, seats
from turnpost.service.store.events import append, open_log
from turnpost.service.store.game_settings import PLAIN, GameSettings
from turnpost.service.store.seats import Seat

P = ParamSpec("P")
T = TypeVar("T")

NO_SUCH_GAME = msg("You have no game with that id.")


class Replaced(NotFound):
    """The caller once had a seat in this game, and may know why they lost it but no more."""


@dataclass
class StoredGame:
    """A game together with the people who sit at it."""

    game: Game
    seats: list[Seat]
    catalogue: Catalogue
    imported: bool = False
    has_orders: bool = False
    """Whether anybody has a standing order in this game."""
    replaced: dict[int, Seat] = field(default_factory=dict)
    """Who lost their seat, by the event that handed it over."""
    settings: GameSettings = PLAIN
    watched: bool = False
    """Whether this copy is a watcher's, whose secrets stay closed even when the game is over."""

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def stand_ins(self) -> set[int]:
        """The seats that the bot has taken over from a player."""
        return self.presenter(None).tenures.stand_ins

    @property
    def starters(self) -> list[Seat]:
        """Who sat in each seat when the game started, whoever has replaced them since."""
        people = self.seats.copy()
        for event in reversed(since_the_start(self.game)):
            if event.seq in self.replaced:
                people[event.data["seat"]] = self.replaced[event.seq]
        return people

    def find_seat(self, account_id: str) -> int | None:
        return seats.number_of(account_id, self.seats)

    def require_seat(self, account_id: str) -> int:
        """Return an account's seat. A stranger is told that there is no such game."""
        if (seat := self.find_seat(account_id)) is not None:
            return seat
        why = self.why_replaced(account_id)
        raise Replaced(why) if why else NotFound(NO_SUCH_GAME)

    def why_replaced(self, account_id: str) -> str | None:
        """Tell somebody who gave their seat away, and why, if they have lost it."""
        if self.find_seat(account_id) is not None:
            return None
        lost = [seq for seq, seat in self.replaced.items() if seat.account_id == account_id]
        if not lost or max(lost) in self.game.reopenings:
            return None
        return self.presenter(None).explain(self.game.entry(max(lost)).event)

    def presenter(
        self, seat: int | None, *, as_it_was: bool = False, zone: tzinfo = UTC
    ) -> Presenter:
        viewer = Perspective(self.game, None if self.watched else seat, as_it_was or self.watched)
        return Presenter(viewer, self.names, self.catalogue, self._replaced_names(), zone)

    def as_of(self, seq: int) -> "StoredGame":
        """Return the game as it was after an event, with those who sat at it then."""
        texts = [event.text for event, _ in self.game.entries[:seq]]
        people = self.seats.copy()
        for later in sorted((each for each in self.replaced if each > seq), reverse=True):
            event = self.game.entry(later).event
            people[self.game.seat(event.data.get("seat", event.seat))] = self.replaced[later]
        game = from_log(texts, self.game.seed, self.catalogue.rulesets())
        earlier = {each: person for each, person in self.replaced.items() if each <= seq}
        return replace(self, game=game, seats=people, replaced=earlier)

    def export(self) -> Export:
        return export(self.game, self.names)._replace(replaced=self._replaced_names())

    def _replaced_names(self) -> dict[int, str]:
        return {seq: seat.name for seq, seat in self.replaced.items()}


@dataclass
class GameTransaction(Transaction):
    """A transaction on one game. That game is a private copy, for commands to change."""

    _: KW_ONLY
    stored: StoredGame
    before: Game | None
    """The game as it was loaded; none for one that is being created."""

    @classmethod
    def within(cls, tx: Transaction, stored: StoredGame, before: Game | None) -> Self:
        """Add a game to a transaction, whose commit and wake-ups it then shares."""
        shared = tx.caller, tx.db, tx.now, tx.before_commit, tx.after_commit, tx.tasks, tx.games
        return cls(*shared, stored=stored, before=before)

    @property
    def game(self) -> Game:
        return self.stored.game

    @property
    def stored_seq(self) -> int:
        return self.before.seq if self.before else 0

    @property
    def new_entries(self) -> list[Entry]:
        return self.game.entries[self.stored_seq :]

    @property
    def seat(self) -> int:
        """The caller's seat."""
        return self.stored.require_seat(self.account_id)

    @property
    def by(self) -> Actor:
        """The caller, as an event records them."""
        return Actor(self.seat if self.account_id else None, self.caller.channel, self.now)


Reaction = Callable[[GameTransaction], None]


class Acted(NamedTuple, Generic[T]):
    """What a use case returned, and its game once bots and standing orders have moved too."""

    result: T
    stored: StoredGame


def load_game(db: Connection, site: Site, game_id: str) -> StoredGame:
    """Load a game for reading. It is shared with other readers, and must not be changed."""
    if not (found := seats.seating_of(db, game_id)):
        raise NotFound(NO_SUCH_GAME)
    game = site.events.load(db, game_id, found.last_event)
    if game.entries[-1].event.text != found.last_event:
        # The seats must be no older than the log, or a player who was just replaced could act.
        found = seats.seating_of(db, game_id) or found
    # A hand-over that is newer than the log is not yet this reader's to know.
    replaced = {seq: seat for seq, seat in found.replaced.items() if seq <= game.seq}
    return StoredGame(
        game,
        found.seats,
        site.catalogue,
        found.imported,
        found.has_orders,
        replaced,
        found.settings,
    )


def own_game(caller: Caller, game_id: str) -> tuple[StoredGame, int]:
    """Load one of the caller's games for reading, and return their seat with it."""
    stored = caller.site.read(load_game, caller.site, game_id)
    return stored, stored.require_seat(caller.account_id)


def act(
    caller: Caller,
    game_id: str,
    use_case: Callable[Concatenate[GameTransaction, P], T],
    *args: P.args,
    **kw: P.kwargs,
) -> Acted[T]:
    """Run a use case on a game. All but the host, the clock and a league need a seat in it."""

    def on_the_game(outer: Transaction) -> Acted[T]:
        tx = begin(outer, game_id)
        if caller.channel not in ("host", "clock", "league"):
            tx.stored.require_seat(caller.account_id)
        return Acted(use_case(tx, *args, **kw), tx.stored)

    return run(caller, on_the_game)


def apply(
    tx: GameTransaction,
    command: Callable[Concatenate[Game, Actor, P], T],
    /,
    *args: P.args,
    **kw: P.kwargs,
) -> T:
    """Give one of the domain's commands as the caller. Most use cases need be no more."""
    return command(tx.game, tx.by, *args, **kw)


def begin(tx: Transaction, game_id: str) -> GameTransaction:
    """Load a game to be changed in this transaction, or return it if it is in it already."""
    if game_id in tx.games:
        begun: GameTransaction = tx.games[game_id]
        return begun
    stored = load_game(tx.db, tx.site, game_id)
    before, stored.game = stored.game, stored.game.copy()
    return store_on_commit(GameTransaction.within(tx, stored, before))


def begin_new(tx: Transaction, stored: StoredGame) -> GameTransaction:
    """Add a game that is not stored yet to this transaction."""
    open_log(tx.db, stored.game, imported=stored.imported)
    seats.add(tx.db, stored.game.id, stored.seats)
    game_settings.add(tx.db, stored.game.id, stored.settings, tx.account_id or None)
    for seq, person in stored.replaced.items():
        seats.note_replaced(tx.db, stored.game.id, stored.game.entry(seq).event, person)
    return store_on_commit(GameTransaction.within(tx, stored, None))


def project(tx: GameTransaction) -> None:
    """Bring all that is derived from the game's log up to date."""
    for projection in tx.site.projections:
        projection(tx)


def store_on_commit(tx: GameTransaction) -> GameTransaction:
    """Have the commit react to the game's new events, store them and project them."""
    tx.games[tx.game.id] = tx
    tx.before_commit.append(partial(_store, tx))
    tx.after_commit.append(partial(tx.site.events.remember, tx.game))
    return tx


def _store(tx: GameTransaction) -> None:
    if tx.new_entries:
        # An imported game happened elsewhere, so nothing here follows from it.
        for react in () if tx.stored.imported else tx.site.reactions:
            react(tx)
        append(tx.db, tx.game, after=tx.stored_seq)
        project(tx)
