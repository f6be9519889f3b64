import pytest

from mjcalc.shop.printing import Printing

TWO = {"printer": "Roll", "a4_printer": "Office"}


@pytest.mark.parametrize(
    ("keys", "roll", "a4", "day_report"),
    [
        ({"printer": "Roll"}, "Roll", "", "80mm"),
        (TWO, "Roll", "Office", "a4"),
        (TWO | {"day_report_on_roll": True, "paper": "58mm"}, "Roll", "Office", "58mm"),
        ({"printer": "Only", "paper": "a4"}, "Only", "Only", "a4"),
        (TWO | {"route": "escpos"}, "", "Office", "a4"),
    ],
)
def test_which_printer_gets_which_paper(keys, roll, a4, day_report):
    printing = Printing.parse(keys)
    assert (printing.printer_for("80mm"), printing.printer_for("a4")) == (roll, a4)
    assert printing.day_report_paper == day_report


@pytest.mark.parametrize(("route", "has"), [("system", True), ("escpos", True), ("pdf", False)])
def test_a_drawer_needs_a_printer(route, has):
    assert Printing.parse({"route": route, "drawer": "escpos"}).has_drawer == has
