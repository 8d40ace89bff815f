"""What the strong bot counts for a player. `weights` has what self-play showed each to be worth."""

from turnpost.domain.evaluation import KNOTS, Evaluation, Prospects
from turnpost.domain.kanban_ev import (
    assembly,
    claims,
    meeting,
    metrics,
    sandra,
    shifts,
    training,
    upgrades,
)
from turnpost.domain.kanban_ev.components import (
    ADMIN,
    ASSEMBLY,
    DEPARTMENTS,
    DESIGN,
    LOGISTICS,
    MODELS,
    PLAIN,
    RND,
)
from turnpost.domain.kanban_ev.moves import Move
from turnpost.domain.kanban_ev.state import (
    CATEGORIES,
    DESK,
    NOWHERE,
    SANDRA,
    Player,
    State,
    Turn,
    department_of,
    part_of,
)
from turnpost.domain.kanban_ev.weights import DOUBT, WEIGHTS
from turnpost.domain.kanban_ev.workstations import shifts_at

_DAY = 4
"""A day, in the units of `Prospects.left`."""
_DAYS_BETWEEN_MEETINGS = 4

Features = dict[str, int]


def prospects(state: State, seat: int) -> Prospects:
    player = state.players[seat]
    cars = player.cars
    if state.decision == "park" and state.queue[0] == seat:
        cars = [*cars, state.turn.subject]
    left, weeks, meetings = _calendar(state)
    features = _holdings(state, player, cars, weeks)
    features |= _schooling(state, player)
    features |= _goals(state, player, meetings)
    features |= _work_ahead(state, player, features)
    return Prospects(left, features)


def scored(state: State, seat: int) -> dict[str, int]:
    return dict(zip(CATEGORIES, state.players[seat].points, strict=True))


def sensible(state: State, seat: int, move: Move) -> bool:
    """Recycle only a spare part for one that is lacking, which can be done only so often."""
    if move.verb != "recycle":
        return True
    player = state.players[seat]
    wanted = [part_of(design) for design in player.desk]
    if ASSEMBLY in (state.turn.department, state.turn.managed):
        wanted += {part for model in MODELS for part in assembly.needs(state, model)}
    spare = player.parts.count(move.part) > wanted.count(move.part)
    return spare and player.parts.count(move.wanted) < wanted.count(move.wanted)


def _calendar(state: State) -> tuple[int, int, int]:
    """Guess how much of the game is left, and how many ends of weeks and meetings it has."""
    day, week, cycle, _, called, station = state.calendar
    lower, higher = state.box["end"]["counters"]
    steps, days = state.for_players["pace_steps"], len(DEPARTMENTS)
    waiting = state.phase == "choosing" or SANDRA in state.queue
    unmoved = state.phase == "choosing" and SANDRA in state.queue
    into_week = station // 2 + unmoved if station != DESK else unmoved - 1
    if station == DESK and waiting and not unmoved and day > 1:
        into_week = days - 1
    to_week = max(0, days - 1 - into_week) * _DAY
    to_meeting = 0 if called else claims.steps_to_meeting(state) * _DAY * _DAYS_BETWEEN_MEETINGS

    def until(weeks: int, meetings: int) -> tuple[int, int, int]:
        weeks, meetings = max(0, weeks - week), max(0, meetings - cycle)
        by_weeks = weeks and to_week + (weeks - 1) * days * _DAY
        by_pace = meetings and to_meeting // steps + (meetings - 1) * _DAYS_BETWEEN_MEETINGS * _DAY
        return min(KNOTS[-1], max(by_weeks, by_pace)), weeks, meetings

    return min(until(higher, lower), until(lower, higher))


