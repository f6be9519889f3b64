"""Dates as people write them, and the order of day and month that a file's dates show."""

import re
from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache

from mjcalc.documents.incoming.cells import plain
from mjcalc.documents.incoming.choices import DateOrder
from mjcalc.documents.incoming.sheets import Cell
from mjcalc.refusal import Refusal
from mjcalc.validation import check_day_exists, iso_form

_IN_ANY_ORDER = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d?)(?![\d/.-]),?(.*)")
_HALF_DAY = re.compile(r"(.*?)(\d\d?)(:\d\d(?::\d\d)?) ?([AP])M", re.I)


def open_to_choice(cells: Iterable[Cell]) -> list[re.Match[str]]:
    """The dates among these cells whose parts could stand in another order."""
    return [*filter(None, map(_IN_ANY_ORDER.fullmatch, map(plain, dict.fromkeys(cells))))]


def order_shown(dates: Iterable[re.Match[str]]) -> DateOrder:
    """The order that these dates show, by a day above 12. If they leave it open, it is refused."""
    orders: set[DateOrder] = {"month-first", "day-first"}
    unclear = ""
    for found in dates:
        one, other, year = found.group(1, 2, 3)
        if len(year) < 4:
            orders.clear()
        elif int(one) > 12 >= int(other):
            orders.discard("month-first")
        elif int(other) > 12 >= int(one):
            orders.discard("day-first")
        if len(year) < 4 or int(one) != int(other):
            unclear = unclear or found[0]
    if unclear and len(orders) != 1:
        raise Refusal(
            "{value} can be read as more than one date. Choose the order of day and month.",
            value=unclear[:40],
        ).at_field("date-order")
    return min(orders)


def _year_first(text: str, order: DateOrder | None) -> str:
    if found := _HALF_DAY.fullmatch(text):
        text = f"{found[1]}{int(found[2]) % 12 + 12 * (found[4] in 'Pp')}{found[3]}"
    if not order or not (found := _IN_ANY_ORDER.fullmatch(text)):
        return text
    places = {"month-first": (3, 1, 2), "day-first": (3, 2, 1), "year-first": (1, 2, 3)}
    year, month, day = found.group(*places[order])
    return f"{'20' * (len(year) == 2)}{year}/{month}/{day}{found[4]}"


@lru_cache(maxsize=4096)
def date_in(cell: Cell, order: DateOrder | None, years: range) -> datetime:
    text = _year_first(plain(cell), order)
    try:
        if (when := datetime.fromisoformat(iso_form(text))).year in years:
            return when
    except ValueError:
        check_day_exists(text)
    raise Refusal("{value} is not a date such as 2026-12-24.", value=str(cell)[:40])
