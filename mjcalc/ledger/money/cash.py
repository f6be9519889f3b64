"""The cash that should be in the drawer, and the counts and closes of it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, Literal

from mjcalc.ledger.file.store import Ledger, Row, compact, stamp_of
from mjcalc.ledger.money import days
from mjcalc.ledger.money.cash_moved import FLOATS, NO_LIMIT, moved_cash
from mjcalc.ledger.money.right_days import STAYS_ON_ITS_DAY, RightDays
from mjcalc.ledger.upgrades.format_1_drawer import (
    drawer_of_days,
    forgotten_days,
    moved_before_any_close,
)
from mjcalc.ledger.upgrades.format_1_reports import games_of_close
from mjcalc.shop.calendar import Period, Stamp
from mjcalc.till.drawer import Drawer, drawer_of

CountKind = Literal["count", "hand-over", "close"]
_CLOSES = "SELECT 1 FROM drawer_count WHERE kind = 'close'"
_COUNTS = """SELECT *, (SELECT day FROM redating WHERE close = drawer_count.id) AS moved_to
    FROM drawer_count"""


@dataclass(frozen=True)
class CashCount:
    id: int
    closes: bool
    empties: bool
    """Whether the takings were taken out. That holds even for a close that was later redated."""
    period: Period
    stamp: Stamp
    expected: int
    counted: int
    pieces: dict[int, int]
    carried: dict[str, Any]
    seal: str
    opening_float: int | None
    """The float at the time of the count, or None if it went by whole days."""
    counted_in: int | None
    """The id of the later close that had already counted this day's cash, if any."""
    hands_over: bool

    @property
    def difference(self) -> int:
        return self.counted - self.expected


def _cash_count(row: Row, right: RightDays) -> CashCount:
    stamp, is_close = stamp_of(row), row["kind"] == "close"
    return CashCount(
        row["id"],
        is_close and not row["moved_to"],
        is_close,
        Period(date.fromisoformat(row["since"]), stamp.day),
        replace(stamp, day=right.of(row["id"], stamp.day)),
        row["expected"],
        row["counted"],
        {int(yen): count for yen, count in json.loads(row["pieces"]).items()},
        json.loads(row["carried"] or "{}"),
        row["seal"].hex(),
        row["opening_float"],
        row["counted_in"],
        row["kind"] == "hand-over",
    )


def get_count(ledger: Ledger, count: int) -> CashCount:
    return _cash_count(ledger.rows(f"{_COUNTS} WHERE id = ?", count)[0], RightDays(ledger))


def find_count(ledger: Ledger, count: int) -> CashCount | None:
    """Returns the count with this number, or None if there is none or it was taken back."""
    found = ledger.value("SELECT 1 FROM drawer_count WHERE id = ? AND kind != 'taken back'", count)
    return get_count(ledger, count) if found else None


def counts(ledger: Ledger, period: Period) -> list[CashCount]:
    """Returns the counts, hand-overs and closes of a period, as last corrected."""
    right = RightDays(ledger)
    rows = ledger.rows(
        f"""{_COUNTS} WHERE kind != 'taken back'
        AND (day BETWEEN ? AND ? OR day IN (SELECT wrong_day FROM redating)) ORDER BY id""",
        period.first,
        period.last,
    )
    found = (_cash_count(row, right) for row in rows)
    return [count for count in found if period.first <= count.stamp.day <= period.last]


def shift_ended(ledger: Ledger, before: int) -> CashCount | None:
    """Returns the latest hand-over or close before this row."""
    count = ledger.value(
        """SELECT id FROM drawer_count WHERE kind IN ('hand-over', 'close') AND id < ?
        ORDER BY id DESC LIMIT 1""",
        before,
    )
    return get_count(ledger, count) if count else None


def closing(ledger: Ledger, day: date) -> CashCount | None:
    row = days.closing(ledger, day)
    return get_count(ledger, row["id"]) if row else None


