"""All that a move would cost and bring, found by playing it on what its player can see.

The forced moves that follow count as part of it, as they do for undo.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from turnpost.domain.chance import Chance
from turnpost.domain.kanban_ev import (
    claims,
    day,
    ending,
    gains,
    metrics,
    referee,
    sandra,
    shifts,
    viewing,
)
from turnpost.domain.kanban_ev.components import DEPARTMENTS, STACKS, Achievement
from turnpost.domain.kanban_ev.imagining import UNSEEN
from turnpost.domain.kanban_ev.moves import Move
from turnpost.domain.kanban_ev.notes import Log
from turnpost.domain.kanban_ev.state import DESK, SANDRA, Gains, Player, State, department_of
from turnpost.domain.kanban_ev.view import View

ANY_SEED = "00"

Secret = Literal["goal", "order", "stack", "awards", "display", "demand", "sandra", "agenda"]

_SECRETS: dict[str, Secret] = {
    "goal_played": "goal",
    "order_issued": "order",
    "design_taken": "stack",
    "became_expert": "awards",
    "demand_replaced": "demand",
    "sandra_retired_designs": "sandra",
    "goals_revealed": "agenda",
}
"""The notes that can tell of something hidden being touched, but for the refilled display."""

_OF_NO_USE_NOW = frozenset({"goal", "order"})
"""A player knows their own goal, and cannot issue a second order in one turn."""


class Item(NamedTuple):
    """One line of a forecast. `effects.py` has the words for every kind."""

    kind: str
    amount: int = 1
    thing: str = ""


@dataclass
class Forecast:
    price: list[Item] = field(default_factory=list)
    """What is handed over."""
    gains: list[Item] = field(default_factory=list)
    losses: list[Item] = field(default_factory=list)
    """What is wasted, ruled out or set off."""
    aftermath: list[Item] = field(default_factory=list)
    """What follows the turn before anybody has another decision."""
    secrets: list[Secret] = field(default_factory=list)
    """What is turned up."""
    ends_turn: bool = False


class _Step(NamedTuple):
    before: State
    move: Move
    after: State
    """Before anything that needs no decision: Sandra, the next turn, the end of the day."""
    log: Log
    own: bool
    """Whether it is part of the turn in which the move is made."""


def forecast(state: State, seat: int, move: Move) -> Forecast:
    found, last = Forecast(), state
    for step in _steps(state, seat, move):
        # An award that is forced on a new expert is a tile that they have not seen yet.
        if step.own and not (step.move.verb == "award" and step.before is not state):
            _enter(found.price, _paid(step, seat))
            _enter(found.gains, _gained(step, seat))
            _enter(found.losses, _lost(step, seat))
            last = step.after if step.after.decision else last
        found.ends_turn |= step.own and not step.after.decision
        _enter_events(found, step, seat)
        if step.log.chance.reveals:
            found.secrets += [each for each in _secrets(step) if each not in found.secrets]
    _enter(found.losses, _without_room(state, last, seat, found.ends_turn))
    _enter(found.losses, _final_goals(state, last, seat))
    return found


def view_after(state: State, seat: int, move: Move) -> View | None:
    """Return the view after a move, short of the end of its turn and of all that it turns up."""
    shown = None
    for step in _steps(state, seat, move):
        if step.move.verb == "propose":
            shown = step.after._replace(decision="propose")
            break
        if not step.after.decision:
            break
        shown = step.after
        if shown.decision == "award":
            break
    if not shown:
        return None
    view = viewing.view(shown, seat, opened=False)
    view["hand"]["awards"] = []
    view["hand"]["orders"] = [card for card in view["hand"]["orders"] if UNSEEN not in card]
    for stack in view["stacks"].values():
        if UNSEEN in (stack["top"] or ""):
            stack["top"] = None
    return view


def moves_after(state: State, seat: int, move: Move) -> list[Move]:
    """Return the moves that could follow in this turn, unless what is turned up bears on them."""
    found = forecast(state, seat, move)
    if found.ends_turn or not _OF_NO_USE_NOW.issuperset(found.secrets):
        return []
    *_, last = _steps(state, seat, move)
    return list(referee.legal_moves(last.after, seat))


def fine_that_a_book_averts(state: State, seat: int) -> int:
    """Return what Sandra's next fine would be, if the player can still escape it by a book."""
    department = department_of(sandra.next_station(state)[0])

    def fine(state: State) -> int:
        return sum(-it.pp for it in sandra.verdicts(state, department) if it.seat == seat)

    book = Move("book", department)
    if fine(state) <= 0 or book not in referee.legal_moves(state, seat):
        return 0
    return 0 if fine(next(_steps(state, seat, book)).after) else fine(state)


