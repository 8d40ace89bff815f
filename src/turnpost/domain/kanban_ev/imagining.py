"""A state made from one seat's view, with stand-ins for all that the seat cannot see.

The rules can be tried on it, and whatever they then do tells no secret.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from turnpost.domain.chance import Stream
from turnpost.domain.kanban_ev import view as v
from turnpost.domain.kanban_ev.components import (
    DEPARTMENTS,
    MODELS,
    PARTS,
    PLAIN,
    STACKS,
    Components,
)
from turnpost.domain.kanban_ev.heaps import Heap, minus
from turnpost.domain.kanban_ev.state import (
    CATEGORIES,
    DESK,
    NOWHERE,
    SANDRA,
    Calendar,
    Demand,
    FactoryGoal,
    Gains,
    Garage,
    Goals,
    Lab,
    Line,
    Meeting,
    Office,
    Player,
    Rules,
    School,
    State,
    Stock,
    TableGoal,
    Turn,
    Upgrade,
)
from turnpost.domain.kanban_ev.workstations import PLACES
from turnpost.domain.pile import Pile

UNSEEN = "unseen"
"""How the name of every stand-in for a card or a design begins."""


def imagine(box: Components, view: v.View) -> State:
    """Return a state that has this view."""
    parts = view["parts"]
    doubled = (part for part in PARTS if parts[part]["doubled"])
    return State(
        rules=Rules(box, **view["options"], version=view["version"]),
        players=tuple(_player(view, seat, doubled) for seat in range(len(view["players"]))),
        office=_office(view),
        stock=Stock(
            supply=_heap({part: parts[part]["supply"] for part in PARTS}),
            warehouses=_heap({part: parts[part]["warehouse"] for part in PARTS}),
            recycling=tuple(view["recycling"]),
            assembly=tuple(
                sorted(f"{m}-{part}" for m in MODELS for part in view["models"][m]["assembly"])
            ),
        ),
        line=_line(view),
        lab=_lab(view),
        school=_school(box, view),
        goals=_goals(view),
        orders=_unseen("order deck", view["piles"]["orders"]),
        phase=view["phase"],
        queue=tuple(SANDRA if worker == "sandra" else worker for worker in view["queue"]),
        decision=view["decision"],
        calendar=Calendar(
            view["day"],
            view["week"],
            view["cycle"],
            view["pace"],
            view["meeting_called"],
            _station(view["sandra"]["station"]),
        ),
        turn=_turn(view),
        meeting=_meeting(view),
    )


def deal(box: Components, view: v.View, stream: Stream) -> State:
    """Return a state that has this view, with a card that could be there for every stand-in."""
    state = imagine(box, view)
    players, office, goals = state.players, state.office, state.goals

    def missing(cards: Iterable[str], known: Iterable[str]) -> Iterator[str]:
        return iter(stream.shuffled(sorted(set(cards) - set(known))))

    goal_cards = missing(
        box["goals"], [*view["hand"]["counts"], *goals.discards, *(it.card for it in goals.table)]
    )
    orders = missing(box["orders"], view["hand"]["orders"])
    held = [design for player in players for design in player.desk + player.upgraded]
    designs = missing(
        (f"{model}-{part}" for model in MODELS for part in (*PARTS, PLAIN)),
        [*held, *office.display, *(stack.top or "" for stack in office.stacks)],
    )
    demand = state.line.demand_pile
    return state._replace(
        players=tuple(
            player._replace(
                goals=_filled(player.goals, goal_cards),
                proposal=_filled(player.proposal, goal_cards),
                orders=_filled(player.orders, orders),
            )
            for player in players
        ),
        office=office._replace(stacks=tuple(_filled(stack, designs) for stack in office.stacks)),
        line=state.line._replace(demand_pile=replace(demand, cards=stream.shuffled(demand.cards))),
        school=state.school._replace(awards=_dealt_awards(state, view["hand"]["awards"], stream)),
        goals=goals._replace(deck=_filled(goals.deck, goal_cards)),
        orders=_filled(state.orders, orders),
    )


def _filled(pile: Pile[str], cards: Iterator[str]) -> Pile[str]:
    return replace(
        pile, cards=tuple(next(cards) if card.startswith(UNSEEN) else card for card in pile.cards)
    )


def _dealt_awards(state: State, on_offer: list[str], stream: Stream) -> tuple[Pile[str], ...]:
    every = _heap({tile: award["count"] for tile, award in state.box["awards"].items()})
    tiles = iter(stream.shuffled(minus(every, *on_offer)))
    return tuple(
        pile
        if on_offer and department == state.turn.subject
        else replace(pile, cards=tuple(next(tiles) for _ in pile.cards))
        for department, pile in zip(DEPARTMENTS, state.school.awards, strict=True)
    )


def _heap(counts: dict[str, int]) -> Heap:
    return tuple(thing for thing in sorted(counts) for _ in range(counts[thing]))


def _unseen(name: str, size: int) -> Pile[str]:
    return Pile.face_down(name, [f"{UNSEEN}-{name} {at}" for at in range(size)])


def _station(station: v.StationView | None) -> int:
    if not station:
        return NOWHERE
    if station["place"] == "desk":
        return DESK
    return 2 * DEPARTMENTS.index(station["department"]) + PLACES.index(station["place"])


def _player(view: v.View, seat: int, doubled: Iterator[str]) -> Player:
    one, hand = view["players"][seat], view["hand"]

    def cards(name: str, size: int, own: Iterable[str]) -> Pile[str]:
        return Pile.face_down(name, own) if seat == view["seat"] else _unseen(name, size)

    return Player(
        seat=seat,
        points=tuple(one["points"][category] for category in CATEGORIES),
        banked_shifts=one["banked_shifts"],
        books=one["books"],
        vouchers=one["vouchers"],
        slotted=one["slotted"],
        reserve=one["reserve"],
        garages=tuple(
            Garage(it["tile"] or "", it["car"] or "", it["flipped"]) for it in one["garages"]
        ),
        goals=cards(f"goals of seat {seat}", one["goals"], hand["goals"]),
        orders=cards(f"orders of seat {seat}", one["orders"], hand["orders"]),
        proposal=cards(
            f"proposal of seat {seat}", one["proposed"], filter(None, [hand["proposed"]])
        ),
        generic=one["generic"],
        pending=Gains(**one["pending"]),
        station=_station(one["station"]),
        parts=tuple(one["parts"]),
        desk=tuple(one["desk"]),
        upgraded=tuple(one["upgraded"]),
        levels=tuple(one["levels"][department] for department in DEPARTMENTS),
        certified=tuple(sorted(one["certified"])),
        marker=(one["section"], one["space"] or 0),
        # The rules ask only whether a player or a part has had its double upgrade.
        doubled=next(doubled) if one["doubled"] else "",
    )


def _office(view: v.View) -> Office:
    stacks = []
    for name in STACKS:
        top, size = view["stacks"][name]["top"], view["stacks"][name]["size"]
        cards = (top, *_unseen(name, size - 1).cards) if top else ()
        seen = tuple(card == top for card in cards)
        stacks.append(Pile(f"{name} stack", cards, seen, open_top=True))
    display = tuple(design or "" for row in view["display"] for design in row)
    return Office(display, tuple(stacks), Pile("retired designs"))


def _line(view: v.View) -> Line:
    wanted = [tile["model"] for tile in view["demand"]]
    return Line(
        supply=_heap({model: view["models"][model]["supply"] for model in MODELS}),
        conveyor=tuple(sorted((space, car) for space, car in view["conveyor"].items() if car)),
        demand=tuple(Demand(tile["model"], tile["tokens"]) for tile in view["demand"]),
        demand_pile=Pile.face_down("demand", [model for model in MODELS if model not in wanted]),
        test_track=tuple(car or "" for car in view["test_track"]),
    )


def _lab(view: v.View) -> Lab:
    upgrades: list[Upgrade] = []
    for model in MODELS:
        line = view["models"][model]
        made = [
            Upgrade(model, space, it["part"], it["seat"])
            for space, it in enumerate(line["upgrades"], 1)
            if it
        ]
        # A view keeps their order only in the parts that the line needs.
        order = [*line["needs"], *PARTS]
        upgrades += sorted(made, key=lambda upgrade: order.index(upgrade.part))
    return Lab(tuple(view["parts"][part]["step"] for part in PARTS), tuple(upgrades))


def _school(box: Components, view: v.View) -> School:
    subject, any_tile = view["turn"] and view["turn"]["subject"], min(box["awards"])
    awards = []
    for department in DEPARTMENTS:
        known = view["hand"]["awards"] if department == subject else []
        tiles = known or [any_tile] * view["tracks"][department]["awards"]
        awards.append(Pile.face_down(f"{department} awards", tiles))
    arrivals = tuple(tuple(view["tracks"][department]["ranking"]) for department in DEPARTMENTS)
    return School(arrivals, tuple(awards), Pile("spare awards"))


def _goals(view: v.View) -> Goals:
    return Goals(
        table=tuple(TableGoal(goal["id"], tuple(goal["speakers"])) for goal in view["goals"]),
        deck=_unseen("goal deck", view["piles"]["goals"]),
        factory=tuple(
            FactoryGoal(it["metric"], it["at_least"], it["tokens"], tuple(it["met_by"]))
            for it in view["factory_goals"]
        ),
        final=view["final_goal"],
        discards=tuple(sorted(view["discards"])),
    )


def _turn(view: v.View) -> Turn:
    if view["phase"] == "picking":
        picker = view["players"][view["to_move"][0]]
        picked = {"collect": picker["parts"], "take": picker["desk"]}
        return Turn(used=tuple(verb for verb in picked if picked[verb]))
    if not (turn := view["turn"]):
        return Turn()
    return Turn(
        turn["department"],
        turn["managed"] or "",
        turn["shifts"],
        turn["worked"],
        turn["closed"],
        tuple(turn["used"]),
        tuple(turn["parked"]),
        turn["subject"] or "",
    )


def _meeting(view: v.View) -> Meeting:
    if not (meeting := view["meeting"]):
        return Meeting()
    played = tuple(seat for seat, one in enumerate(view["players"]) if one["played"])
    return Meeting(played, meeting["passes"], meeting["just_played"] or "", meeting["spoke"])
