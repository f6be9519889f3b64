"""The cash book (現金出納帳): all that went into the drawer or out of it.

Each line has one business day, the one on which the cash moved as last corrected. A period opens
with the sum of all earlier lines, so it always opens with what the period before closed with.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Literal

from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.money.right_days import STAYS_ON_ITS_DAY, RightDays, first_booked
from mjcalc.ledger.upgrades.format_1_drawer import takings_set_aside
from mjcalc.shop.accounting import TAKEN_OUT, TaxRate
from mjcalc.shop.calendar import Period
from mjcalc.shop.tenders import CASH
from mjcalc.till.vouchers import move_account

_AT_THE_DAYS_END = 1 << 62


@dataclass(frozen=True, order=True)
class CashLine:
    day: date
    row: int
    """The ledger row that orders the line within its day."""
    what: Literal["takings", "move", "float", "difference", "taken out"]
    yen: int
    account: str = ""
    reason: str = ""
    rate: TaxRate | None = field(default=None, compare=False)


@dataclass(frozen=True)
class CashBook:
    opening: int
    lines: list[CashLine]

    @property
    def paid_in(self) -> int:
        return sum(line.yen for line in self.lines if line.yen > 0)

    @property
    def paid_out(self) -> int:
        return -sum(line.yen for line in self.lines if line.yen < 0)

    @property
    def closing(self) -> int:
        return self.opening + self.paid_in - self.paid_out


def cash_book(ledger: Ledger, period: Period) -> CashBook:
    of_drawer = drawer_lines(ledger)
    moved = ledger.value("SELECT coalesce(sum(yen), 0) FROM cash_day WHERE day < ?", period.first)
    lines = [
        *_takings(ledger, period),
        *cash_moves(ledger, period),
        *(line for line in of_drawer if period.first <= line.day <= period.last),
    ]
    return CashBook(
        moved + sum(line.yen for line in of_drawer if line.day < period.first),
        _added_up(sorted(lines)),
    )


def balance(ledger: Ledger) -> int:
    """Returns the sum of all lines of all days, which is what the drawer should hold."""
    moved: int = ledger.value("SELECT coalesce(sum(yen), 0) FROM cash_day")
    return moved + sum(line.yen for line in drawer_lines(ledger))


def cash_moves(ledger: Ledger, period: Period) -> Iterator[CashLine]:
    """Yields a line for each payout and pay-in, with the reason that it was first booked with."""
    for id_, day, yen, category, percent, reduced in ledger.rows(
        f"""SELECT id, day, yen, label, tax_rate, reduced FROM journal
        WHERE day BETWEEN ? AND ? AND kind = 'cash_move' AND {STAYS_ON_ITS_DAY}""",
        period.first,
        period.last,
    ):
        row, reason = first_booked(ledger, id_)
        account = move_account(category, is_payout=yen < 0)
        rate = None if percent is None else TaxRate(percent, bool(reduced))
        yield CashLine(date.fromisoformat(day), row, "move", yen, account, reason, rate)


def _takings(ledger: Ledger, period: Period) -> Iterator[CashLine]:
    for day, row, yen in ledger.tuples(
        f"""SELECT day, coalesce(moves, id), yen FROM journal
        WHERE day BETWEEN ? AND ? AND kind = 'tender' AND label = '{CASH}'
        AND {STAYS_ON_ITS_DAY}""",
        period.first,
        period.last,
    ):
        yield CashLine(date.fromisoformat(day), row, "takings", yen)


def _added_up(lines: list[CashLine]) -> list[CashLine]:
    """Merges each run of one day's takings, or of cash taken out, into one line."""
    runs: list[CashLine] = []
    for line in lines:
        alike = runs and (runs[-1].day, runs[-1].what) == (line.day, line.what)
        if alike and line.what in ("takings", "taken out"):
            runs[-1] = replace(runs[-1], yen=runs[-1].yen + line.yen)
        else:
            runs.append(line)
    return [line for line in runs if line.yen]


def drawer_lines(ledger: Ledger) -> list[CashLine]:
    """Returns the lines of all days for floats, closes and takings set aside uncounted."""
    right = RightDays(ledger)
    set_aside = (
        CashLine(day, _AT_THE_DAYS_END, "taken out", -yen, TAKEN_OUT)
        for day, yen in takings_set_aside(ledger, right).items()
    )
    return [*_floats(ledger, right), *_closes(ledger, right), *set_aside]


def _floats(ledger: Ledger, right: RightDays) -> Iterator[CashLine]:
    held = 0
    for id_, day, yen in ledger.rows(
        """SELECT id, day, yen FROM journal INDEXED BY journal_float
        WHERE kind = 'float' AND reverses IS NULL ORDER BY id"""
    ):
        yield CashLine(right.of(id_, date.fromisoformat(day)), id_, "float", yen - held, TAKEN_OUT)
        held = yen


def _closes(ledger: Ledger, right: RightDays) -> Iterator[CashLine]:
    """Yields each close's difference, on the day closed, and the cash taken out, when counted."""
    next_emptied = date.max
    for id_, day, expected, counted, opening_float, acted_on in ledger.rows(
        """SELECT id, day, expected, counted, opening_float,
            (SELECT day FROM action WHERE id < drawer_count.id ORDER BY id DESC LIMIT 1)
        FROM drawer_count WHERE kind = 'close' AND counted_in IS NULL ORDER BY id DESC"""
    ):
        closed = right.of(id_, date.fromisoformat(day))
        yield CashLine(closed, id_, "difference", counted - expected, "difference")
        if opening_float is None:  # its takings are among those set aside
            yield CashLine(closed, _AT_THE_DAYS_END, "taken out", expected - counted, TAKEN_OUT)
        else:
            # A late close under a wrong clock books nothing that `correct-date` could move.
            counted_on = right.of(id_, date.fromisoformat(acted_on))
            next_emptied = max(closed, min(counted_on, next_emptied))
            yield CashLine(next_emptied, id_, "taken out", opening_float - counted, TAKEN_OUT)