def final_scores(state: State) -> list[int]:
    """Return the scores if the turn under way ended, and the game with it."""
    log = Log(Chance(ANY_SEED))
    for player in state.players:
        state = gains.settle(state, player, log)
    return [player.pp for player in ending.finish(state, log).players]


def is_last_meeting(state: State) -> bool:
    """Whether the game is sure to end after the meeting that is being held, or held next."""
    now = state.calendar
    # At her desk, Sandra ends the week after everybody's work and before the day's meeting.
    week_ends = state.phase == "working" and now.sandra == DESK and SANDRA in state.queue
    then = now._replace(cycle=now.cycle + 1, week=now.week + week_ends)
    return ending.is_due(state._replace(calendar=then))


def _steps(state: State, seat: int, move: Move) -> Iterator[_Step]:
    own = True
    while True:
        log = Log(Chance(ANY_SEED))
        after = referee.perform(state, seat, move, log)
        before, state = state, day.carry_on(after, log)
        yield _Step(before, move, after, log, own)
        own = own and bool(after.decision)
        for seat in referee.to_move(state):
            if forced := referee.forced_move(state, seat):
                move = forced
                break
        else:
            return


def _enter(items: list[Item], more: Iterable[Item]) -> None:
    for item in more:
        if item.amount > 0:
            for at, old in enumerate(items):
                if (old.kind, old.thing) == (item.kind, item.thing):
                    items[at] = old._replace(amount=old.amount + item.amount)
                    break
            else:
                items.append(item)


def _held(player: Player) -> Gains:
    speech = player.slotted + player.generic
    return Gains(player.banked_shifts, player.books, player.vouchers, speech)


def _beyond(kind: str, things: tuple[str, ...], others: tuple[str, ...]) -> Iterator[Item]:
    if things is not others:
        for thing in dict.fromkeys(things):
            yield Item(kind, things.count(thing) - others.count(thing), thing)


def _paid(step: _Step, seat: int) -> Iterator[Item]:
    was, now = step.before.players[seat], step.after.players[seat]
    if step.after.decision:
        yield Item("shifts", step.before.turn.shifts - step.after.turn.shifts)
    for kind, had, has in zip(Gains._fields, _held(was), _held(now), strict=True):
        if had > has:
            yield Item(kind, had - has)
    yield from _beyond("part", was.parts, now.parts)
    yield from _beyond("design", was.desk, now.desk)


def _gained(step: _Step, seat: int) -> Iterator[Item]:
    before, after = step.before, step.after
    was, now = before.players[seat], after.players[seat]
    yield from _beyond("part", now.parts, was.parts)
    yield from _beyond("design", now.desk, was.desk)
    if now.levels is not was.levels:
        for department, old, level in zip(DEPARTMENTS, was.levels, now.levels, strict=True):
            if level > old:
                yield Item("level", level, department)
                yield Item("certified", level == after.box["training"]["certified"], department)
                yield Item("expert", level == after.box["training"]["expert"], department)
    if now.marker != was.marker:
        yield Item("space", now.marker[1])
    if now.garages is not was.garages:
        for number, (old_garage, garage) in enumerate(zip(was.garages, now.garages, strict=True)):
            if garage.car != old_garage.car:
                yield Item("garage", number + 1, garage.car)
    yield Item("pp", now.pp - was.pp)
    # Pending gains are handed out when a turn ends, and at once in orientation.
    old_gains, new_gains = was.pending, now.pending
    if before.phase == "certifying":
        old_gains, new_gains = _held(was), _held(now)
    if new_gains is not old_gains:
        for kind, had, has in zip(Gains._fields, old_gains, new_gains, strict=True):
            yield Item(kind, has - had)
    if now.garages is not was.garages or now.upgraded is not was.upgraded:
        yield Item("tested", len(now.tested) - len(was.tested))


