"""Checking an exported game with nothing but the file, and perhaps receipts from one's own mail."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from turnpost.domain.canonical import Json, canonical_json
from turnpost.domain.creation import MAX_ORIGINS
from turnpost.domain.errors import Invalid, Refusal
from turnpost.domain.events import (
    IN_PERSON,
    NO_PREVIOUS,
    SET_BACK,
    Event,
    commitment,
    read_event,
    salt,
    sha256,
)
from turnpost.domain.export import MAX_EXPORT_EVENTS, Export
from turnpost.domain.form import check_size_limits, is_well_formed
from turnpost.domain.game import Game
from turnpost.domain.history import follow, from_creation
from turnpost.domain.messages import Listing, Message, listing, msg, nmsg, sentences
from turnpost.domain.options import resolve_options
from turnpost.domain.receipts import nearly_named, read_receipt
from turnpost.domain.recording import consequence
from turnpost.domain.ruleset import AnyRuleset
from turnpost.domain.set_backs import doubtful_timeouts
from turnpost.domain.wording import printable

_HEX_256 = re.compile("[0-9a-f]{64}")
GAME_ID = re.compile("[0-9a-z]{1,32}")
WARNING = "warning"
"""The name of a check that fails no log, but says what in it the audit cannot vouch for."""
MISTYPED = "mistyped"
"""The name of the check of a receipt that is nearly an event's hash. The log is not to blame."""

_CLAIMS = {
    "chain": msg(
        "No event was changed, dropped, added or moved: each one's hash covers all before it."
    ),
    "times": msg("The events' times never run backwards."),
    "seed": msg("The seed revealed at the end is the one that the first event committed to."),
    "rules": msg(
        "Every move, score, undo, deadline and result follows from the rules and the seed."
    ),
}


class Check(NamedTuple):
    name: str
    ok: bool
    detail: str
    seq: int | None = None
    """The event at fault, or the one that a receipt vouches for."""


class Report(NamedTuple):
    checks: list[Check]
    game: Game | None
    """The game, if its log is sound."""

    @property
    def ok(self) -> bool:
        return all(check.ok for check in self.checks)

    @property
    def is_only_mistyped(self) -> bool:
        """Whether nothing fails but receipts that were copied wrongly."""
        return {check.name for check in self.checks if not check.ok} == {MISTYPED}


class _Flaw(Exception):
    def __init__(self, seq: int, problem: str) -> None:
        # Any refusal may quote the file, and a forger would have a terminal paint over the verdict.
        self.words = msg("Event {seq}: {problem}", seq=seq, problem=_printable_words(problem))
        self.seq = seq
        super().__init__(self.words)


def _printable_words(words: str) -> str:
    if isinstance(words, Listing):
        return listing(map(_printable_words, words.items), words.style)
    if isinstance(words, Message):
        texts = {name: value for name, value in words.values.items() if isinstance(value, str)}
        return words.filled(**{name: _printable_words(text) for name, text in texts.items()})
    return printable(words)


def audit_export(
    export: Export, rulesets: Sequence[AnyRuleset], receipts: Sequence[str] = ()
) -> Report:
    """Run the checks in order. Each relies on those before it, so the first to fail is the last."""
    checks: list[Check] = []

    def passed(name: str) -> None:
        checks.append(Check(name, True, _CLAIMS[name]))

    try:
        events = _check_chain(export.events, hashes=True)
        passed("chain")
        _check_times(events)
        checks.append(Check("times", True, _claim_about_times(events)))
        seed = _revealed_seed(events)
        _check_seed(export.events, seed, events[-1].seq)
        passed("seed")
        game = _check_rules(events, seed, rulesets, MAX_ORIGINS)
        passed("rules")
    except _Flaw as flaw:
        checks.append(Check(list(_CLAIMS)[len(checks)], False, flaw.words, flaw.seq))
        return Report(checks, None)
    checks += _warnings(game)
    return Report(checks + [_check_receipt(events, read_receipt(text)) for text in receipts], game)


