"""Format 1's drawer, which held whole days and was emptied by each new float."""

from collections import Counter
from datetime import date
from typing import Any

from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.money.cash_moved import FLOATS, moved_cash
from mjcalc.ledger.money.right_days import RightDays
from mjcalc.ledger.upgrades.origin import format_2_from, origin_of
from mjcalc.shop.calendar import ONE_DAY, Period
from mjcalc.till.drawer import Drawer, drawer_of

IS_SET_ASIDE = "(action IS NULL AND day < coalesce((SELECT drawer_since FROM origin), '9999'))"
"""SQL for whether an entry's cash had left format 1's drawer by the upgrade."""


def first_day_in_drawer(ledger: Ledger, day: date) -> date:
    """Returns the first day that a count of `day` covers: the last float's, or after a close."""
    closed, floated = ledger.rows(
        f"""SELECT (SELECT max(day) FROM drawer_count WHERE kind = 'close' AND day < ?1),
            (SELECT max(day) {FLOATS} AND day <= ?1 AND action IS NULL)""",
        day,
    )[0]
    starts = [
        date.fromisoformat(closed) + ONE_DAY if closed else None,
        date.fromisoformat(floated) if floated else None,
    ]
    return max(filter(None, starts), default=day)


def drawer_of_days(ledger: Ledger, period: Period, before: int) -> Drawer:
    within = "day BETWEEN ? AND ? AND action IS NULL AND id < ?"
    values = (period.first, period.last, before)
    floats = ledger.value(f"SELECT sum(yen) {FLOATS} AND {within}", *values)
    return drawer_of(floats or 0, moved_cash(ledger, within, *values))


def takings_set_aside(ledger: Ledger, right: RightDays) -> Counter[date]:
    """Returns format 1's takings that left the drawer, by their close's day or else their own."""
    by_day: Counter[date] = Counter()
    for day, yen in ledger.rows(
        """SELECT coalesce((
            SELECT iif(since <= cash_day.day, day, NULL) FROM cash_count
            WHERE kind = 'close' AND day >= cash_day.day ORDER BY day LIMIT 1), day), set_aside
        FROM cash_day WHERE set_aside"""
    ):
        by_day[right.of(0, date.fromisoformat(day))] += yen
    return by_day


def forgotten_days(ledger: Ledger, day: date) -> Period | None:
    """Returns the days up to `day` whose cash a new float set aside uncounted, if any."""
    since = origin_of(ledger).drawer_since
    if not (since and day < since and moved_cash(ledger, "day = ? AND action IS NULL", day)):
        return None
    closed = "SELECT 1 FROM drawer_count WHERE kind = 'close' AND ? BETWEEN since AND day"
    return None if ledger.value(closed, day) else Period(first_day_in_drawer(ledger, day), day)


def moved_before_any_close(ledger: Ledger, before: int) -> list[Any]:
    """Returns the cash moved up to a row, with what was in format 1's drawer at the upgrade."""
    since = origin_of(ledger).drawer_since
    left = moved_cash(ledger, "day >= ? AND action IS NULL", since) if since else []
    return moved_cash(ledger, "id BETWEEN ? AND ?", format_2_from(ledger), before) + left


def is_final(ledger: Ledger, close: int) -> bool:
    """Whether a close is format 1's, whose days' cash cannot be put back in the drawer."""
    return close < format_2_from(ledger)