def _lost(step: _Step, seat: int) -> Iterator[Item]:
    before, after, turn = step.before, step.after, step.before.turn
    was, now = before.players[seat], after.players[seat]
    if now.doubled != was.doubled:
        yield Item("double_upgrade")
    if before.phase != "working":
        return
    if not after.decision:
        yield Item("unused_shifts", 0 if turn.closed else turn.shifts)
        return
    if after.turn.closed and not turn.closed:
        yield Item("unused_shifts", turn.shifts)
        yield Item("bank_closed", shifts.left(before, was) - turn.shifts)
    yield from _beyond("once_a_turn", after.turn.used, turn.used)
    if after.turn.managed != turn.managed:
        yield Item("other_departments")
    # The pace car moves only when the turn ends, by one step for each car claimed.
    if step.move.verb == "claim" and not after.calendar.meeting_called:
        left = claims.steps_to_meeting(after) - after.line.test_track.count("")
        yield Item("pace", left) if left else _meeting(after)


def _meeting(state: State) -> Item:
    return Item("last_meeting" if is_last_meeting(state) else "meeting")


def _enter_events(found: Forecast, step: _Step, seat: int) -> None:
    for key, values, _ in step.log.notes:
        if values.get("seat", seat) != seat:
            continue
        match key:
            case "sandra_judged" if values["pp"]:
                found.aftermath.append(
                    Item("praise" if values["pp"] > 0 else "fine", abs(values["pp"]))
                )
            case "week_scored" if values["pp"]:
                found.aftermath.append(Item("week", values["pp"]))
            case "meeting_called":
                by_claims = step.own and step.after.calendar.meeting_called
                items = found.losses if by_claims else found.aftermath
                if (meeting := _meeting(step.after)) not in items:
                    items.append(meeting)
            case "meeting_ended" | "game_ended":
                found.aftermath.append(Item(key))


def _without_room(before: State, after: State, seat: int, ended: bool) -> Iterator[Item]:
    """Yield the pending gains that will not fit (K32, K74).

    A move warns of its own share, and the end of the turn of all the shifts that are then lost.
    """

    def excess(state: State) -> tuple[int, int]:
        player = state.players[seat]
        banked, tokens = player.pending.banked_shifts, player.pending.speech
        free_bank = state.box["shifts"]["bank"] - player.banked_shifts
        free_slots = min(state.room(player, "slots") - player.slotted, player.reserve)
        return max(0, banked - free_bank), max(0, tokens - free_slots)

    if any(after.players[seat].pending):
        (old_shifts, old_tokens), (new_shifts, new_tokens) = excess(before), excess(after)
        yield Item("bank_full", new_shifts if ended else new_shifts - old_shifts)
        yield Item("no_slot", new_tokens - old_tokens)


def _final_goals(before: State, after: State, seat: int) -> Iterator[Item]:
    """Yield the achievements that the player stops meeting, or keeps no token for (K91)."""
    was, now = before.players[seat], after.players[seat]
    met = achievements_met(before, was)
    if not met:
        return
    kept = achievements_met(after, now)
    for each in met:
        if each not in kept:
            yield Item("achievement", each["pp"], each["text"])
    tokens = _held(now).speech
    if tokens < _held(was).speech and tokens < len(kept) and is_last_meeting(before):
        yield Item("forfeit", kept[tokens]["pp"], kept[tokens]["text"])


def achievements_met(state: State, player: Player) -> list[Achievement]:
    """Return the final goal's achievements that the player meets, best first."""
    if any(player.pending):
        player = player._replace(
            banked_shifts=player.banked_shifts + player.pending.banked_shifts,
            books=player.books + player.pending.books,
        )
    tile = state.box["final_goals"][state.goals.final]
    met = (each for each in tile if metrics.suffices(metrics.count(state, player, each), each))
    return sorted(met, key=lambda each: -each["pp"])


def _secrets(step: _Step) -> Iterator[Secret]:
    piles = {reveal.pile for reveal in step.log.chance.reveals}
    stacks = not piles.isdisjoint(f"{name} stack" for name in STACKS)
    keys = [note.key for note in step.log.notes]
    for note in step.log.notes:
        match note.key:
            case "design_taken" if note.values["source"] == "display" or not stacks:
                continue
            case "display_refilled" if stacks and "sandra_retired_designs" not in keys:
                yield "display"
            case key if key in _SECRETS:
                yield _SECRETS[key]
