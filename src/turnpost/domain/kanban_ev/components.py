"""The shape of components.json, and the names that the rules and the notation are built on.

A log sorts the keys of the components that it pins, so nothing may depend on their order.
"""

from typing import NotRequired, TypedDict

RND, ASSEMBLY, LOGISTICS, DESIGN, ADMIN = "rnd", "assembly", "logistics", "design", "admin"
DEPARTMENTS = (RND, ASSEMBLY, LOGISTICS, DESIGN, ADMIN)
MODELS = ("city", "suv", "truck", "sports", "concept")
PARTS = ("motor", "autopilot", "battery", "drivetrain", "body", "electronics")
PLAIN = "plain"
"""Stands for the part on a design that shows none."""
STACKS = ("top", "bottom", "central")
FIFTH = "fifth"
"""The tile that always lies on the last garage."""

Reward = dict[str, int]
"""Any of `pp`, `banked_shifts`, `books`, `vouchers` and `speech`; empty for no reward."""


class Model(TypedDict):
    name: str
    colour: str
    cars: int
    value: int
    assembly_spaces: int
    demand: int
    upgrade_spaces: list[Reward]


class Part(TypedDict):
    name: str
    count: int
    side: str
    """Whether its warehouse lies `above` or `below` the kanban line."""


class Department(TypedDict):
    name: str
    shifts: list[int]
    """At the top and at the bottom workstation."""
    sandra_counts: str


class ForPlayers(TypedDict):
    pace_steps: int
    factory_goal_tokens: list[int]
    awards: int
    sandra_closes: bool


class Shifts(TypedDict):
    per_day: int
    bank: int
    order_reward: Reward


class Display(TypedDict):
    column_rewards: list[Reward]
    office_stack: int


class Upgrading(TypedDict):
    part_values: list[int]
    steps: int
    double_steps: int
    pp: int


class Training(TypedDict):
    certified: int
    expert: int
    first_expert_reward: Reward
    rank_pp: list[int]


class Award(TypedDict):
    count: int
    reward: Reward


class Condition(TypedDict):
    """Something to count for one player."""

    metric: str
    only: NotRequired[list[str]]
    """The models, parts or departments that count, if not all do."""
    garages: NotRequired[list[int]]


class Goal(Condition):
    per: str
    pp: int
    multipliers: list[int]


class Achievement(Condition):
    text: str
    at_least: NotRequired[int]
    at_most: NotRequired[int]
    pp: int


class Sandra(TypedDict):
    fails_at_most: int
    base_loss: int
    bank_target: int
    nice_start_pp: int
    nice_at_least: int
    parts_left: int
    retired_columns: list[int]


class End(TypedDict):
    counters: list[int]
    """What the lower and the higher of week and cycle must reach. Neither passes the higher."""
    pp_floor: int
    leftover_pp: dict[str, int]


class Components(TypedDict):
    models: dict[str, Model]
    parts: dict[str, Part]
    departments: dict[str, Department]
    by_players: dict[str, ForPlayers]
    start: dict[str, int]
    room: dict[str, list[int]]
    """For `desk`, `storage`, `slots` and `garages`: without and with the certification."""
    shifts: Shifts
    task_shifts: dict[str, int]
    """By the move's verb."""
    display: Display
    placements: dict[str, list[int]]
    """The rows of an order, numbered from 1, that lie above the line."""
    orders: dict[str, list[list[str]]]
    conveyor: dict[str, list[str]]
    """Where the arrows from each space lead. A start space is named after its model."""
    exits: dict[str, int]
    claim_shifts: dict[str, list[int]]
    """By the `reading` option."""
    upgrading: Upgrading
    garage_tiles: dict[str, dict[str, Reward]]
    training: Training
    certification_track: list[list[Reward]]
    awards: dict[str, Award]
    factory_goals: dict[str, list[int]]
    goals: dict[str, Goal]
    final_goals: dict[str, list[Achievement]]
    sandra: Sandra
    end: End
