"""A game as its log leaves it. `history` builds one from events; `commands` adds to it."""

import copy
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from turnpost.domain.canonical import Json
from turnpost.domain.chance import Chance, Witness
from turnpost.domain.clocks import SILENCE, Clock, Turn
from turnpost.domain.errors import Broken, Conflict, Invalid
from turnpost.domain.events import IN_PERSON, Actor, Event
from turnpost.domain.levels import Level
from turnpost.domain.line import Step
from turnpost.domain.messages import msg, sentences
from turnpost.domain.position import Position
from turnpost.domain.ruleset import AnyRuleset

Status = Literal["waiting", "running", "finished", "abandoned"]
OPEN: tuple[Status, ...] = ("waiting", "running")

Holder = Literal["invited", "declined", "open", "human", "bot", "resigned"]
"""Who holds a seat. Anybody may take an open one. The bot plays a resigned one, and cannot win."""
NOT_JOINED: tuple[Holder, ...] = ("invited", "declined")
"""The seat has a person's name on it, but they have not agreed to play."""
_EMPTY: tuple[Holder, ...] = (*NOT_JOINED, "open")
_LEAVING = ("declined", "invitation_expired", "removed")


class Entry(NamedTuple):
    event: Event
    position: Position | None
    """The position after the event; none before the start."""


class UndoRequest(NamedTuple):
    id: int
    """The event that made the request."""
    by: int
    at: datetime
    target: Position
    waiting_for: frozenset[int]
    seen_by: frozenset[Witness]
    """Who saw something hidden in the moves to be taken back."""


