"""Why one way to play a turn is better than another: how the player stands after each."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from turnpost.domain.chance import Chance
from turnpost.domain.kanban_ev import ending, gains, referee, sandra, upgrades
from turnpost.domain.kanban_ev.components import DEPARTMENTS
from turnpost.domain.kanban_ev.notation import read
from turnpost.domain.kanban_ev.notes import Log
from turnpost.domain.kanban_ev.state import (
    CATEGORIES,
    SANDRA,
    Player,
    State,
    department_of,
    model_of,
    part_of,
)
from turnpost.domain.messages import pmsg
from turnpost.service.boards.board import Difference
from turnpost.service.boards.kanban_ev.forecast import ANY_SEED, achievements_met, forecast
from turnpost.service.boards.kanban_ev.prospects import prospects
from turnpost.service.boards.kanban_ev.sight import Sight
from turnpost.service.boards.kanban_ev.words import UNLOCKS, Words, amount, listed
from turnpost.service.language import gettext

_TRAINING = pmsg("where points come from", "training")
_UPGRADES = pmsg("where points come from", "upgrades")
_SHIFTS = pmsg("where points come from", "shifts")
THEMES = {
    "assembly": pmsg("where points come from", "cars assembled"),
    "upgrades": _UPGRADES,
    "rewards": pmsg("where points come from", "certifications and awards"),
    "sandra": pmsg("where points come from", "Sandra’s evaluations"),
    "weeks": pmsg("where points come from", "ends of week"),
    "meetings": pmsg("where points come from", "meetings"),
    "final_goal": pmsg("where points come from", "the final goal"),
    "banked_shifts": _SHIFTS,
    "leftovers": pmsg("where points come from", "tokens, books and vouchers"),
    "cars": pmsg("where points come from", "cars in garages"),
    "training": _TRAINING,
    "tested_designs": pmsg("where points come from", "tested designs"),
    "designs": pmsg("where points come from", "designs on the desk"),
    "parts": pmsg("where points come from", "stored parts"),
    "upgrades_made": _UPGRADES,
    "training_levels": _TRAINING,
    "shifts": _SHIFTS,
    "speech": pmsg("where points come from", "speech tokens"),
    "position": pmsg("where points come from", "the choice of workstation"),
}


class _Turn(NamedTuple):
    """Where some moves of one turn leave their player, with the pending gains added."""

    state: State
    me: Player
    unused: int
    """The workstation's shifts that are lost."""
    ended: bool


def differences(sight: Sight, played: Sequence[str], better: Sequence[str]) -> list[Difference]:
    was, best = _turn(sight, played), _turn(sight, better)
    if not was.ended:  # The rest of the turn may have made up for anything that `better` adds.
        best = _turn(sight, better[: len(played)])
    say = sight.say
    return [
        *_cars_and_upgrades(say, was, best),
        *_sandra(sight, was, best),
        *_points(was, best),
        *_final_goal(say, was, best),
        *prospects(sight, read(played[0]), read(better[0])),
        *_shifts(was, best),
        *_training(say, was, best),
        *_designs(say, was, best),
        *_holdings(was, best),
    ]


def _turn(sight: Sight, texts: Sequence[str]) -> _Turn:
    state, seat, log, unused = sight.state, sight.seat, Log(Chance(ANY_SEED)), 0
    assert seat is not None
    for move in map(read, texts):
        lost = forecast(state, seat, move).losses
        unused = max(unused, sum(item.amount for item in lost if item.kind == "unused_shifts"))
        state = referee.perform(state, seat, move, log)
        if not state.decision:
            break
    else:
        # The last move may force others, such as the end of the turn.
        while state.decision and (forced := referee.forced_move(state, seat)):
            state = referee.perform(state, seat, forced, log)
    ended = not state.decision
    state = gains.settle(state, state.players[seat], log)
    return _Turn(state, state.players[seat], unused, ended)


def _beyond(these: Iterable[str], those: Iterable[str]) -> list[str]:
    return list((Counter(these) - Counter(those)).elements())


def _sandra(sight: Sight, was: _Turn, best: _Turn) -> Iterator[Difference]:
    she_is_done = ending.is_due(sight.state) and SANDRA not in sight.state.queue
    if sight.view["phase"] != "working" or she_is_done:
        return
    department = department_of(sandra.next_station(sight.state)[0])
    before, after = (
        sum(it.pp for it in sandra.verdicts(turn.state, department) if it.seat == sight.seat)
        for turn in (was, best)
    )
    if after <= before:
        return
    where = sight.say.department(department)
    if before < 0 == after:
        text = gettext(
            "As things stand after the move played, Sandra’s next visit to {department} costs "
            "{pp} PP. The better move escapes that fine.",
            department=where,
            pp=-before,
        )
    else:
        text = gettext(
            "As things stand, Sandra’s next visit to {department} goes {pp} PP better after the "
            "better move.",
            department=where,
            pp=after - before,
        )
    yield Difference("sandra", text)


