"""Eighteen positions, worked out from the rules with their exact numbers."""

import pytest

from tests.kanban_ev.tables import ANN, BOB, COMPONENTS, CY, Table, heap, midgame, station
from turnpost.domain.kanban_ev import RULESET
from turnpost.domain.kanban_ev.components import PARTS
from turnpost.domain.kanban_ev.logistics import order_parts
from turnpost.domain.kanban_ev.state import SANDRA, Demand, FactoryGoal


def test_e1_orientation_goes_from_right_to_left_on_the_certification_track():
    table = Table().resume("certifying", ANN, BOB, CY).play("certify 1; certify 4; certify 3")
    assert [(p.banked_shifts, p.vouchers) for p in table.state.players] == [(1, 1), (0, 1), (0, 2)]
    assert len(table.state.stock.warehouses) == 6
    for seat in (BOB, CY, ANN):
        assert table.seat == seat
        table.play(f"{table.moves('collect')[0]}; {table.moves('take')[0]}")
    assert len(table.state.stock.warehouses) == 3
    assert (table.state.decision, table.state.queue) == ("go", (BOB, CY, ANN))


def test_e2_workers_who_have_not_moved_still_fill_their_workstations():
    table = midgame().place("rnd top", "logistics bottom", "admin top", sandra="assembly top")
    table.end_day()
    assert table.state.queue == (ANN, SANDRA, BOB, CY)
    assert table.moves() == [
        *("go assembly 3", "go logistics 2", "go design 2", "go design 3", "go admin 2")
    ]
    table.play("go logistics top")
    assert table.state.calendar.sandra == station("design top")
    table.play("go rnd bottom; go design bottom")
    assert table.state.queue == (BOB, ANN, SANDRA, CY)


def test_e3_with_two_players_sandra_closes_her_department():
    first_day = Table(2).resume("arranging")
    assert len(first_day.moves()) == 8
    first_day.refuses("go admin 2", "K28")
    table = midgame(2).place("rnd top", "design top", sandra="assembly top").end_day()
    table.refuses("go assembly 3", "K28")
    table.play("go admin top")
    assert table.state.calendar.sandra == station("logistics top")
    assert table.moves("go assembly") == ["go assembly 2", "go assembly 3"]
    table.refuses("go logistics 3", "K28")


def test_e4_a_design_turn():
    a, b, c, d, e, f = (f"city-{part}" for part in PARTS)
    g, h, t1, t2, u1, rest = (f"suv-{part}" for part in PARTS)
    table = midgame().office(" ".join([a, b, c, d, e, f, g, h]), f"{t1} {t2} {rest}", u1)
    table.give(ANN, banked_shifts=1, desk="truck-plain").work("design bottom")
    table.play(f"take {d}; take {c}; take {g}")
    table.refuses(f"take {a}", "K7")
    table.play("train").refuses("book", "K33")
    ann = table.play("end")[ANN]
    assert (ann.banked_shifts, ann.books, ann.level("design")) == (2, 1, 1)
    assert table.view()["display"] == [[t2, t1, a, b], [u1, e, f, h]]


@pytest.mark.parametrize(
    ("placement", "parts"),
    [
        ("upright-high", "autopilot autopilot motor electronics"),
        ("upright-low", "autopilot autopilot drivetrain electronics"),
        ("inverted-high", "battery motor"),
        ("inverted-low", "battery drivetrain"),
    ],
)
def test_e5_the_four_placements_of_an_order(placement, parts):
    assert sorted(order_parts(COMPONENTS, "O1", placement)) == sorted(parts.split())


def test_e6_a_logistics_turn():
    table = midgame().give(BOB, parts="body body body", orders="O1 O2")
    table.set("stock", warehouses="autopilot").work("logistics top", BOB)
    assert table.play("order O1 upright-high").view()["parts"]["autopilot"]["warehouse"] == 3
    table.refuses("collect autopilot 3", "K44")
    table.play("collect autopilot 2").refuses("train", "K33")
    bob = table.play("end")[BOB]
    assert (len(bob.parts), bob.banked_shifts, len(bob.orders)) == (5, 1, 2)
    assert table.view()["parts"]["autopilot"]["warehouse"] == 1


def test_e7_recycling():
    table = midgame().set("stock", recycling="motor body battery").give(CY, parts="motor autopilot")
    table.work("design top", CY).refuses("recycle motor for body", "K36")
    table.play("recycle autopilot for motor; recycle motor for body")
    assert table[CY].parts == heap("motor body")
    assert table.state.stock.recycling == heap("autopilot motor battery")
    assert table.state.turn.shifts == 2