def _holdings(state: State, player: Player, cars: list[str], weeks: int) -> Features:
    box, pending, parts = state.box, player.pending, player.parts
    desk = [design.split("-") for design in player.desk]
    made = [design.split("-") for design in player.upgraded]
    track, garages = state.line.test_track, state.room(player, "garages") - len(cars)
    models, made_models = {model for model, _ in desk}, [model for model, _ in made]
    upgradable = [(model, part) for model, part in desk if part != PLAIN]
    payable = [model for model, part in upgradable if part in parts]
    claimable = [at for at, car in enumerate(track) if car in models] if garages else []
    weekly = sum([sandra.weekly_pp(state, player, car) for car in cars])
    banked = min(box["shifts"]["bank"], player.banked_shifts + pending.banked_shifts)
    vouchers = player.vouchers + pending.vouchers
    return {
        "shifts.banked": banked,
        "shifts.first_two": min(banked, 2),
        "shifts.cushion": min(banked, box["sandra"]["bank_target"]),
        "training_levels.books": player.books + pending.books,
        "parts.vouchers": vouchers,
        "parts.held": len(parts),
        "parts.kinds": len(set(parts)),
        "parts.first_three": min(3, len(parts) + vouchers),
        "cars.owned": len(cars),
        "cars.value": sum([box["models"][car]["value"] for car in cars]),
        "cars.models": len(set(cars)),
        "cars.free_garages": garages,
        "cars.claimable": min(garages, len(claimable)),
        "cars.claimable_cheaply": min(garages, sum([at < 2 for at in claimable])),
        "cars.claimable_upgraded": sum([made_models.count(track[at]) for at in claimable[:2]]),
        "cars.unflipped": sum([bool(it.car) and not it.flipped for it in player.garages]),
        "weeks.now": weekly,
        "weeks.to_come": weekly * weeks,
        "tested_designs.value": sum([upgrades.value(state, p) for m, p in made if m in cars]),
        "tested_designs.count": sum([model in cars for model in made_models]),
        "upgrades_made.count": len(made),
        "upgrades_made.untested": sum([upgrades.value(state, p) for m, p in made if m not in cars]),
        "upgrades_made.awaiting_car": garages and len(models.intersection(made_models) - {*cars}),
        "upgrades_made.double_left": RND in player.certified and not player.doubled,
        "designs.held": len(desk),
        "designs.models": len(models) * bool(garages),
        "designs.upgradable": len(upgradable),
        "designs.payable": min(len(upgradable), len(payable) + vouchers),
        "designs.for_own_cars": sum([model in cars for model, _ in upgradable]),
        "designs.payable_for_own_cars": sum([model in cars for model in payable]),
        "designs.part_values": sum([upgrades.value(state, part) for _, part in upgradable]),
    }


def _schooling(state: State, player: Player) -> Features:
    box, levels = state.box, player.levels
    prizes, certified = [*box["training"]["rank_pp"], 0], box["training"]["certified"]
    coming = DEPARTMENTS.index(department_of(sandra.next_station(state)[0]))
    features, ranks, safe = {}, 0, 0
    for at, department in enumerate(DEPARTMENTS):
        level = levels[at]
        rivals = [other.levels[at] for other in state.players if other is not player]
        if level:
            ranks += prizes[training.ranking(state, department).index(player.seat)]
            safe += level > max(rivals) + 1
        if level >= certified:
            features[f"training_levels.certified_in_{department}"] = 1
        if level >= max(rivals) if state.rules.nice_sandra else level <= min(rivals):
            days = (at - coming) % len(DEPARTMENTS)
            verdict = sandra.verdict(state, player, department)
            features[f"sandra.in_{days}_days"] = verdict.pp
            features[f"sandra.judged_in_{days}_days"] = 1
    return features | {
        "training.ranks": ranks,
        "training.safe_leads": safe,
        "training_levels.all": sum(levels),
        "training_levels.begun": len(levels) - levels.count(0),
        "training_levels.nearly_certified": levels.count(certified - 1),
        "training_levels.expert": levels.count(box["training"]["expert"]),
        "training_levels.space_to_choose": state.decision in ("certify", "award")
        and state.queue[0] == player.seat,
    }


