"""What a workstation or a goal promises, which changes nothing on its player's board."""

from collections.abc import Iterator

from turnpost.domain.chance import Chance
from turnpost.domain.kanban_ev import day, referee, sandra
from turnpost.domain.kanban_ev.components import DESIGN, LOGISTICS
from turnpost.domain.kanban_ev.moves import Move
from turnpost.domain.kanban_ev.notes import Log
from turnpost.domain.kanban_ev.state import part_of
from turnpost.service.boards.board import Difference
from turnpost.service.boards.kanban_ev.forecast import ANY_SEED
from turnpost.service.boards.kanban_ev.sight import Sight
from turnpost.service.boards.kanban_ev.words import UNLOCKS
from turnpost.service.language import gettext

_ANYWHERE = {"train", "book", "recycle", "flip", "end"}


def prospects(sight: Sight, played: Move, better: Move) -> Iterator[Difference]:
    if better.verb == "go":
        if played.department != better.department:
            yield from _departments(sight, played, better)
            yield from _supplies(sight, better)
            yield from _training(sight, better)
        yield from _workstations(sight, played, better)
    elif better.verb == played.verb and better.verb in ("propose", "play"):
        yield from _goals(sight, played, better)


def _tasks(sight: Sight, going: Move) -> list[Move]:
    """The moves with which the day's work could begin, if nobody else worked first."""
    seat, log = sight.seat, Log(Chance(ANY_SEED))
    assert seat is not None
    there = referee.perform(sight.state, seat, going, log)
    at_work = day.carry_on(there._replace(phase="working", queue=(seat,)), log)
    return [move for move in referee.legal_moves(at_work, seat) if move.verb not in _ANYWHERE]


def _departments(sight: Sight, played: Move, better: Move) -> Iterator[Difference]:
    say, where = sight.say, sight.say.department(better.department)
    if not _tasks(sight, played):
        text = gettext(
            "As things stand, there is no task to do in {department} but to train.",
            department=say.department(played.department),
        )
        yield Difference("position", text)
    tasks = {move.verb: move for move in _tasks(sight, better)}
    if claim := tasks.get("claim"):
        text = gettext(
            "In {department}, a design on the desk could claim the {car} from the test track.",
            department=where,
            car=say.model(claim.model),
        )
        yield Difference("cars", text)
    if upgrade := tasks.get("upgrade"):
        text = gettext(
            "In {department}, the {design} design could be upgraded at once.",
            department=where,
            design=say.design(upgrade.design),
        )
        yield Difference("upgrades_made", text)
    if "provide" in tasks:
        text = gettext("In {department}, a part could be provided at once.", department=where)
        yield Difference("assembly", text)
    if "manage" in tasks:
        text = gettext("From {department}, another department can be managed.", department=where)
        yield Difference("position", text)


def _supplies(sight: Sight, going: Move) -> Iterator[Difference]:
    """What Design or Logistics has that the player lacks."""
    say, me, tasks = sight.say, sight.me, _tasks(sight, going)
    if going.department == DESIGN:
        if not me["desk"]:
            text = gettext(
                "The desk is empty, and without a design no car can be claimed or upgraded."
            )
            yield Difference("designs", text)
        for move in [move for move in tasks if move.part in me["parts"]][:1]:
            text = gettext(
                "The {design} design could be taken, and the part to upgrade it is in storage.",
                design=say.design(move.design),
            )
            yield Difference("designs", text)
    elif going.department == LOGISTICS:
        if not me["parts"] and not me["vouchers"]:
            text = gettext("The storage is empty, and both assembly and upgrades need parts.")
            yield Difference("parts", text)
        stocked = {move.part for move in tasks if move.verb == "collect"} - set(me["parts"])
        for design in [design for design in me["desk"] if part_of(design) in stocked][:1]:
            text = gettext(
                "The part to upgrade the {design} design on the desk could be collected.",
                design=say.design(design),
            )
            yield Difference("parts", text)


def _training(sight: Sight, going: Move) -> Iterator[Difference]:
    department, where = going.department, sight.say.department(going.department)
    for verdict in sandra.verdicts(sight.state, department):
        if verdict.seat == sight.seat and verdict.pp < 0:
            text = gettext(
                "As things stand, a visit from Sandra to {department} would cost {pp} PP. She "
                "judges only the least trained there.",
                department=where,
                pp=-verdict.pp,
            )
            yield Difference("sandra", text)
    if 0 < sight.box["training"]["certified"] - sight.me["levels"][department] <= going.number:
        text = gettext(
            "The day’s shifts in {department} are enough to train for its certification, which "
            "unlocks {unlocks}.",
            department=where,
            unlocks=UNLOCKS[department],
        )
        yield Difference("training_levels", text)


def _workstations(sight: Sight, played: Move, better: Move) -> Iterator[Difference]:
    if better.number > played.number:
        text = gettext(
            "The better workstation has more shifts ({more} against {fewer}).",
            more=better.number,
            fewer=played.number,
        )
        yield Difference("shifts", text)
    elif played.department == better.department:
        text = gettext("The better workstation works first in its department.")
        yield Difference("position", text)


def _goals(sight: Sight, played: Move, better: Move) -> Iterator[Difference]:
    def worth(card: str) -> int:
        goal = sight.box["goals"][card]
        return goal["pp"] * min(sight.view["hand"]["counts"][card], goal["multipliers"][0])

    if worth(better.card) > worth(played.card):
        text = gettext(
            "As things stand, the better goal would pay {more} PP to speak on first, against "
            "{fewer} PP.",
            more=worth(better.card),
            fewer=worth(played.card),
        )
        yield Difference("meetings", text)
