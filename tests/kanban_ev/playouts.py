"""Seeded games of random and bot play, and what must hold at every step of one."""

from collections import Counter
from itertools import product
from typing import NamedTuple

from tests.kanban_ev.tables import COMPONENTS, Table
from turnpost.domain.chance import Chance, Stream
from turnpost.domain.kanban_ev import RULESET
from turnpost.domain.kanban_ev.components import MODELS, PARTS
from turnpost.domain.kanban_ev.state import State, part_of

MOST_MOVES = 5000
SWITCHES = ("nice_sandra", "expert_tuning", "planner", "delayed_tuning")
OPTIONS = [
    {**dict(zip(SWITCHES, switches, strict=True)), "reading": reading}
    for *switches, reading in product(*[(False, True)] * 4, ("summary", "community"))
]
CARS = sorted(MODELS * 8)
ALL_PARTS = sorted(PARTS * 10)
DESIGNS = sorted(f"{model}-{part}" for model in MODELS for part in (*PARTS, "plain"))


class Step(NamedTuple):
    before: State
    seat: int
    legal: list
    move: object
    after: State
    notes: list
    chance: Chance


def numbered(number):
    """A table and its bots. Any 96 numbers in a row cover every player count with every option."""
    players = 2 + number % 3
    bots = [range(0), range(players), range(1), range(players), range(1, players)][number % 5]
    return Table(players, number, **OPTIONS[number * 11 % len(OPTIONS)]), bots


def steps(table, bots):
    stream = Stream(table.seed.encode())
    for _ in range(MOST_MOVES):
        before = table.state
        if not RULESET.to_move(before):
            return
        seat = stream.choice(RULESET.may_move(before))
        legal = RULESET.legal_moves(before, seat)
        texts = [str(move) for move in legal]
        if seat in bots and len(texts) > 1:
            text = RULESET.bot_move(COMPONENTS, RULESET.view(before, seat), texts, stream)
        else:
            text = stream.choice(texts)
        move, chance = legal[texts.index(text)], Chance(table.seed)
        table.state, notes = RULESET.apply(before, seat, move, chance)
        yield Step(before, seat, legal, move, table.state, notes, chance)
    raise AssertionError(f"No end after {MOST_MOVES} moves")


def check_things(state):
    """Every car, part, design, card and tile is in exactly one place."""
    line, stock, goals, office = state.line, state.stock, state.goals, state.office
    cars = [*line.supply, *(car for _, car in line.conveyor), *filter(None, line.test_track)]
    cars += [state.turn.subject] * (state.decision == "park")
    parts = [*stock.supply, *stock.warehouses, *stock.recycling, *map(part_of, stock.assembly)]
    parts += [upgrade.part for upgrade in state.lab.upgrades]
    designs = [*filter(None, office.display), *(d for pile in office.stacks for d in pile.cards)]
    cards = [*goals.deck.cards, *goals.discards, *(goal.card for goal in goals.table)]
    cards += state.orders.cards
    for player in state.players:
        cars += player.cars
        parts += player.parts
        designs += player.desk + player.upgraded
        cards += player.goals.cards + player.proposal.cards + player.orders.cards
    assert sorted(cars) == CARS
    assert sorted(parts) == ALL_PARTS
    assert sorted(designs) == DESIGNS
    assert sorted(cards) == sorted([*COMPONENTS["goals"], *COMPONENTS["orders"]])
    assert sorted([*line.demand_pile.cards, *(t.model for t in line.demand)]) == sorted(MODELS)


def check_limits(state):
    assert len(set(state.stock.recycling)) == 3
    assert len(state.line.test_track) <= 4
    assert state.turn.worked <= 4
    for player in state.players:
        spoken = sum(player.seat in goal.speakers for goal in state.goals.table)
        assert player.slotted + player.reserve + spoken == 5
        assert min(player.pp, player.books, player.vouchers, player.generic, player.reserve) >= 0
        assert 0 <= player.banked_shifts <= 10
        assert 0 <= player.slotted <= state.room(player, "slots")
        assert len(player.parts) <= state.room(player, "storage")
        assert len(player.desk) <= state.room(player, "desk")
        assert len(player.cars) <= state.room(player, "garages")


class Ledger:
    """Keeps scores, speech tokens and award tiles from the narration alone."""

    def __init__(self, table):
        players = len(table.state.players)
        self.scores = [table.noted("set_up")[0]["starting_pp"]] * players
        self.tokens = [1] * players
        self.awards = Counter({"pp": 5, "shift": 5, "book": 5, "voucher": 5})

    def enter(self, notes):
        for key, values, _ in notes:
            if "pp" in values:
                self.scores[values["seat"]] += values["pp"]
            if "reward" in values:
                self.tokens[values["seat"]] += values["reward"].get("speech", 0)
            if key in ("demand_met", "factory_goal_met"):
                self.tokens[values["seat"]] += 1
            if key in ("spoke", "final_achievement"):
                self.tokens[values["seat"]] -= 1
            if key == "award_taken":
                self.awards[values["award"]] -= 1

    def check(self, state):
        piles = (*state.school.awards, state.school.spare_awards)
        assert tuple(self.scores) == RULESET.scores(state)
        assert self.tokens == [p.slotted + p.generic + p.pending.speech for p in state.players]
        assert self.awards == Counter(tile for pile in piles for tile in pile.cards)