def _goals(state: State, player: Player, meetings: int) -> Features:
    box, seat = state.box, player.seat
    tokens = player.slotted + player.generic + player.pending.speech
    sitting = state.phase == "meeting"
    slotted = player.slotted if sitting else min(tokens, state.room(player, "slots"))
    table = [goal for goal in state.goals.table if seat not in goal.speakers]
    worths = [meeting.worth(state, it, meeting.count(state, player, it.card)) for it in table]
    hand = sorted([_alone(state, player, card) for card in player.goals.cards], reverse=True)
    proposed = [_alone(state, player, card) for card in player.proposal.cards]
    playable = [] if seat in state.meeting.played else hand[:1]
    offers = sorted(worths + proposed + playable, reverse=True)
    met, near = [], 0
    for each in box["final_goals"][state.goals.final]:
        held = metrics.count(state, player, each)
        if metrics.suffices(held, each):
            met.append(each["pp"])
        else:
            near += each["pp"] * max(0, 3 - abs(each.get("at_least", 0) - held)) ** 2
    when = "now" if sitting else "called" if state.calendar.meeting_called else "next"
    when = when if meetings or when != "next" else "perhaps"
    return {
        "speech.tokens": tokens,
        "speech.tokens_for_later": min(tokens, 3) * (meetings > sitting),
        f"meetings.{when}": sum(offers[:slotted]),
        f"meetings.{when}_with_more_tokens": sum(offers[slotted : slotted + 2]),
        "meetings.hand": sum(hand[len(playable) :][:2]) * (meetings > 1),
        "final_goal.met": sum(met),
        "final_goal.claimed": sum(sorted(met, reverse=True)[:tokens]),
        "final_goal.near": near,
        "speech.factory_goals_near": sum(
            [
                goal.at_least - 1 == metrics.count(state, player, {"metric": goal.metric})
                for goal in state.goals.factory
                if goal.tokens
            ]
        ),
    }


def _alone(state: State, player: Player, card: str) -> int:
    """What a goal would score for the first to speak on it."""
    goal = state.box["goals"][card]
    return goal["pp"] * min(meeting.count(state, player, card), goal["multipliers"][0])


def _work_ahead(state: State, player: Player, has: Features) -> Features:
    """What is left of the player's day: its shifts, and what there is to spend them on."""
    seat, turn = player.seat, state.turn
    if state.phase not in ("choosing", "working") or player.station == NOWHERE:
        return {"position.to_choose": state.phase == "choosing"}
    department = department_of(player.station)
    if state.phase == "choosing" and seat in state.queue:
        return {"position.to_choose": 1, f"position.leaving_{department}": 1}
    if state.phase == "working" and seat not in state.queue:
        return {f"position.done_in_{department}": 1}
    if state.phase == "working" and state.queue[0] == seat:
        free, most = 0 if turn.closed else turn.shifts, shifts.left(state, player)
    else:
        free = shifts_at(state, player.station)
        most = min(state.box["shifts"]["per_day"], free + player.banked_shifts)
        turn = Turn()
    task = turn.managed or department
    lessons = state.box["training"]["expert"] - player.level(task)
    room = state.room(player, "desk") - len(player.desk)
    jobs = {
        RND: has["designs.payable"] + has["cars.claimable"],
        ASSEMBLY: len(player.parts) + player.vouchers,
        LOGISTICS: (state.room(player, "storage") - len(player.parts) + 1) // 2,
        DESIGN: room,
        ADMIN: most,
    }[task]
    features = {
        f"position.in_{department}": 1,
        "position.free_shifts": free,
        "position.shifts": most,
        "position.lessons": min(lessons, free),
        "position.books": min(lessons, player.books),
        f"position.jobs_in_{task}": min(jobs, most),
        f"position.free_jobs_in_{task}": min(jobs, free),
    }
    if turn.subject:
        features[f"position.to_{state.decision}"] = 1
    if task in (RND, ADMIN) and most:
        features[f"position.claims_in_{task}"] = min(most, has["cars.claimable_cheaply"])
        features[f"position.tests_in_{task}"] = min(most, has["designs.payable_for_own_cars"])
    return features


EVALUATION = Evaluation(prospects, scored, WEIGHTS, DOUBT, horizon=3, sensible=sensible)
