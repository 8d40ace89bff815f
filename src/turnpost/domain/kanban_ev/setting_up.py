"""Laying out a new game (K8 to K19), and dealing again what nobody has seen."""

from collections.abc import Iterable
from typing import TypeVar

from turnpost.domain.chance import Chance
from turnpost.domain.kanban_ev import conveyor, day, garages, logistics
from turnpost.domain.kanban_ev.components import (
    DEPARTMENTS,
    FIFTH,
    MODELS,
    PARTS,
    PLAIN,
    STACKS,
    Components,
    ForPlayers,
)
from turnpost.domain.kanban_ev.heaps import in_order, minus, plus
from turnpost.domain.kanban_ev.notes import Log
from turnpost.domain.kanban_ev.state import (
    CATEGORIES,
    Demand,
    FactoryGoal,
    Garage,
    Goals,
    Lab,
    Line,
    Office,
    Player,
    Rules,
    School,
    State,
    Stock,
    TableGoal,
)
from turnpost.domain.pile import Pile, redeal_unseen

T = TypeVar("T")


def set_up(rules: Rules, players: int, log: Log) -> State:
    box, chance, start = rules.box, log.chance, rules.box["start"]
    scaled = box["by_players"][str(players)]
    stock, orders = _stock(box, _shuffled("order deck", in_order(box["orders"]), chance), chance)
    deck = _shuffled("goal deck", in_order(box["goals"]), chance)
    table, deck = _drawn(deck, start["table_goals"], chance)
    hired = []
    for seat in range(players):
        own_goals, deck = _hand(f"goals of seat {seat}", deck, start["goals"], seat, chance)
        own_orders, orders = _hand(f"orders of seat {seat}", orders, start["orders"], seat, chance)
        hired.append(_player(rules, seat, own_goals, own_orders, chance))
    final, _ = _shuffled("final goals", in_order(box["final_goals"]), chance).draw(chance)
    queue = _shuffled("orientation", range(players), chance).cards
    log.note("set_up", order=list(queue), starting_pp=hired[0].pp, final_goal=final)
    state = State(
        rules=rules,
        players=tuple(hired),
        office=_office(box, chance),
        stock=stock,
        line=_line(box, chance),
        lab=Lab((0,) * len(PARTS)),
        school=_school(box, scaled, players, chance),
        goals=Goals(tuple(map(TableGoal, table)), deck, _factory_goals(box, scaled, chance), final),
        orders=orders,
        phase="certifying",
        queue=queue,
    )
    return day.carry_on(state, log)


def _shuffled(name: str, cards: Iterable[T], chance: Chance) -> Pile[T]:
    return Pile.face_down(name, cards).shuffled(chance)


def _drawn(pile: Pile[T], count: int, chance: Chance) -> tuple[tuple[T, ...], Pile[T]]:
    cards = []
    for _ in range(count):
        card, pile = pile.draw(chance)
        cards.append(card)
    return tuple(cards), pile


def _hand(
    name: str, deck: Pile[str], count: int, seat: int, chance: Chance
) -> tuple[Pile[str], Pile[str]]:
    hand, deck = deck.deal(name, count, chance)
    return hand.looked_at(chance, seat), deck


def _player(rules: Rules, seat: int, goals: Pile[str], orders: Pile[str], chance: Chance) -> Player:
    """K17 to K19, K98, K99, K101."""
    start, tiles = rules.box["start"], garages.movable_tiles(rules)
    pp = rules.box["sandra"]["nice_start_pp"] if rules.nice_sandra else start["pp"]
    dealt = _shuffled(f"garages of seat {seat}", tiles, chance).cards
    return Player(
        seat=seat,
        points=tuple(pp if category == "start" else 0 for category in CATEGORIES),
        banked_shifts=start["banked_shifts"],
        books=start["books"],
        vouchers=start["vouchers"],
        slotted=start["slotted"],
        reserve=start["reserve"],
        garages=(*(Garage("" if rules.delayed_tuning else tile) for tile in dealt), Garage(FIFTH)),
        goals=goals,
        orders=orders,
        proposal=Pile(f"proposal of seat {seat}"),
    )


def _stock(box: Components, orders: Pile[str], chance: Chance) -> tuple[Stock, Pile[str]]:
    """K9, K14."""
    parts = plus((), *(part for part in PARTS for _ in range(box["parts"][part]["count"])))
    recycling, _ = _drawn(_shuffled("recycling", PARTS, chance), box["start"]["recycling"], chance)
    stock = Stock(minus(parts, *recycling), (), plus((), *recycling))
    first, orders = orders.draw(chance)
    stock, _ = logistics.stocked(stock, (part for row in box["orders"][first] for part in row))
    return stock, orders.under(first)


def _office(box: Components, chance: Chance) -> Office:
    """K12."""
    designs = [f"{model}-{part}" for model in MODELS for part in (*PARTS, PLAIN)]
    shown = 2 * len(box["display"]["column_rewards"])
    display, rest = _drawn(_shuffled("designs", designs, chance), shown, chance)
    stacks = []
    for name in STACKS:
        size = len(rest) if name == "central" else box["display"]["office_stack"]
        stack, rest = rest.deal(f"{name} stack", size, chance, open_top=True)
        stacks.append(stack)
    return Office(display, tuple(stacks), Pile("retired designs"))


def _line(box: Components, chance: Chance) -> Line:
    """K13."""
    models = box["models"]
    cars = plus((), *(model for model in MODELS for _ in range(models[model]["cars"])))
    tiles = _shuffled("demand pile", MODELS, chance)
    shown, tiles = _drawn(tiles, box["start"]["demand_tiles"], chance)
    demand = tuple(Demand(model, models[model]["demand"]) for model in shown)
    first_plates = {box["conveyor"][model][0]: model for model in MODELS}
    return conveyor.restocked(Line(minus(cars, *MODELS), (), demand, tiles), first_plates)


def _school(box: Components, scaled: ForPlayers, players: int, chance: Chance) -> School:
    """K16."""
    tiles = [tile for tile in sorted(box["awards"]) for _ in range(box["awards"][tile]["count"])]
    spare, piles = _shuffled("spare awards", tiles, chance), []
    for department in DEPARTMENTS:
        pile, spare = spare.deal(f"{department} awards", scaled["awards"], chance)
        piles.append(pile)
    return School((tuple(range(players)),) * len(DEPARTMENTS), tuple(piles), spare)


def _factory_goals(box: Components, scaled: ForPlayers, chance: Chance) -> tuple[FactoryGoal, ...]:
    """K10."""
    tokens = scaled["factory_goal_tokens"]
    goals: list[FactoryGoal] = []
    for metric, tiles in sorted(box["factory_goals"].items()):
        drawn, _ = _drawn(_shuffled(f"{metric} goals", tiles, chance), len(tokens), chance)
        goals += [FactoryGoal(metric, *goal) for goal in zip(sorted(drawn), tokens, strict=True)]
    return tuple(goals)


def redeal(state: State, chance: Chance) -> State:
    school = state.school
    *awards, spare = redeal_unseen([*school.awards, school.spare_awards], chance)
    (deck,), (orders,), (demand,) = (
        redeal_unseen([pile], chance)
        for pile in (state.goals.deck, state.orders, state.line.demand_pile)
    )
    return state._replace(
        office=state.office._replace(stacks=redeal_unseen(state.office.stacks, chance)),
        school=School(school.arrivals, tuple(awards), spare),
        goals=state.goals._replace(deck=deck),
        orders=orders,
        line=state.line._replace(demand_pile=demand),
    )
