"""Choosing a day, by the calendar and by typing."""

from datetime import date

import hands
import pytest
from PySide6.QtWidgets import QApplication, QTableView

from mjcalc.desk.core.typed import typed_day
from mjcalc.refusal import Refusal
from mjcalc.shop.calendar import Period
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.day_field import DayField

TODAY = date(2026, 12, 24)


@pytest.fixture
def screen(clerk):
    clerk.click("管理", "集計", "帳簿")
    return clerk.window.current


@pytest.mark.parametrize(
    "text",
    [
        "2026/03/15",
        "2026/3/15 (日)",
        "2026-3-15",
        "20260315",
        "3/15",
        "0315",
        "２０２６年３月１５日",
    ],
)
def test_a_day_is_read_as_it_is_written(text):
    assert typed_day(text, TODAY) == date(2026, 3, 15)


@pytest.mark.parametrize("text", ["", "2026/2/30", "26/3/15", "315", "2026/3", "1/2/3/4", "9" * 30])
def test_what_is_no_day_is_refused(text):
    with pytest.raises(Refusal, match="2026-12-24"):
        typed_day(text, TODAY)


def test_the_last_week_of_the_calendar_can_be_tapped(clerk, screen):
    clerk.click(screen.last)
    calendar = QApplication.activePopupWidget()
    days = calendar.findChild(QTableView)
    cell = days.visualRect(days.model().index(5, 2))
    assert calendar.rect().contains(days.mapTo(calendar, days.rect().bottomRight()))
    clerk.shot("calendar", calendar)
    hands.tap(days.viewport(), cell.center())
    clerk.settle_down()
    assert screen.period.last == date(2026, 12, 29) and not QApplication.activePopupWidget()


def tap_day(clerk, *arrows):
    """The third day of the calendar's fifth week."""
    calendar = QApplication.activePopupWidget()
    buttons = {each.text(): each for each in calendar.findChildren(Button)}
    for arrow in arrows:
        hands.tap(buttons[arrow])
    days = calendar.findChild(QTableView)
    hands.tap(days.viewport(), days.visualRect(days.model().index(5, 2)).center())
    clerk.settle_down()


@pytest.mark.parametrize(
    "arrow, day",
    [("≪", "2025/12/30"), ("◀", "2026/11/24"), ("▶", "2027/01/26"), ("≫", "2027/12/28")],
)
def test_the_first_tap_after_turning_the_calendar_picks_the_day_shown(clerk, arrow, day):
    clerk.click("日報")
    (field,) = clerk.visible(DayField)
    clerk.click(field)
    tap_day(clerk, arrow)
    assert f"{clerk.window.current.day:%Y/%m/%d}" == day


def test_after_a_reservations_day_is_picked_the_pad_types_its_time(clerk):
    clerk.know("R")
    clerk.click("フロア", "予約…", "＋ 予約", "他", "R")
    form = clerk.top
    clerk.click(form.day)
    tap_day(clerk)
    clerk.click(*"1900")
    assert (form.day.value(), form.time.text()) == (date(2026, 12, 29), "1900")


def test_after_enter_the_keys_are_the_screens_again(clerk, screen):
    clerk.tab_to(screen.last)
    clerk.type("2026/12/20")
    clerk.keys("Return 4")
    assert (
        "2026/12/20 (日) 営業終了時点" in clerk.text
        and screen.page.document.title == "未使用の回数券"
    )


def test_a_typed_day_counts_for_the_next_button_without_enter(clerk, screen):
    clerk.click(screen.last)
    hands.press(QApplication.activePopupWidget(), "2")
    clerk.type("0")
    clerk.click("未会計の一覧")
    assert screen.page.document.file_name == "unpaid-2026-12-20"


def test_a_button_waits_for_a_long_period_that_was_just_typed(clerk, screen):
    clerk.tab_to(screen.first)
    clerk.type("1/1")
    clerk.click("会計ソフトへ ▼")
    assert not QApplication.activePopupWidget()
    clerk.wait()
    assert screen.page.report.period == Period(date(2026, 1, 1), date(2026, 12, 31))


@pytest.mark.parametrize("key, said", [("Return", True), ("Escape", False)])
def test_a_mistyped_day_changes_nothing(clerk, screen, key, said):
    clerk.tab_to(screen.last)
    clerk.type("2/30")
    clerk.keys(key)
    assert (screen.last.text(), "2/30" in clerk.text) == ("2026/12/31", said)


def test_a_reservation_takes_its_day_from_the_pad_and_refuses_one_that_is_none(clerk, desk):
    clerk.know("R")
    clerk.click("フロア", "予約…", "＋ 予約", "他", "R")
    form = clerk.top
    clerk.click(*"1830")
    clerk.tab_to(form.day)
    clerk.click(*"1232", form.confirm)
    assert "1232" in form.error.text()
    clerk.click("←", "0", form.confirm)
    assert "12/30" in clerk.text and clerk.top is not form


def test_a_mistyped_day_stops_the_next_button(clerk, screen):
    clerk.tab_to(screen.last)
    clerk.type("11/31")
    clerk.click("印刷…")
    assert clerk.top is clerk.window and "11/31" in clerk.text


@pytest.mark.parametrize(
    "text, day",
    [("1/5", "2027-01-05"), ("5", "2027-01-05"), ("24", "2026-12-24"), ("20260105", "2026-01-05")],
)
def test_a_day_to_come_is_the_next_such_day(text, day):
    assert str(typed_day(text, TODAY, ahead=True)) == day
