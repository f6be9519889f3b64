"""The cash drawer: its float, cash in and out, counts, and the close of the day."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from mjcalc.desk.shift import Shift
from mjcalc.desk.typed import positive_yen, required_reason
from mjcalc.ledger.figures.tally import Period
from mjcalc.ledger.file.store import Stamp
from mjcalc.ledger.money import accounts, cash, days, journal
from mjcalc.ledger.money.cash import CashCount, Expected
from mjcalc.ledger.money.journal import Line
from mjcalc.ledger.play import floor, games
from mjcalc.refusal import Refusal

MAX_PIECES = 100_000


def counted_yen(pieces: Mapping[int, int]) -> int:
    if not all(0 <= count <= MAX_PIECES for count in pieces.values()):
        raise Refusal("Type how many notes or coins there are, up to {limit:,}.", limit=MAX_PIECES)
    return sum(yen * count for yen, count in pieces.items())


class Drawer:
    def __init__(self, shift: Shift) -> None:
        self._shift = shift
        self._ledger = shift.ledger

    def expected(self, day: date) -> Expected:
        return cash.expected(self._ledger, cash.drawer_period(self._ledger, day))

    def closing(self, day: date) -> CashCount | None:
        row = days.closing(self._ledger, day)
        return cash.cash_count(row) if row else None

    def usual_float(self) -> int | None:
        return cash.last_float(self._ledger)

    def forgotten_day(self) -> date | None:
        """The last day of business before today, if this shop closes its days and missed it."""
        today = self._shift.today()
        last = cash.last_trading_day(self._ledger, today)
        return (
            last
            if last and cash.last_close(self._ledger, today) and not self.closing(last)
            else None
        )

    def set_float(self, yen: int | None) -> None:
        """In place of any float given earlier today."""
        yen = 0 if yen == 0 else positive_yen(yen)
        with self._ledger.transaction():
            stamp = self._shift.stamp()
            for entry in journal.entries(self._ledger, "kind = 'float' AND day = ?", stamp.day):
                if entry.stands:
                    journal.reverse(self._ledger, entry, stamp, "")
            journal.post(self._ledger, Line("float", yen), stamp)

    def move_cash(self, yen: int | None, out: bool, reason: str) -> None:
        line = Line(
            "cash_move", positive_yen(yen) * (-1 if out else 1), reason=required_reason(reason)
        )
        with self._ledger.transaction():
            journal.post(self._ledger, line, self._shift.stamp())

    def carried(self) -> dict[str, Any]:
        """What a close leaves open for the next day."""
        running = (games.load_game(self._ledger, game) for game in games.open_games(self._ledger))
        return {
            "games": [[stored.number, stored.table] for stored in running],
            "private": [
                name for name, table in floor.load_tables(self._ledger).items() if table.rental
            ],
            "unpaid": list(accounts.unpaid(self._ledger).items()),
        }

    def count(self, pieces: Mapping[int, int]) -> CashCount:
        """A check at a change of shift. It closes nothing."""
        with self._ledger.transaction():
            return self._book("count", self._shift.today(), pieces, None)

    def close(self, day: date, pieces: Mapping[int, int]) -> CashCount:
        with self._ledger.transaction():
            if self.closing(day):
                raise Refusal("This day is already closed.")
            if day > self._shift.business_day(self._shift.now()):
                raise Refusal("This day has not begun, so it cannot be closed.")
            return self._book("close", day, pieces, games.compact(self.carried()))

    def _book(
        self, kind: str, day: date, pieces: Mapping[int, int], carried: str | None
    ) -> CashCount:
        expected = self.expected(day)
        self._ledger.book(
            "cash_count",
            Stamp(self._shift.now(), day, self._shift.staff),
            kind=kind,
            since=expected.period.first.isoformat(),
            expected=expected.total,
            counted=counted_yen(pieces),
            pieces=games.compact({yen: count for yen, count in pieces.items() if count}),
            carried=carried,
        )
        return cash.counts(self._ledger, Period(day, day))[-1]
