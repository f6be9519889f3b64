"""What should be in the drawer, and what was counted there."""

import json
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from mjcalc.ledger.figures.tally import Period
from mjcalc.ledger.file.store import Ledger, Row, Stamp
from mjcalc.ledger.shop import CASH

DENOMINATIONS = (10000, 5000, 2000, 1000, 500, 100, 50, 10, 5, 1)


@dataclass(frozen=True)
class Expected:
    period: Period
    opening_float: int
    takings: int
    paid_in: int
    paid_out: int

    @property
    def total(self) -> int:
        return self.opening_float + self.takings + self.paid_in + self.paid_out


@dataclass(frozen=True)
class CashCount:
    id: int
    closes: bool
    period: Period
    stamp: Stamp
    expected: int
    counted: int
    pieces: dict[int, int]
    carried: dict[str, Any]
    seal: str

    @property
    def difference(self) -> int:
        return self.counted - self.expected


def cash_count(row: Row) -> CashCount:
    stamp = Stamp.of(row)
    return CashCount(
        row["id"],
        row["kind"] == "close",
        Period(date.fromisoformat(row["since"]), stamp.day),
        stamp,
        row["expected"],
        row["counted"],
        {int(yen): count for yen, count in json.loads(row["pieces"]).items()},
        json.loads(row["carried"] or "{}"),
        row["seal"].hex(),
    )


def counts(ledger: Ledger, period: Period) -> list[CashCount]:
    rows = ledger.stream(
        "SELECT * FROM cash_count WHERE day BETWEEN ? AND ? ORDER BY id", period.first, period.last
    )
    return list(map(cash_count, rows))


def last_close(ledger: Ledger, before: date) -> date | None:
    day = ledger.value(
        "SELECT day FROM cash_count WHERE kind = 'close' AND day < ? ORDER BY day DESC LIMIT 1",
        before,
    )
    return date.fromisoformat(day) if day else None


def last_trading_day(ledger: Ledger, before: date) -> date | None:
    day = ledger.value("SELECT max(day) FROM journal WHERE day < ?", before)
    return date.fromisoformat(day) if day else None


def last_float(ledger: Ledger) -> int | None:
    yen: int | None = ledger.value(
        """SELECT yen FROM journal INDEXED BY journal_float WHERE kind = 'float'
        ORDER BY day DESC, id DESC LIMIT 1"""
    )
    return yen


def drawer_period(ledger: Ledger, day: date) -> Period:
    """A drawer runs from its float, or from the last close, through days that nobody closed."""
    closed = last_close(ledger, day)
    floated = ledger.value(
        "SELECT max(day) FROM journal INDEXED BY journal_float WHERE kind = 'float' AND day <= ?",
        day,
    )
    starts = [
        closed + timedelta(days=1) if closed else None,
        date.fromisoformat(floated) if floated else None,
    ]
    return Period(max(filter(None, starts), default=day), day)


def expected(ledger: Ledger, period: Period, before: int | None = None) -> Expected:
    """With `before`, as it stood at that entry."""
    (sums,) = ledger.rows(
        """SELECT sum(yen) FILTER (WHERE kind = 'float'),
            sum(yen) FILTER (WHERE kind = 'tender' AND label = ?3),
            sum(yen) FILTER (WHERE kind = 'cash_move' AND yen > 0),
            sum(yen) FILTER (WHERE kind = 'cash_move' AND yen < 0)
        FROM journal WHERE day BETWEEN ?1 AND ?2 AND (?4 IS NULL OR id < ?4)""",
        period.first,
        period.last,
        CASH,
        before,
    )
    return Expected(period, *(yen or 0 for yen in sums))
