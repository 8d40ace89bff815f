"""What the host can do about a game that is held up. All of it goes into the game's log."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from sqlalchemy import Connection

from turnpost.domain import commands
from turnpost.domain.errors import Conflict, Refusal
from turnpost.domain.events import Actor
from turnpost.domain.game import Game, Holder, Status
from turnpost.domain.levels import bot_level
from turnpost.domain.messages import msg
from turnpost.domain.wording import cited
from turnpost.service.accounts.addresses import unreached_seats
from turnpost.service.context import Caller, Site
from turnpost.service.errors import NotFound
from turnpost.service.games import interventions, seating
from turnpost.service.games.transaction import GameTransaction, StoredGame, act, load_game
from turnpost.service.store.summaries import Pace

Remedy = Literal["more-time", "bot-turn", "hand-over"]

_TRIALS: dict[Remedy, Callable[[Game, Actor, int], None]] = {
    "more-time": lambda game, by, seat: commands.extend(game, by, seat, timedelta(hours=1)),
    "bot-turn": commands.call_bot,
    "hand-over": lambda game, by, seat: commands.hand_over(game, by, seat, "invited"),
}


class SeatReport(NamedTuple):
    name: str
    account_id: str | None
    holder: Holder
    awaited: bool
    deadline: datetime | None
    away_until: datetime | None
    bouncing: bool
    remedies: list[Remedy]


class GameReport(NamedTuple):
    """All that the host is shown of one game."""

    id: str
    ruleset: str
    name: str | None
    status: Status
    seq: int
    broken: bool
    silent_since: datetime | None
    seats: list[SeatReport]


def report_on(db: Connection, site: Site, game_id: str) -> GameReport:
    stored = _load(db, site, game_id)
    game, host = stored.game, Actor(None, "host", site.now())
    unreached, seats = unreached_seats(db, stored.seats), []
    for seat, person in enumerate(stored.seats):
        pace = Pace.of(game, seat)
        seats.append(
            SeatReport(
                person.name,
                person.account_id,
                game.holders[seat],
                seat in game.waiting_for,
                pace.deadline if game.clock else None,
                pace.away_until if pace.is_away(host.at) else None,
                seat in unreached,
                [remedy for remedy in _TRIALS if _would_work(game, host, seat, remedy)],
            )
        )
    about = game.id, game.ruleset_id, stored.settings.name, game.status, game.seq
    return GameReport(*about, bool(game.fault), game.silent_since, seats)


def step_in(
    site: Site, game_id: str, remedy: Callable[[GameTransaction], str], seq: int | None = None
) -> str:
    """Act as the host, and say what was done. With `seq`, only if nothing has happened since."""

    def if_unchanged(tx: GameTransaction) -> str:
        if seq not in (None, tx.game.seq):
            raise Conflict(msg("The game has changed since you looked, so nothing was done."))
        return remedy(tx)

    site.read(_load, site, game_id)
    return act(Caller(site, "host"), game_id, if_unchanged).result


def hand_over(tx: GameTransaction, seat: int | None, to: str) -> str:
    seat = interventions.awaited_seat(tx.game, tx.by) if seat is None else seat
    seating.hand_over(tx, seat, to)
    if bot_level(to):
        return msg("The bot plays seat {number}.", number=seat + 1)
    return msg("{who} is invited to seat {number}.", who=to, number=seat + 1)


def abandon(tx: GameTransaction) -> str:
    commands.abandon(tx.game, tx.by)
    return msg("The game is abandoned.")


def _load(db: Connection, site: Site, game_id: str) -> StoredGame:
    try:
        return load_game(db, site, game_id)
    except NotFound:
        raise NotFound(msg("There is no game {id}.", id=cited(game_id))) from None


def _would_work(game: Game, host: Actor, seat: int, remedy: Remedy) -> bool:
    try:
        _TRIALS[remedy](game.copy(), host, seat)
    except Refusal:
        return False
    return True