def test_e8_an_assembly_turn():
    table = midgame().upgrade(ANN, "city-battery").set("line", demand=(Demand("city", 3),))
    table.set("stock", assembly="city-motor city-body city-battery")
    table.give(CY, parts="battery motor", vouchers=1, banked_shifts=1).work("assembly bottom", CY)
    assert table.state.stock.assembly == ()
    table.refuses("provide city motor", "K48")
    table.play("provide city battery")
    assert (table.view()["conveyor"]["B3"], table[CY].pp) == ("city", 15)
    assert table.play("provide city motor")[CY].pp == 17
    table.play("provide city body voucher")
    assert (table[CY].pp, table[CY].pending.speech) == (19, 2)
    assert table.state.line.demand == (Demand("city", 1),)
    assert table.state.line.test_track == ("city", "city")
    assert table.state.line.supply.count("city") == 3
    table.give(CY, parts="autopilot").refuses("provide city autopilot", "K46")
    assert {"provide suv autopilot", "train assembly"} < set(table.moves())


@pytest.mark.parametrize(
    ("route", "pp", "leaver", "a3", "b2", "b3"),
    [
        ("B2 top", 1, "concept", "city", "suv", "truck"),
        ("B2 B3", 2, "truck", "city", "suv", "concept"),
        ("A3", 2, "truck", "suv", "concept", "city"),
    ],
)
def test_e9_a_push_with_forks_has_three_outcomes(route, pp, leaver, a3, b2, b3):
    table = midgame().cars(B2="concept", B3="truck").track("city suv truck city")
    table.give(ANN, parts="motor").work("assembly top").play("provide concept motor")
    assert table.moves() == ["push B2 top", "push B2 B3", "push A3"]
    view = table.play(f"push {route}").view()
    assert table[ANN].pp == 15 + pp
    plates = [view["conveyor"][plate] for plate in ("A1", "A2", "A3", "B2", "B3")]
    assert plates == ["concept", "concept", a3, b2, b3]
    assert view["test_track"] == ["suv", "truck", "city", leaver]
    assert view["models"]["city"]["supply"] == 7


@pytest.mark.parametrize(("reading", "banked"), [("summary", 3), ("community", 4)])
def test_e10_claiming_two_cars(reading, banked):
    table = midgame(reading=reading).set("calendar", pace=3).track("suv city truck concept")
    table.set("goals", factory=(FactoryGoal("cars", 2, 2),))
    table.give(ANN, banked_shifts=2, desk="suv-plain truck-body", tiles="shift book speech voucher")
    table.work("rnd bottom").play("claim suv; park 1; claim 3 truck garage 2; end")
    assert table[ANN].desk == ()
    assert table.state.office.stacks[2].cards[-2:] == ("suv-plain", "truck-body")
    assert (table[ANN].banked_shifts, table[ANN].books, table[ANN].slotted) == (banked, 2, 2)
    view = table.view()
    assert view["test_track"] == ["city", "concept"]
    assert (view["pace"], view["meeting_called"], view["to_meeting"]) == (5, True, 3)


def test_e11_upgrades():
    table = midgame().train(BOB, rnd=3).value(battery=1)
    table.give(BOB, cars="city", desk="city-battery suv-motor", parts="battery", vouchers=1)
    table.work("rnd top", BOB).play("upgrade city-battery 4 double")
    assert (table.view()["parts"]["battery"]["value"], table[BOB].pp) == (4, 15 + 10)
    table.play("upgrade suv-motor 1")
    assert (table.view()["parts"]["motor"]["value"], table.state.turn.worked) == (2, 2)
    bob = table.play("end")[BOB]
    assert (bob.pp, bob.banked_shifts, bob.vouchers) == (15 + 12, 1, 0)
    assert (len(bob.upgraded), bob.tested) == (2, ["city-battery"])
    table.train(ANN, rnd=3).give(ANN, desk="suv-battery", parts="battery").work("rnd bottom")
    table.refuses("upgrade suv-battery 4 double", "K64")


def test_e12_an_administration_turn():
    table = midgame().train(CY, design=3, logistics=2).set("stock", warehouses="motor motor")
    table.set("goals", factory=(FactoryGoal("certifications", 2, 2),))
    table.give(CY, banked_shifts=3, books=1, slotted=3, reserve=2, parts="body body body body")
    table.work("admin bottom", CY).play("manage logistics; book logistics; certify 1")
    cy = table.play("voucher; train admin; collect motor 2; end")[CY]
    assert (cy.pp, cy.banked_shifts, cy.vouchers, len(cy.parts)) == (15 + 2, 2, 1, 6)
    assert (cy.slotted, cy.generic, cy.level("admin")) == (4, 1, 1)


def test_e13_experts():
    table = midgame().awards("design", "pp book")
    for seat, moves in ((ANN, "train; award pp"), (BOB, "train; award book"), (CY, "train")):
        table.train(seat, design=4).work("design top", seat).play(f"{moves}; end")
    gained = [(p.pp - 15, p.slotted - 1, p.books) for p in table.state.players]
    assert gained == [(2, 1, 0), (0, 0, 1), (0, 0, 0)]
    assert [each["points"]["training"] for each in table.finish().view()["players"]] == [1, 3, 5]