def audited_game(export: Export, rulesets: Sequence[AnyRuleset]) -> Game:
    """The game in an export, which is refused unless it passes the audit."""
    report = audit_export(export, rulesets)
    if not report.game:
        raise Invalid(sentences(msg("The game does not pass the audit."), report.checks[-1].detail))
    return report.game


def _check_chain(listed: Sequence[Json], *, hashes: bool) -> list[Event]:
    events: list[Event] = []
    previous = NO_PREVIOUS
    for seq, entry in enumerate(listed, start=1):
        fields = {key: value for key, value in entry.items() if key != "hash" or not hashes}
        if fields.get("seq") != seq:
            found = f"{fields.get('seq')!r:.20}"
            raise _Flaw(
                seq,
                msg(
                    "it is missing or out of place; event {found} stands there instead.",
                    found=found,
                ),
            )
        text, digest = _written(seq, fields)
        if hashes and entry.get("hash") != digest:
            raise _Flaw(seq, msg("it has been changed: its content does not give its hash."))
        if not is_well_formed(fields):
            raise _Flaw(seq, msg("it is not an event of any known kind and format."))
        if fields["prev"] != previous:
            raise _Flaw(seq, msg("it does not follow from the event before it."))
        events.append(read_event(text))
        previous = digest
    return events


def _written(seq: int, fields: Json) -> tuple[str, str]:
    """An event's text and hash."""
    try:
        text = canonical_json(fields)
        return text, sha256(text)
    except (RecursionError, ValueError):
        raise _Flaw(seq, msg("it holds a value that no log can.")) from None


def _check_times(events: Sequence[Event]) -> None:
    latest: datetime = events[0].at
    for event in events:
        if event.at < latest and event.type != SET_BACK:
            raise _Flaw(event.seq, msg("it is dated before the event that it follows."))
        latest = event.at


def _claim_about_times(events: Sequence[Event]) -> str:
    set_back = [event.seq for event in events if event.type == SET_BACK]
    if not set_back:
        return _CLAIMS["times"]
    return nmsg(
        "The events' times run backwards only where the log says that the host's clock was set "
        "back: {n} time, first at event {seq}.",
        "The events' times run backwards only where the log says that the host's clock was set "
        "back: {n} times, first at event {seq}.",
        len(set_back),
        seq=set_back[0],
    )


def _warnings(game: Game) -> list[Check]:
    timeouts = doubtful_timeouts(game)
    if not timeouts:
        return []
    first = timeouts[0].seq
    doubt = nmsg(
        "Time ran out by a clock that was set back, so a player may have had less than was due: "
        "{n} time, first at event {seq}.",
        "Time ran out by a clock that was set back, so a player may have had less than was due: "
        "{n} times, first at event {seq}.",
        len(timeouts),
        seq=first,
    )
    advice = msg("Compare the log's dates with those on which your mail arrived.")
    return [Check(WARNING, True, sentences(doubt, advice), first)]


def _revealed_seed(events: Sequence[Event]) -> str:
    seed = events[-1].data.get("seed")
    if seed is None:
        raise _Flaw(len(events) + 1, msg("it is missing: the log stops before the game's end."))
    return str(seed)


def _check_seed(listed: Sequence[Json], seed: str, revealed_in: int) -> None:
    if not _HEX_256.fullmatch(seed) or commitment(seed) != listed[0]["data"].get("commitment"):
        raise _Flaw(revealed_in, msg("its seed is not the one that the first event committed to."))
    for seq, fields in enumerate(listed, start=1):
        if fields["salt"] != salt(seed, seq):
            raise _Flaw(seq, msg("its salt does not come from the seed."))