def _points(was: _Turn, best: _Turn) -> Iterator[Difference]:
    if (more := best.me.pp - was.me.pp) > 0:
        gaps = [new - old for new, old in zip(best.me.points, was.me.points, strict=True)]
        text = gettext("The better move scores {pp} PP more at once.", pp=more)
        yield Difference(CATEGORIES[gaps.index(max(gaps))], text)


def _cars_and_upgrades(say: Words, was: _Turn, best: _Turn) -> Iterator[Difference]:
    def worth(turn: _Turn) -> tuple[int, int, int]:
        state, me = turn.state, turn.me
        return (
            sum(state.box["models"][car]["value"] for car in me.cars),
            sum(upgrades.value(state, part_of(design)) for design in me.tested),
            sum(sandra.weekly_pp(state, me, car) for car in me.cars),
        )

    cars, tested, weekly = (new - old for new, old in zip(worth(best), worth(was), strict=True))
    if cars > 0:
        text = gettext(
            "The better move claims the {cars}, for {pp} PP more in cars at the end.",
            cars=say.models(_beyond(best.me.cars, was.me.cars)),
            pp=cars,
        )
        yield Difference("cars", text)
    if tested > 0:
        text = gettext(
            "After the better move, the tested designs are worth {pp} PP more at the end.",
            pp=tested,
        )
        yield Difference("tested_designs", text)
    if weekly > 0:
        text = gettext("After the better move, an end of week pays {pp} PP more.", pp=weekly)
        yield Difference("weeks", text)
    if len(best.me.upgraded) > len(was.me.upgraded):
        designs = say.designs(_beyond(best.me.upgraded, was.me.upgraded))
        text = gettext("Only the better move upgrades {designs}.", designs=designs)
        yield Difference("upgrades_made", text)


def _final_goal(say: Words, was: _Turn, best: _Turn) -> Iterator[Difference]:
    anyway = achievements_met(was.state, was.me)
    for met in achievements_met(best.state, best.me):
        if met not in anyway:
            text = gettext(
                "Only the better move meets the final goal “{goal}”, which pays {pp} PP for a "
                "speech token if it is still met at the end.",
                goal=say.achievement(met["text"]),
                pp=met["pp"],
            )
            yield Difference("final_goal", text)


def _shifts(was: _Turn, best: _Turn) -> Iterator[Difference]:
    if was.unused > best.unused:
        shifts = amount("shifts", was.unused)
        yield Difference("shifts", gettext("The move played loses {shifts} unused.", shifts=shifts))


def _training(say: Words, was: _Turn, best: _Turn) -> Iterator[Difference]:
    for department in DEPARTMENTS:
        where, level = say.department(department), best.me.level(department)
        if department in best.me.certified and department not in was.me.certified:
            text = gettext(
                "The better move earns a certification in {department}, which unlocks {unlocks}.",
                department=where,
                unlocks=UNLOCKS[department],
            )
            yield Difference("training_levels", text)
        elif level > was.me.level(department):
            text = gettext(
                "The better move reaches level {level} in {department}. Training counts with "
                "Sandra and in the final scoring.",
                level=level,
                department=where,
            )
            yield Difference("training_levels", text)


def _designs(say: Words, was: _Turn, best: _Turn) -> Iterator[Difference]:
    """Name a design that has a use already, and which the move played has not put to one."""
    if len(was.me.cars) > len(best.me.cars) or len(was.me.upgraded) > len(best.me.upgraded):
        return
    gained, on_track = _beyond(best.me.desk, was.me.desk), best.state.line.test_track
    models = {model_of(design) for design in was.me.desk}
    for design in gained:
        if model_of(design) in on_track and model_of(design) not in models:
            text = gettext(
                "The better move leaves the {design} design on the desk, which matches the {car} "
                "on the test track.",
                design=say.design(design),
                car=say.model(model_of(design)),
            )
            yield Difference("designs", text)
            return
    ready = [design for design in was.me.desk if part_of(design) in was.me.parts]
    for design in best.me.desk:
        if part_of(design) in best.me.parts and design not in ready:
            text = gettext(
                "The better move leaves the {design} design on the desk, and the part to upgrade "
                "it is in storage.",
                design=say.design(design),
            )
            yield Difference("designs", text)
            return


def _holdings(was: _Turn, best: _Turn) -> Iterator[Difference]:
    def held(me: Player) -> dict[str, int]:
        return {
            "speech": me.slotted + me.generic,
            "desk_designs": len(me.desk),
            "parts": len(me.parts),
            "banked_shifts": me.banked_shifts,
            "books": me.books,
            "vouchers": me.vouchers,
        }

    had = held(was.me)
    if more := {kind: n - had[kind] for kind, n in held(best.me).items() if n > had[kind]}:
        things = listed(amount(kind, n) for kind, n in more.items())
        text = gettext("The better move comes out ahead by {things}.", things=things)
        yield Difference(next(iter(more)).removeprefix("desk_"), text)
