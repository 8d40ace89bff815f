"""What templates are given of a game: what every seat may know, and what this one may do."""

from datetime import datetime, timedelta
from typing import NamedTuple

from turnpost.domain.canonical import Json
from turnpost.domain.chance import Witness
from turnpost.domain.clocks import Clock, Turn
from turnpost.domain.events import Event
from turnpost.domain.game import Game, Holder, Status
from turnpost.domain.levels import Level
from turnpost.domain.ruleset import AnyRuleset
from turnpost.domain.table import ending, seating
from turnpost.service.games.open_seats import closes_at
from turnpost.service.games.transaction import StoredGame
from turnpost.service.store.game_settings import GameSettings


class UndoRequestView(NamedTuple):
    id: int
    by: int
    to: int
    waiting_for: frozenset[int]
    seen_by: frozenset[Witness]


class GameView(NamedTuple):
    """A `Game` without its positions, its log and, until it is over, its seed."""

    id: str
    ruleset_id: str
    ruleset: AnyRuleset | None
    options: Json
    clock: Clock | None
    time_allowed: timedelta
    creator: int | None
    status: Status
    over: bool
    seq: int
    head: str
    holders: list[Holder]
    levels: tuple[Level, ...]
    thinking: tuple[int, ...]
    bot_holds_back: bool
    humans: frozenset[int]
    first_open_seats: list[int]
    turns: dict[int, Turn]
    timed_turns: dict[int, Turn]
    to_move: tuple[int, ...]
    waiting_for: frozenset[int]
    abandon_votes: frozenset[int]
    winners: tuple[int, ...]
    stand_ins: set[int]
    """The seats that the bot finished for a player, once the game is won."""
    won_on_tie_break: bool
    begun: bool
    broken: bool
    plays_on_from: int | None
    away_until: list[datetime | None]
    undo_request: UndoRequestView | None
    ending: Event | None
    settings: GameSettings
    watched: bool
    closes_at: datetime | None

    @classmethod
    def of(cls, stored: StoredGame, now: datetime) -> "GameView":
        game, asked = stored.game, stored.game.undo_request
        return cls(
            id=game.id,
            ruleset_id=game.ruleset_id,
            ruleset=game.ruleset,
            options=game.options,
            clock=game.clock,
            time_allowed=game.time_allowed,
            creator=game.creator,
            status=game.status,
            over=game.over,
            seq=game.seq,
            head=game.head,
            holders=game.holders,
            levels=game.levels,
            thinking=game.thinking,
            bot_holds_back=game.bot_holds_back,
            humans=game.humans,
            first_open_seats=game.first_open_seats,
            turns=game.turns,
            timed_turns=game.timed_turns,
            to_move=game.to_move,
            waiting_for=game.waiting_for,
            abandon_votes=game.abandon_votes,
            winners=game.winners,
            stand_ins=stored.stand_ins if game.winners else set(),
            won_on_tie_break=game.won_on_tie_break,
            begun=game.position is not None,
            broken=bool(game.fault),
            plays_on_from=game.origin.seq if game.origin else None,
            away_until=[game.away_until(seat, now) for seat in range(len(game.holders))],
            undo_request=asked
            and UndoRequestView(
                asked.id, asked.by, asked.target.seq, asked.waiting_for, asked.seen_by
            ),
            ending=game.entries[-1].event if game.over else None,
            settings=stored.settings,
            watched=stored.watched,
            closes_at=closes_at(game),
        )


class Choices(NamedTuple):
    playing: bool
    replace: list[int]
    """The seats that can be given to somebody else."""
    hurry: list[int]
    """The seats of the people who are waited for and not away."""
    abandon_alone: bool


def choices_of(game: Game, seat: int, now: datetime) -> Choices:
    present = game.holders[seat] == "human" and not game.over
    playing = present and game.status == "running"
    others = [other for other in range(len(game.holders)) if other != seat]
    awaited = game.waiting_for - {*game.thinking}
    return Choices(
        playing,
        [other for other in others if present and _replaceable(game, seat, other)],
        [o for o in others if playing and o in awaited and not game.away_until(o, now)],
        playing and ending.may_abandon_alone(game, seat),
    )


def _replaceable(game: Game, seat: int, other: int) -> bool:
    if game.status == "waiting":
        return seat == game.creator and other in game.empty_seats
    return seating.holds_up_the_game(game, other)
