"""Whole logs: importing one, rebuilding from one, auditing one, and having bots play one."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from sqlalchemy import Connection

from turnpost.domain import commands
from turnpost.domain.audit import audit_export, audited_game
from turnpost.domain.creation import create
from turnpost.domain.errors import Conflict, Invalid
from turnpost.domain.events import Actor, sha256
from turnpost.domain.export import Export, export
from turnpost.domain.game import Game
from turnpost.domain.levels import BOTS, Level
from turnpost.domain.playing import play_for_bot
from turnpost.domain.search.choosing import BUDGET
from turnpost.domain.strong_bot import due_seat, require_strong_bot, search_for
from turnpost.service.accounts.people import ensure_account
from turnpost.service.boards.definition import GameDefinition
from turnpost.service.context import Site, Transaction
from turnpost.service.errors import NotFound
from turnpost.service.games.transaction import StoredGame, begin, begin_new, project
from turnpost.service.store import seats, summaries
from turnpost.service.store.seats import Seat

# With a fixed time, one seed always gives the very same log.
_WHEN = datetime(2000, 1, 1, tzinfo=UTC)


def import_game(tx: Transaction, export: Export, readers: Mapping[int, str]) -> tuple[Game, bool]:
    """Store a sound, ended game; return it and whether it is new here. Nobody is mailed.

    Only a game's players can read it, so `readers` gives seats to addresses.
    """
    game = audited_game(export, tx.site.catalogue.rulesets())
    try:
        kept = begin(tx, game.id)
    except NotFound:
        people = [Seat(None, name) for name in export.seat_names(game)]
        earlier = {seq: Seat(None, name) for seq, name in export.replaced_names(game).items()}
        stored = StoredGame(game, people, tx.site.catalogue, imported=True, replaced=earlier)
        kept = begin_new(tx, stored)
    if kept.game.head != game.head:
        raise Conflict(f"This site has a game {game.id} with another history.")
    for seat, address in readers.items():
        _give_seat(tx.db, kept.stored, seat, ensure_account(tx.db, address, tx.now).id)
    return game, kept.before is None


def rebuild(tx: Transaction, game_id: str) -> None:
    """Make a game's projections again from its log. This is safe while people play."""
    summaries.set_due(tx, game_id, None)  # This locks the row before the log is read.
    project(rebuilt := begin(tx, game_id))
    if not rebuilt.game.over:
        summaries.set_due(tx, game_id, tx.now)  # The sweep works out the true time.


def require_sound(db: Connection, site: Site, game_id: str) -> None:
    """Audit a stored game, whether or not it is over."""
    # In this order, a move that is made meanwhile only adds to the log.
    noted_seq, noted_hash = summaries.head_of(db, game_id) or (0, "")
    game = site.events.load(db, game_id).copy()
    stored_seq = game.seq
    if not game.over:
        # Only an ended log can be audited, so this copy is ended in memory.
        commands.abandon(game, Actor(None, "host", game.entries[-1].event.at))
    for check in audit_export(export(game, []), site.catalogue.rulesets()).checks:
        if not check.ok:
            raise Invalid(check.detail)
    # No later event vouches for the last one, but the summary does.
    if noted_seq and (stored_seq < noted_seq or game.entry(noted_seq).event.hash != noted_hash):
        raise Invalid(f"Event {noted_seq}: it is missing, or is not the one that was stored.")


def selfplay(
    definition: GameDefinition,
    players: int,
    seed: str,
    options: Mapping[str, object],
    levels: Sequence[Level] = (),
    budget: int = BUDGET,
) -> Game:
    """Have bots play a whole game, with no server or database. `seed` is any text.

    `levels` are the seats', by default all standard. The deal does not depend on them.
    """
    bots = [BOTS[level] for level in levels] or [BOTS["standard"]] * players
    if len(bots) != players:
        raise Invalid(f"{players} players need {players} levels, not {len(bots)}.")
    if "strong" in levels:
        require_strong_bot(definition.rules)
    # Two games that differ must not share an id, or only one of them could be imported.
    unusual = bots if set(bots) != {BOTS["standard"]} else []
    game_id = sha256(
        ascii((definition.rules.id, players, seed, sorted(options.items()), *unusual))
    )[:12]
    by, edition = Actor(None, "host", _WHEN), definition.edition(options)
    game = create(game_id, sha256(ascii(seed)), by, edition, bots)
    while (seat := due_seat(game)) is not None:
        play_for_bot(game, seat, game.seq, search_for(game, seat, budget)(), _WHEN)
    return game


def _give_seat(db: Connection, stored: StoredGame, seat: int, account_id: str) -> None:
    holders = [person.account_id for person in stored.seats]
    if seat not in range(len(holders)):
        raise Invalid(f"This game has {len(holders)} seats.")
    if holders[seat] == account_id:
        return
    if not stored.imported or holders[seat]:
        raise Conflict(f"{stored.names[seat]}’s seat in this game is not free.")
    if account_id in holders:
        raise Invalid("One person can have only one seat in a game.")
    stored.seats[seat] = stored.seats[seat]._replace(account_id=account_id)
    seats.assign(db, stored.game.id, seat, stored.seats[seat])
