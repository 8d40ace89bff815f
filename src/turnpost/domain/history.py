"""From events to a game: the one path that loading, playing and auditing all take."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from turnpost.domain.canonical import Json, canonical_json
from turnpost.domain.clocks import Clock
from turnpost.domain.errors import Conflict, Invalid, Refusal
from turnpost.domain.events import SET_BACK, Event, read_event
from turnpost.domain.game import Entry, Game
from turnpost.domain.levels import LOGGED_LEVELS
from turnpost.domain.messages import msg
from turnpost.domain.ruleset import AnyRuleset
from turnpost.domain.table import ending, moving, seating, timekeeping, undo


class EventType(NamedTuple):
    rule: Callable[[Game, Event], None]
    keys: tuple[str, ...] = ()


CREATED_KEYS = (
    "game",
    "ruleset",
    "rules_version",
    "options",
    "components",
    "seats",
    "clock",
    "commitment",
    "origin",
)

EVENT_TYPES = {
    "joined": EventType(seating.joined, ("nonce",)),
    "declined": EventType(seating.declined),
    "invitation_expired": EventType(seating.invitation_expired, ("seat",)),
    "removed": EventType(seating.removed, ("seat",)),
    "handed_over": EventType(seating.handed_over, ("seat", "to")),
    "started": EventType(seating.started),
    "resigned": EventType(seating.resigned),
    "moved": EventType(moving.moved, ("move", "scores")),
    "undo_requested": EventType(undo.undo_requested, ("to",)),
    "undo_answered": EventType(undo.undo_answered, ("request", "accept")),
    "undo_expired": EventType(undo.undo_expired, ("request",)),
    "undone": EventType(undo.undone, ("to",)),
    "ran_out": EventType(timekeeping.ran_out, ("seat",)),
    "extended": EventType(timekeeping.extended, ("seat", "seconds")),
    "bot_called": EventType(timekeeping.bot_called, ("seat",)),
    "went_away": EventType(timekeeping.went_away, ("until",)),
    "came_back": EventType(timekeeping.came_back),
    "outage_excused": EventType(timekeeping.outage_excused, ("from", "until")),
    SET_BACK: EventType(timekeeping.clock_set_back),
    "abandon_answered": EventType(ending.abandon_answered, ("accept",)),
    "finished": EventType(ending.finished, ("reason", "winners", "scores", "seed")),
    "abandoned": EventType(ending.abandoned, ("reason", "seed")),
}


def from_creation(created: Event, seed: str, rulesets: Sequence[AnyRuleset]) -> Game:
    """The game as its first event leaves it."""
    data = created.data
    wanted = data["ruleset"], data["rules_version"]
    game = Game(
        id=data["game"],
        seed=seed,
        ruleset_id=data["ruleset"],
        ruleset=next((rules for rules in rulesets if (rules.id, rules.version) == wanted), None),
        options=data["options"],
        components=data["components"],
        clock=Clock.read(data["clock"]) if data["clock"] else None,
        creator=created.seat,
        origin=_origin(data["origin"], rulesets) if data["origin"] else None,
        holders=["bot" if taker in LOGGED_LEVELS else taker for taker in data["seats"]],
        levels=tuple(LOGGED_LEVELS.get(taker, "standard") for taker in data["seats"]),
        nonces=[None] * len(data["seats"]),
        entries=[Entry(created, None)],
    )
    if not game.ruleset:
        game.fault = msg(
            "this release lacks version {version} of {rules}",
            rules=str(wanted[0])[:40],
            version=str(wanted[1])[:10],
        )
    return game


def follow(game: Game, event: Event) -> None:
    """Add an event to the game, or refuse it."""
    if game.over:
        raise Conflict(msg("The game is over."))
    if event.type not in EVENT_TYPES:
        raise Invalid(
            msg("There is no event of type {type} after the first.", type=repr(event.type)[:40])
        )
    EVENT_TYPES[event.type].rule(game, event)
    game.entries.append(Entry(event, game.position))


def from_log(texts: Sequence[str], seed: str, rulesets: Sequence[AnyRuleset]) -> Game:
    game = from_creation(read_event(texts[0]), seed, rulesets)
    catch_up(game, texts[1:])
    return game


def catch_up(game: Game, texts: Iterable[str]) -> None:
    """Follow stored events. They are facts, so one that the rules reject marks a fault."""
    for text in texts:
        event = read_event(text)
        if not game.fault:
            try:
                follow(game, event)
                continue
            except Exception as error:  # The rules may be at fault in any way at all.
                game.fault = msg("event {seq}: {error}", seq=event.seq, error=_cause(error))
                game.position, game.turns, game.undo_request = None, {}, None
        _salvage(game, event)


def _cause(error: Exception) -> str:
    return (
        error.words if isinstance(error, Refusal) and len(error.words) <= 200 else f"{error!s:.200}"
    )


def _salvage(game: Game, event: Event) -> None:
    """Without the rules, keep track of who plays and whether the game is over."""
    match event.type, event.seat:
        case "joined", int(seat):
            game.holders[seat] = "human"
        case "declined", int(seat):
            seating.leave_empty(game, seat)
        case "resigned", int(seat):
            seating.vacate(game, seat, "resigned")
        case "handed_over", _:
            seating.give(game, event.data["seat"], event.data["to"])
        case "invitation_expired" | "removed", _:
            seating.leave_empty(game, event.data["seat"])
        case "started", _:
            game.status = "running"
        case "abandon_answered", int(seat) if event.data["accept"]:
            game.abandon_votes |= {seat}
        case "abandon_answered" | "moved" | "undone", _:
            game.abandon_votes = frozenset()
        case "finished" | "abandoned", _:
            game.winners = tuple(event.data.get("winners", ()))
            ending.close(game, "finished" if event.type == "finished" else "abandoned")
    game.entries.append(Entry(event, None))


def _origin(origin: Json, rulesets: Sequence[AnyRuleset]) -> Game:
    return from_log(list(map(canonical_json, origin["events"])), origin["seed"], rulesets)