def _check_rules(
    events: Sequence[Event], seed: str, rulesets: Sequence[AnyRuleset], origins_left: int
) -> Game:
    event = events[0]
    try:
        game = _check_creation(event, seed, rulesets, origins_left)
        for event in events[1:]:
            _check_actor(game, event)
            due = consequence(game)
            automatic = (event.type, event.seat, event.data) if event.channel == "auto" else None
            if due and not automatic:
                raise Invalid(msg("An automatic event, {type}, had to come here.", type=due.type))
            follow(game, event)
            if automatic != due:
                raise Invalid(msg("It is not what had to follow automatically."))
    except Refusal as refusal:
        raise _Flaw(
            event.seq, sentences(msg("the rules do not allow it."), refusal.words)
        ) from None
    except Exception as error:  # A forged log can hand the rules anything at all.
        raise _Flaw(
            event.seq, msg("the rules cannot follow it ({error}).", error=repr(error)[:120])
        ) from None
    return game


_SEATLESS = {
    "clock": msg("The clock has no seat."),
    "host": msg("The host has no seat."),
    "league": msg("A league has no seat."),
}


def _check_actor(game: Game, event: Event) -> None:
    if event.channel in _SEATLESS:
        if event.seat is not None:
            raise Invalid(_SEATLESS[event.channel])
    elif event.channel != "auto":
        game.seat(event.seat)


def _check_creation(
    event: Event, seed: str, rulesets: Sequence[AnyRuleset], origins_left: int
) -> Game:
    # These come first, since `from_creation` replays the origin without a check.
    check_size_limits(event.data["components"])
    origin = event.data["origin"]
    parent = _check_origin(origin, rulesets, origins_left) if origin else None
    game = from_creation(event, seed, rulesets)
    rules = game.rules
    if not GAME_ID.fullmatch(game.id):
        raise Invalid(msg("That is not a game's id."))
    if len(game.holders) not in rules.players or (game.humans and not game.is_in_charge(event)):
        raise Invalid(msg("Those are not the seats of a new game."))
    if event.channel not in (*IN_PERSON, "host", "league"):
        raise Invalid(msg("A game is opened by a player, a league or the host."))
    _check_actor(game, event)
    if canonical_json(resolve_options(rules.options, game.options)) != canonical_json(game.options):
        raise Invalid(msg("Its options are not all settled."))
    if parent and (_edition(parent) != _edition(game) or not parent.to_move):
        raise Invalid(msg("It does not continue the game that it plays on from."))
    return game


def _check_origin(origin: Json, rulesets: Sequence[AnyRuleset], origins_left: int) -> Game:
    if not origins_left:
        raise Invalid(msg("It plays on from too long a line of games."))
    if not 1 <= len(origin["events"]) <= MAX_EXPORT_EVENTS:
        raise Invalid(
            msg("A game to play on from has 1 to {most:,} events.", most=MAX_EXPORT_EVENTS)
        )
    try:
        events = _check_chain(origin["events"], hashes=False)
        _check_times(events)
        _check_seed(origin["events"], origin["seed"], 1)
        return _check_rules(events, origin["seed"], rulesets, origins_left - 1)
    except _Flaw as flaw:
        unsound = msg("The game that it plays on from is not sound.")
        raise Invalid(sentences(unsound, flaw.words)) from None


def _edition(game: Game) -> tuple[object, ...]:
    return game.rules, game.options, game.components, len(game.holders)


def _check_receipt(events: Sequence[Event], receipt: str) -> Check:
    for event in events:
        if event.hash == receipt:
            detail = msg(
                "Events 1 to {seq} are as they were when receipt {receipt}… was sent.",
                seq=event.seq,
                receipt=receipt[:12],
            )
            return Check("receipt", True, detail, event.seq)
    if near := nearly_named(receipt, events):
        detail = msg(
            "Receipt {receipt}… is mistyped: it is a few digits away from that of event {seq}. "
            "Copy it again from the mail.",
            receipt=receipt[:12],
            seq=near.seq,
        )
        return Check(MISTYPED, False, detail, near.seq)
    detail = msg(
        "No event has the hash {receipt}…: the log was rewritten after that mail was sent, or "
        "the receipt is from another game.",
        receipt=receipt[:12],
    )
    return Check("receipt", False, detail)
