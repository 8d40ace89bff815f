import pytest

from tests.kanban_ev.tables import ANN, BOB, CY, DEE, Table, heap, midgame, station
from turnpost.domain.kanban_ev.state import SANDRA


@pytest.mark.parametrize(
    ("start", "players", "end", "skipped"),
    [
        ("desk", ["design top"], "rnd top", []),
        ("desk", ["rnd top"], "rnd bottom", []),
        ("rnd top", ["design top"], "assembly top", []),
        ("rnd bottom", ["assembly top", "assembly bottom"], "logistics top", ["assembly"]),
        ("logistics top", ["design top", "design bottom"], "desk", ["design"]),
        ("design top", ["rnd top", "logistics top"], "desk", []),
    ],
)
def test_k77_she_moves_down_to_the_first_empty_workstation(start, players, end, skipped):
    table = midgame().place(*players, sandra=start).give(CY, station=station("admin top"))
    table.resume("choosing", SANDRA, CY)
    assert table.state.calendar.sandra == station(end)
    assert table.noted("sandra_went")[0]["skipped"] == skipped


def test_k78_all_on_the_lowest_level_are_judged_and_level_zero_counts():
    assert midgame().train(BOB, rnd=1).sandra("rnd top").scores == (9, 15, 9)


@pytest.mark.parametrize(
    ("where", "holding"),
    [
        ("rnd top", lambda n: {"upgraded": "city-body " * n}),
        ("assembly top", lambda n: {"cars": "city " * n}),
        ("logistics top", lambda n: {"parts": "body " * n}),
        ("design top", lambda n: {"desk": "city-body " * n}),
        ("desk", lambda n: {"certified": " ".join(["rnd", "design", "assembly"][:n])}),
    ],
)
def test_k79_k80_two_of_what_she_counts_fail_and_three_pass(where, holding):
    table = midgame(2).give(ANN, **holding(2)).give(BOB, **holding(3))
    assert table.sandra(where).scores == (9, 15)


def test_k2_points_never_fall_below_zero():
    table = midgame(2).give(ANN, pp=4).sandra("rnd top")
    assert (table.scores, table.noted("sandra_judged")[0]["pp"]) == ((0, 9), -4)


def test_k80_in_research_she_moves_the_pace_car_and_no_other():
    view = midgame().track("city suv").set("calendar", pace=3).sandra("rnd top").view()
    assert (view["pace"], view["meeting_called"], view["test_track"]) == (4, True, ["city", "suv"])


def test_k80_in_assembly_she_clears_every_space():
    table = midgame().set("stock", assembly="city-body suv-motor", supply="")
    stock = table.sandra("assembly top").state.stock
    assert (stock.assembly, stock.supply) == ((), heap("body motor"))


def test_k80_in_design_she_puts_the_last_two_columns_under_the_central_stack():
    table = midgame()
    top, bottom = table.view()["display"]
    after = table.sandra("design top").view()["display"]
    assert [row[2:] for row in after] == [top[:2], bottom[:2]]
    assert all(design for row in after for design in row)
    assert sorted(table.state.office.stacks[2].cards[-4:]) == sorted(top[2:] + bottom[2:])
    assert table.sandra("design top").state.office.tray.shuffles == 2


def test_k81_weeks_after_the_third_still_score():
    table = midgame().set("calendar", week=3).upgrade(BOB, "suv-body").give(ANN, cars="suv")
    view = table.sandra("desk").view()
    assert (view["week"], view["players"][ANN]["points"]["weeks"]) == (3, 1)


def test_k98_nice_sandra_pays_the_highest_for_two_things_and_shifts_above_five():
    table = midgame(4, nice_sandra=True)
    for seat, cars, banked in ((ANN, 2, 7), (BOB, 1, 9), (CY, 3, 2), (DEE, 2, 10)):
        table.give(seat, cars="city " * cars, banked_shifts=banked)
    assert table.sandra("assembly top").scores == (2, 0, 0, 5)


def test_the_view_foretells_where_she_will_judge_and_how():
    assert Table().view()["sandra"]["next"] == "rnd"
    table = midgame(2).train(BOB, design=1).place("rnd top", "admin top", sandra="logistics top")
    forecast = table.end_day().view()["sandra"]
    assert (forecast["next"], forecast["certain"]) == ("design", False)
    assert forecast["verdicts"] == [{"seat": ANN, "count": 0, "passed": False, "pp": -6}]
    for move in ("go assembly 2", "go rnd 2"):
        forecast = table.play(move).view()["sandra"]
        assert (forecast["next"], forecast["certain"]) == ("design", True)
    forecast = table.play("end; end").view()["sandra"]
    assert (forecast["next"], forecast["certain"], table.scores) == ("admin", True, (9, 15))