def logistics_review(ann_banked, **options):
    table = (
        midgame(**options).train(ANN, logistics=1).train(BOB, logistics=1).train(CY, logistics=3)
    )
    table.give(ANN, parts="body body", banked_shifts=ann_banked).give(BOB, parts="body body body")
    table.give(CY, parts="body body", banked_shifts=8)
    counts = dict(zip(PARTS, (4, 1, 0, 2, 3, 1), strict=True))
    table.set("stock", warehouses=" ".join(part for part in PARTS for _ in range(counts[part])))
    return table.sandra("logistics top")


@pytest.mark.parametrize(("banked", "loss"), [(2, 4), (7, 1), (0, 6)])
def test_e14_sandra_judges_the_lowest_and_trims_the_warehouses(banked, loss):
    table = logistics_review(banked)
    assert table.scores == (15 - loss, 15, 15)
    assert table[ANN].banked_shifts == banked
    assert [part["warehouse"] for part in table.view()["parts"].values()] == [1, 1, 0, 1, 1, 1]


def test_e14_nice_sandra_rewards_the_highest():
    assert logistics_review(8, nice_sandra=True).scores == (0, 0, 3)


def test_e15_the_end_of_a_week():
    table = midgame().upgrade(ANN, "city-motor city-body").upgrade(BOB, "city-battery truck-body")
    table.give(ANN, cars="city city truck").give(BOB, cars="truck concept")
    assert [player["week_pp"] for player in table.view()["players"]] == [11, 2, 0]
    view = table.sandra("desk").view()
    assert [player["points"]["weeks"] for player in view["players"]] == [11, 2, 0]


def test_e16_a_meeting():
    table = midgame(2).goals("P1 P15 P24 P31").upgrade(ANN, "city-motor truck-body")
    table.give(BOB, marker=(1, 1), slotted=2, reserve=3, cars="suv suv", banked_shifts=4)
    table.give(ANN, slotted=4, reserve=1, generic=1, cars="city city truck")
    table.give(BOB, goals="P28 P2 P3").give(ANN, goals="P4 P5 P6").meet()
    assert table.play("play P28; speak P31; end").scores == (15, 15 + 6)
    table.refuses("pass", "K84")
    assert table.play("speak P15; end; pass").scores == (15 + 8, 15 + 6)
    table.play("play P4; speak P4; end; speak P1; end; speak P1; end; pass; pass")
    assert table.scores == (15 + 20, 15 + 10)
    assert [(p.slotted, p.reserve, p.generic) for p in table.state.players] == [
        (2, 3, 0),
        (0, 5, 0),
    ]
    assert len(table.state.goals.discards) == 6
    deck = table.state.goals.deck.cards
    table.play("propose P5; propose P2")
    assert [goal.card for goal in table.state.goals.table] == ["P2", "P5", *deck[:2]]
    assert table[BOB].goals.cards == ("P3", *deck[2:4])
    assert table[ANN].goals.cards == ("P6", *deck[4:6])


@pytest.mark.parametrize(
    ("week", "cycle", "over"),
    [(2, 2, False), (3, 1, False), (1, 3, False), (3, 2, True), (2, 3, True), (3, 3, True)],
)
def test_e17_the_end(week, cycle, over):
    table = midgame().set("calendar", week=week, cycle=cycle).end_day()
    assert (RULESET.to_move(table.state) == ()) == over


def test_e17_a_day_with_an_end_of_week_and_a_meeting_scores_both():
    table = midgame(2).set("calendar", week=2, cycle=2, meeting_called=True).goals("P1")
    table.upgrade(ANN, "city-motor").give(ANN, cars="city", goals="P2").give(BOB, goals="P3")
    table.resume("working", SANDRA).play("play P2; speak P1; end; play P3; end; pass; pass")
    view = table.view()
    assert (view["week"], view["cycle"], view["phase"]) == (3, 3, "over")
    assert [view["players"][ANN]["points"][each] for each in ("weeks", "meetings")] == [2, 2]


def test_e18_final_scoring():
    table = midgame(2).set("goals", final="F5").value(battery=3, motor=1, body=1)
    table.upgrade(ANN, "city-battery city-motor suv-battery").upgrade(
        BOB, "truck-body sports-battery"
    )
    table.train(ANN, rnd=3, assembly=3, logistics=1, admin=2)
    table.train(BOB, rnd=3, logistics=4, design=2, admin=1)
    table.give(ANN, pp=60, cars="city city truck", slotted=2, books=1, banked_shifts=3)
    table.give(BOB, pp=72, cars="truck concept", slotted=1, vouchers=1, banked_shifts=5)
    steps = ("final_goal", "banked_shifts", "leftovers", "cars", "training", "tested_designs")
    sheet = [
        [player["points"][step] for step in steps] for player in table.finish().view()["players"]
    ]
    assert sheet == [[15, 3, 1, 8, 16, 6], [0, 5, 2, 10, 18, 2]]
    assert RULESET.standings(table.state) == ((109, 3, 2, 3), (109, 2, 1, 5))