@dataclass(eq=False, repr=False)
class Game:
    """Commands change a game in place, so whoever shares one hands out copies."""

    id: str
    seed: str
    ruleset_id: str
    ruleset: AnyRuleset | None
    """Missing when the log is from a release that has rules which this one lacks."""
    options: Json
    components: Json
    clock: Clock | None
    creator: int | None
    origin: "Game | None"
    """The finished game that this one plays on from, as far as the move where they part."""
    holders: list[Holder]
    nonces: list[str | None]
    entries: list[Entry] = field(default_factory=list)
    status: Status = "waiting"
    position: Position | None = None
    turns: dict[int, Turn] = field(default_factory=dict)
    """The seats that the game waits for."""
    last_turns: dict[int, tuple[Turn, datetime]] = field(default_factory=dict)
    """Each seat's latest turn and when it ended, so that an undo does not buy fresh time."""
    away: dict[int, datetime] = field(default_factory=dict)
    excused_until: datetime | None = None
    undo_request: UndoRequest | None = None
    abandon_votes: frozenset[int] = frozenset()
    winners: tuple[int, ...] = ()
    fault: str | None = None
    """Why the log no longer replays. Such a game can still be listed, abandoned and exported."""
    line: list[Step] = field(default_factory=list)
    """The way from the set-up to `position`."""
    set_back: Event | None = None
    """The latest event to say that the log had been dated by a clock that ran ahead."""
    levels: tuple[Level, ...] = ()
    """How well the bot plays each seat. It stands in for a person at the standard level."""

    def copy(self) -> "Game":
        twin = copy.copy(self)
        twin.holders, twin.nonces = self.holders.copy(), self.nonces.copy()
        twin.turns, twin.last_turns = self.turns.copy(), self.last_turns.copy()
        twin.entries, twin.away = self.entries.copy(), self.away.copy()
        twin.line = self.line.copy()
        return twin

    @property
    def seq(self) -> int:
        return len(self.entries)

    @property
    def head(self) -> str:
        return self.entries[-1].event.hash

    @property
    def over(self) -> bool:
        return self.status in ("finished", "abandoned")

    @property
    def rules(self) -> AnyRuleset:
        if self.fault or not self.ruleset:
            # What the rules said as they failed may name a hidden card.
            if self.over or not self.ruleset:
                broken = msg("This game cannot be replayed ({fault}).", fault=self.fault)
            else:
                broken = msg("This game cannot be replayed.")
            raise Broken(broken if self.over else sentences(broken, msg("It can be abandoned.")))
        return self.ruleset

    @property
    def to_move(self) -> tuple[int, ...]:
        return tuple(sorted(self.turns))

    @property
    def humans(self) -> frozenset[int]:
        """The seats of the people who are still playing."""
        return frozenset(seat for seat, holder in enumerate(self.holders) if holder == "human")

    @property
    def empty_seats(self) -> frozenset[int]:
        """The seats that wait for somebody to take them."""
        return frozenset(seat for seat, holder in enumerate(self.holders) if holder in _EMPTY)

    @property
    def open_seats(self) -> list[int]:
        return [seat for seat, holder in enumerate(self.holders) if holder == "open"]

    @property
    def first_open_seats(self) -> list[int]:
        """The seats that were open at first. Until the start, they open again when left."""
        first = self.entries[0].event.data["seats"]
        return [seat for seat, taker in enumerate(first) if taker == "open"]

    @property
    def reopenings(self) -> dict[int, int]:
        """The seats that have opened again, by the event in which each was left."""
        seats, found = self.first_open_seats, {}
        for event, _ in self.entries if seats else ():
            if event.type == "started":
                break
            if event.type in _LEAVING and (seat := event.data.get("seat", event.seat)) in seats:
                found[event.seq] = seat
        return found

    @property
    def thinking(self) -> tuple[int, ...]:
        """The seats in which a strong bot is to move. Unlike other bots, it is waited for."""
        return tuple(seat for seat in self.to_move if self.levels[seat] == "strong")

    @property
    def bot_holds_back(self) -> bool:
        """Whether a strong bot is to move, and its move would make a person's question lapse."""
        return bool(self.thinking and (self.undo_request or self.abandon_votes))

    @property
    def timed_turns(self) -> dict[int, Turn]:
        """The turns whose time counts. That of an empty seat begins when somebody takes it."""
        return {
            seat: turn
            for seat, turn in self.turns.items()
            if self.holders[seat] not in _EMPTY and self.levels[seat] != "strong"
        }

    @property
    def waiting_for(self) -> frozenset[int]:
        """The seats from which anything is wanted: a move, or an answer."""
        if self.over:
            return frozenset()
        return frozenset().union(
            self.turns,
            (seat for seat, holder in enumerate(self.holders) if holder == "invited"),
            self.undo_request.waiting_for if self.undo_request else (),
            self.humans - self.abandon_votes if self.abandon_votes else (),
        )

    @property
    def won_on_tie_break(self) -> bool:
        """Whether a seat that could have won has as many points as those that did."""
        scores = self.entries[-1].event.data["scores"] if self.winners else ()
        return any(
            score == scores[self.winners[0]] and seat not in self.winners
            for seat, score in enumerate(scores)
            if self.holders[seat] != "resigned"
        )

    @property
    def time_allowed(self) -> timedelta:
        return timedelta(seconds=self.clock.turn_seconds) if self.clock else SILENCE

    def scores(self, position: Position | None) -> tuple[int, ...]:
        return self.rules.scores(position.state) if position else (0,) * len(self.holders)

    def recorded_scores(self) -> tuple[int, ...]:
        """The present scores; if the rules have failed, the last that the log holds."""
        if self.fault:
            for event, _ in reversed(self.entries):
                if "scores" in event.data:
                    return tuple(event.data["scores"])
        return self.scores(self.position)

    def entry(self, seq: int) -> Entry:
        if not 1 <= seq <= self.seq:
            raise Invalid(
                msg(
                    "There is no event {seq}: this game's events are 1 to {last}.",
                    seq=seq,
                    last=self.seq,
                )
            )
        return self.entries[seq - 1]

    def time_of(self, seq: int) -> datetime:
        """When an event happened: its own date, unless that has since proved to be too late."""
        at, set_back = self.entry(seq).event.at, self.set_back
        return min(at, set_back.at) if set_back and seq < set_back.seq else at

    def last_move_in_person(self, seat: int) -> Event | None:
        """It may have been undone since."""
        for event, _ in reversed(self.entries):
            if event.type == "moved" and event.seat == seat and event.channel in IN_PERSON:
                return event
        return None

    def chance(self) -> Chance:
        return Chance(self.seed, self.nonces)

    def away_until(self, seat: int, now: datetime) -> datetime | None:
        until = self.away.get(seat)
        return until if until and until > now else None

    def runs_from(self, seat: int, now: datetime) -> datetime:
        """When time that the seat is given now starts to run down."""
        return self.away_until(seat, now) or now

    def bot_plays(self, seat: int) -> bool:
        turn = self.turns.get(seat)
        return turn is not None and (turn.bot_plays or self.holders[seat] in ("bot", "resigned"))

    def require_running(self) -> None:
        if self.status == "waiting":
            raise Conflict(msg("The game has not started: it waits for everyone to join."))
        if self.over:
            raise Conflict(msg("The game is over."))

    def current(self) -> Position:
        """The position of a running game."""
        self.require_running()
        assert self.rules
        assert self.position
        return self.position

    def seat(self, number: object) -> int:
        if not isinstance(number, int) or not 0 <= number < len(self.holders):
            raise Invalid(
                msg("There is no such seat: they are 0 to {last}.", last=len(self.holders) - 1)
            )
        return number

    @property
    def silent_since(self) -> datetime | None:
        """When anybody but the clock last acted, unless the game is over."""
        actions = (event for event, _ in reversed(self.entries) if event.channel != "clock")
        return None if self.over else next(actions).at

    def is_in_charge(self, by: Actor | Event) -> bool:
        """Whether it is the host who acts, or a league in a game that no player opened."""
        return by.channel == "host" or (by.channel == "league" and self.creator is None)

    def player(self, by: Actor | Event) -> int:
        """The seat of someone who acts in person, and is still playing."""
        seat = self.seat(by.seat)
        if by.channel not in IN_PERSON:
            raise Invalid(msg("Only a player in person can do that."))
        if self.holders[seat] == "invited":
            raise Conflict(msg("You have not joined this game yet."))
        if self.holders[seat] != "human":
            raise Conflict(msg("You are no longer playing in this game."))
        return seat
