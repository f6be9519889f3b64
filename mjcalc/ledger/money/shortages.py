"""Which count first found the drawer over or short, and by how much.

A shortage stays in the drawer until a close, so each count sees it again. It arose only once: each
count answers for the change since the count before it.
"""

from dataclasses import dataclass

from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.money import cash
from mjcalc.ledger.money.cash import CashCount
from mjcalc.shop.calendar import Period


@dataclass(frozen=True)
class Shortage:
    count: CashCount
    inherited: int
    """The difference that the previous count had already found."""

    @property
    def arisen(self) -> int:
        """The yen over, or if negative short, that this count was the first to find."""
        return self.count.difference - self.inherited


def _count_before(ledger: Ledger, count: CashCount) -> CashCount | None:
    """Returns the previous count of the same cash, or None if the drawer was emptied since."""
    if count.counted_in:
        return None
    is_by_day = count.opening_float is None
    found = ledger.value(
        """SELECT id FROM drawer_count WHERE id < ? AND kind != 'taken back' AND counted_in IS NULL
        AND (opening_float IS NULL) = ? ORDER BY id DESC LIMIT 1""",
        count.id,
        is_by_day,
    )
    before = cash.get_count(ledger, found) if found else None
    if before is None or before.empties:
        return None
    return None if is_by_day and before.period.first != count.period.first else before


def of_period(ledger: Ledger, period: Period) -> list[Shortage]:
    """Returns a `Shortage` for each count of the period, in order."""
    return [
        Shortage(count, before.difference if (before := _count_before(ledger, count)) else 0)
        for count in cash.counts(ledger, period)
    ]


def by_shift(ledger: Ledger, close: CashCount) -> list[Shortage]:
    """Returns a `Shortage` for each hand-over since the previous close, and one for this close."""
    ends, count = [close], _count_before(ledger, close)
    while count:
        ends += [count] * count.hands_over
        count = _count_before(ledger, count)
    ends.reverse()
    inherited = [0, *(end.difference for end in ends[:-1])]
    return [Shortage(*pair) for pair in zip(ends, inherited, strict=True)]
