"""Private tables (セット), charged by time."""

from mjcalc.desk.shift import Shift
from mjcalc.desk.tables import Tables, minutes_between
from mjcalc.desk.visitors import Choice, Visitors
from mjcalc.ledger.money import journal
from mjcalc.ledger.money.journal import Line
from mjcalc.ledger.play import floor
from mjcalc.ledger.play.floor import Rental
from mjcalc.refusal import Refusal

# A start can be taken back for this long without the manager.
GRACE_MINUTES = 5


class Rentals:
    def __init__(self, shift: Shift, visitors: Visitors, tables: Tables) -> None:
        self._shift, self._visitors, self._tables = shift, visitors, tables
        self._ledger = shift.ledger

    def start(self, name: str, payer: Choice) -> None:
        shop = self._shift.shop
        with self._ledger.transaction():
            table = self._tables.get(name)
            if not table.is_free:
                raise Refusal("{table} is in use.", table=name)
            visit = self._visitors.arrive(payer)
            rental = Rental(
                visit=visit,
                since=self._shift.now(),
                hourly_rate=shop.hourly_rate,
                time_unit=shop.time_unit,
            )
            self._visitors.stop_waiting(visit)
            floor.save_table(self._ledger, name, table.changed(rental=rental))

    def charge(self, rental: Rental) -> tuple[int, int]:
        """The minutes charged so far, rounded up to whole units, and their price."""
        units = max(1, -(-minutes_between(rental.since, self._shift.now()) // rental.time_unit))
        minutes = units * rental.time_unit
        return minutes, rental.hourly_rate * minutes // 60

    def end(self, name: str) -> int:
        """Put the time on the payer's account, and return that visit."""
        with self._ledger.transaction():
            rental = self._free(name)
            minutes, yen = self.charge(rental)
            line = Line(
                "table_time",
                yen,
                rental.visit,
                tax_rate=self._shift.shop.tax_rate,
                label=str(minutes),
                table_name=name,
            )
            journal.post(self._ledger, line, self._shift.stamp())
            return rental.visit

    def cancel(self, name: str) -> None:
        with self._ledger.transaction():
            if minutes_between(self._free(name).since, self._shift.now()) > GRACE_MINUTES:
                self._shift.require_manager()

    def _free(self, name: str) -> Rental:
        table = self._tables.get(name)
        if table.rental is None:
            raise Refusal("{table} is not a private table.", table=name)
        floor.save_table(self._ledger, name, table.changed(rental=None))
        return table.rental
