"""Private tables (セット), charged by time."""

from typing import ClassVar

from mjcalc.desk.actions.base import Answer
from mjcalc.desk.actions.tables import AtTable
from mjcalc.desk.actions.visits import stop_waiting
from mjcalc.desk.who import Who
from mjcalc.desk.work import Work
from mjcalc.documents.figures import Money, duration
from mjcalc.game.record import Instant
from mjcalc.i18n import _
from mjcalc.ledger.money import journal
from mjcalc.refusal import Refusal
from mjcalc.till.days import aware, minutes_between
from mjcalc.till.entries import Entry, Line
from mjcalc.till.rentals import PLAUSIBLE_MINUTES, Rental
from mjcalc.validation import MAX_YEN

# A start can be taken back for this long without the manager.
GRACE_MINUTES = 5


class Charged(Answer):
    yen: int


def _free(work: Work, name: str) -> Rental:
    table = work.table(name)
    if table.rental is None:
        raise Refusal("{table} is not a private table.", table=name)
    work.save_table(name, table.changed(rental=None))
    return table.rental


def _time(work: Work, name: str, rental: Rental) -> Line:
    minutes, yen = rental.charge(work.now)
    rate = work.shop.tax_rate
    return Line("table_time", yen, rental.visit, None, rate, str(minutes), table_name=name)


class Rent(AtTable):
    do = "rent"

    person: Who

    def book(self, work: Work) -> Answer:
        table, shop = work.table(self.table), work.shop
        if not table.is_free:
            raise Refusal("{table} is in use.", table=self.table)
        if not shop.hourly_rate:
            raise Refusal("The shop has no price for a private table.")
        visit = work.arrive(self.person)
        stop_waiting(work, visit)
        rental = Rental(
            visit=visit, since=work.now, hourly_rate=shop.hourly_rate, time_unit=shop.time_unit
        )
        work.save_table(self.table, table.changed(rental=rental))
        return Answer()


class EndRental(AtTable):
    do = "end-rental"
    answer: ClassVar[type[Answer]] = Charged

    since: Instant | None = None

    def book(self, work: Work) -> Charged:
        rental = _free(work, self.table)
        if self.since:
            if aware(self.since) > work.now:
                raise Refusal("The start cannot be later than now.")
            if aware(self.since) > rental.since:
                work.require_manager()
            rental = rental.changed(since=aware(self.since))
        line, minutes = _time(work, self.table, rental), minutes_between(rental.since, work.now)
        price = {"time": duration(minutes), "yen": Money(line.yen)}
        if line.yen > MAX_YEN:
            raise Refusal("{time} would cost {yen}. Check the clock, or correct the time.", **price)
        if minutes > PLAUSIBLE_MINUTES or rental.since > work.now:
            words = _("{time} would cost {yen}. Check the clock, or correct the time.")
            work.warnings.append(words.format(**price))
        work.post([line])
        return Charged(yen=line.yen)


class CancelRental(AtTable):
    """Its price so far is booked and taken back, so that the books show what was let go."""

    do = "cancel-rental"

    def book(self, work: Work) -> Answer:
        rental = _free(work, self.table)
        if abs(work.now - rental.since).total_seconds() // 60 > GRACE_MINUTES:
            work.require_manager()
        line, stamp = _time(work, self.table, rental), work.business()
        (charge,) = journal.post(work.ledger, [line], stamp)
        work.post([Entry(charge, line, stamp).reversal(self.reason or _("Start taken back"))])
        return Answer()
