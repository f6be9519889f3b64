"""Opening the day, and handing the drawer over."""

from dataclasses import replace

import pytest

from books import buy, look, refuses, report_of, sell, words
from mjcalc.desk.core.who import Who
from mjcalc.desk.floor.actions.visits import Arrive
from mjcalc.desk.reports.books.exceptions import Exceptions
from mjcalc.refusal import DayNotOpened
from mjcalc.shop.calendar import Period
from support import DAY, act, start

pytestmark = pytest.mark.usefixtures("stocked")


def is_asked(desk):
    """Whether the window would ask for the clerk and the float."""
    try:
        with desk.vouching(replace(desk.vouched, opens_day=True)):
            desk.do(Arrive(person=Who(name="A")))
    except DayNotOpened:
        return True
    return False


def on_duty(desk):
    return desk.customers.get(desk.state.staff).name


def test_only_a_shop_with_staff_or_a_float_is_asked_and_once_a_day(desk, clock):
    assert not is_asked(desk)
    act(desk, "setup", staff=["S"])
    assert is_asked(desk)
    act(desk, "open-day", person="S", yen=5000)
    assert (is_asked(desk), on_duty(desk), look(desk, "drawer")) == (False, "S", 5000)
    clock.advance(days=1)
    assert is_asked(desk)
    act(desk, "open-day")
    assert (is_asked(desk), on_duty(desk), look(desk, "drawer")) == (False, "S", 5000)


def test_a_hand_over_counts_and_tells_one_shifts_shortage_from_the_last(desk, clock):
    act(desk, "setup", staff=["S", "T"])
    act(desk, "open-day", person="S", yen=1000)
    buy(desk, "Noodles")
    refuses(desk, "A is not on the staff", "hand-over", counted=1300, to="A")
    first = act(desk, "hand-over", counted=1200, to="T")
    assert (first["difference"], on_duty(desk), look(desk, "drawer")) == (-100, "T", 1300)
    clock.advance(hours=1)
    buy(desk, "Cola")
    sell(desk, "Cola", "B")
    start(desk, "CDE")
    act(desk, "wait", person="F", profile="sanma-flat30", or_profile="sanma-gotou")
    act(desk, "reserve", person="R", table="2卓", since="2026-12-24T23:00")
    second = act(desk, "hand-over", pieces={"1000": 1, "100": 3}, to="S", note="Ice is low")
    sheet = words(desk.papers.hand_over_sheet(desk.drawer.count(second["number"])))
    for line in (
        "T → S",
        "Shift began 2026/12/24 20:00",
        "Sales ¥300",
        "Of which before this shift −¥100 Of which in this shift −¥50",
        "B ¥150",
        "Waiting list 1 people",
        "23:00 R 2卓 4 people",
        "Ice is low",
    ):
        assert line in sheet
    act(desk, "close", counted=1300)
    report = words(desk.papers.count_report(desk.drawer.closing(DAY)))
    assert "by shift 〜20:00 S −¥100 〜21:00 T −¥50 〜21:00 S ¥0" in report


def test_one_shortage_is_listed_once_against_the_clerk_who_had_the_drawer(desk):
    act(desk, "setup", staff=["S", "T"])
    act(desk, "open-day", person="S", yen=1000)
    act(desk, "count", counted=900)
    act(desk, "hand-over", counted=900, to="T")
    act(desk, "close", counted=900)
    listed = Exceptions(desk.state, Period(DAY, DAY)).listed()
    assert [(each.clerk, each.noted.kind, each.noted.yen) for each in listed] == [
        ("S", "count", 100)
    ]
    compared = report_of(desk, "exceptions", Period(DAY, DAY)).grids[0]
    assert {row[0]: row[-1] for row in compared.rows} == {"S": -100, "T": 0}
    act(desk, "close", counted=950, at="2026-12-25T23:00")
    assert [each.noted.yen for each in Exceptions(desk.state, Period.month_of(DAY)).listed()] == [
        100,
        50,
    ]