def games_played(ledger: Ledger, close: CashCount) -> int:
    """Returns the number of games on a close's day report, which later corrections leave be."""
    return games_of_close(ledger, close.period, close.carried)


def current_float(ledger: Ledger, before: int = NO_LIMIT) -> int | None:
    yen: int | None = ledger.value(
        f"SELECT yen FROM journal WHERE id = (SELECT max(id) {FLOATS} AND id < ?)", before
    )
    return yen


def last_emptied(ledger: Ledger, before: int = NO_LIMIT) -> int | None:
    close: int | None = ledger.value(
        """SELECT id FROM drawer_count WHERE kind = 'close' AND opening_float NOT NULL AND id < ?
        ORDER BY id DESC LIMIT 1""",
        before,
    )
    return close


def paid_out(ledger: Ledger, period: Period) -> int:
    """Returns the yen of all payouts that count on these days."""
    yen: int = ledger.value(
        f"""SELECT coalesce(-sum(yen), 0) FROM journal
        WHERE day BETWEEN ? AND ? AND kind = 'cash_move' AND yen < 0 AND {STAYS_ON_ITS_DAY}""",
        period.first,
        period.last,
    )
    return yen


def is_counted(ledger: Ledger, entry: int) -> bool:
    """Whether the drawer has been closed since this entry."""
    return bool(ledger.value(f"{_CLOSES} AND counted_in IS NULL AND id > ?", entry))


def drawer(ledger: Ledger, before: int = NO_LIMIT) -> Drawer:
    """Returns the float and all cash moved since the last close, as of the row `before`."""
    if emptied := last_emptied(ledger, before):
        moved = moved_cash(ledger, "id BETWEEN ? AND ?", emptied, before)
    else:
        moved = moved_before_any_close(ledger, before)
    return drawer_of(current_float(ledger, before) or 0, moved)


def drawer_at(ledger: Ledger, count: CashCount) -> Drawer:
    if count.counted_in:
        return Drawer(0, 0, 0, 0)
    if count.opening_float is None:
        return drawer_of_days(ledger, count.period, count.id)
    return drawer(ledger, count.id)


@dataclass(frozen=True)
class ToClose:
    """The days and the cash that a close would count."""

    period: Period
    drawer: Drawer
    bagged: bool = False
    """Whether the cash was set aside uncounted, and so is no longer in the drawer."""
    counted_in: int | None = None


def to_close(ledger: Ledger, day: date) -> ToClose:
    if period := forgotten_days(ledger, day):
        return ToClose(period, drawer_of_days(ledger, period, NO_LIMIT), bagged=True)
    emptied = last_emptied(ledger)
    is_counted = ledger.value(
        f"""{_COUNTS} WHERE kind = 'close' AND opening_float NOT NULL
        AND coalesce(moved_to, day) > ?""",
        day,
    ) and not moved_cash(ledger, "day = ? AND id > ?", day, emptied)
    return ToClose(Period(day, day), drawer(ledger), counted_in=emptied if is_counted else None)


def book_count(
    ledger: Ledger,
    stamp: Stamp,
    what: ToClose,
    counted: int | None,
    pieces: Mapping[int, int],
    carried: Mapping[str, Any] | None,
    kind: CountKind,
) -> int:
    """Books a count and returns its id. Without `counted`, it relies on `what.counted_in`."""
    is_counted = counted is not None
    return ledger.book(
        "cash_count",
        replace(stamp, day=what.period.last),
        kind=kind,
        since=what.period.first.isoformat(),
        expected=what.drawer.total if is_counted else 0,
        counted=counted or 0,
        pieces=compact({yen: count for yen, count in pieces.items() if count}),
        carried=None if carried is None else compact(carried),
        opening_float=what.drawer.opening_float if is_counted and not what.bagged else None,
        counted_in=None if is_counted else what.counted_in,
    )


def book_try(ledger: Ledger, stamp: Stamp, expected: int, counted: int) -> None:
    """Records a count after which the clerk was shown the expected cash, and could count again."""
    ledger.book("count_try", stamp, expected=expected, counted=counted)
