"""Correcting a day: a close made by mistake, a mistyped count, or a wrong clock."""

from dataclasses import replace
from datetime import date, datetime
from typing import ClassVar

from mjcalc.desk.cash.actions.drawer import Counted, Counting
from mjcalc.desk.cash.queries import days_ahead, is_behind
from mjcalc.desk.core.action import Action, Answer
from mjcalc.desk.core.context import ActionContext
from mjcalc.desk.core.keys import Day, Number, Reason
from mjcalc.documents.figures import Money, long_day
from mjcalc.i18n import N_, _
from mjcalc.ledger.figures import tally
from mjcalc.ledger.money import cash, count_corrections, days
from mjcalc.ledger.money.cash import CashCount
from mjcalc.ledger.money.redating import redate
from mjcalc.ledger.shop.reminders import owe_report
from mjcalc.refusal import Refusal
from mjcalc.shop.calendar import ONE_DAY, Period, business_day
from mjcalc.shop.safeguards import MANAGER

MOST_WRONG_DAYS = 31
"""With more days than this ahead of the clock, the clock is wrong rather than the books."""


class Reopened(Answer):
    day: date


class Redated(Answer):
    days: tuple[date, ...]


class ReopenDay(Action):
    """Takes back the latest close, while no arrival, game, entry, receipt or count has been booked
    since.
    """

    do = "reopen-day"
    guard = MANAGER
    listed_as = N_("Close taken back")
    counts_against_clerk = False
    answer: ClassVar[type[Answer]] = Reopened
    reason: Reason

    def book(self, context: ActionContext) -> Reopened:
        if (close := count_corrections.close_to_take_back(context.ledger)) is None:
            raise Refusal(
                "Only the latest close can be taken back, before anything more is booked."
            )
        day = close.period.last
        stamp = context.begin_on(day) if day == context.business_day else context.stamp()
        count_corrections.take_close_back(context.ledger, stamp, close, self.reason)
        counted = f"{_('Cash counted')} {Money(close.counted)}"
        context.note(self.do, close.difference, f"{day:%Y/%m/%d} {counted} {self.reason}")
        context.changed.everything = True
        return Reopened(day=day)


class CorrectCount(Counting):
    """Corrects what was counted at the close of `day`, or at any count by its `number`. Both
    figures stay on record.
    """

    do = "correct-count"
    guard = MANAGER
    listed_as = N_("Count corrected")
    counts_against_clerk = False
    day: Day | None = None
    number: Number | None = None
    reason: Reason

    def book(self, context: ActionContext) -> Counted:
        count, counted = self._count(context), self.stated()
        if count.counted_in:
            later = cash.get_count(context.ledger, count.counted_in).stamp.day
            raise Refusal("This cash was counted at the close of {day}.", day=long_day(later))
        if counted is None:
            raise Refusal("Count the drawer first. If it is empty, type a 0.")
        if counted == count.counted:
            raise Refusal("That is how it was booked.")
        count_corrections.book_recount(
            context.ledger, context.stamp(), count.id, counted, self.pieces or {}, self.reason
        )
        if count.closes and context.shop.report_folder:
            owe_report(context.ledger, count.id)
        change = f"{count.stamp.day:%Y/%m/%d} {Money(count.counted)} → {Money(counted)}"
        context.note(self.do, counted - count.counted, f"{change} {self.reason}")
        context.changed.everything = True
        return Counted.of(cash.get_count(context.ledger, count.id))

    def _count(self, context: ActionContext) -> CashCount:
        if (self.day is None) == (self.number is None):
            raise Refusal("Give either day or number.")
        if self.day is None:
            if count := cash.find_count(context.ledger, self.number or 0):
                return count
            raise Refusal("There is no count No. {number}.", number=self.number)
        # A close that a wrong clock dated closes nothing, but it did count the day's cash.
        misdated = [c for c in cash.counts(context.ledger, Period(self.day, self.day)) if c.empties]
        if count := cash.closing(context.ledger, self.day) or next(reversed(misdated), None):
            return count
        raise Refusal("{day} has not been closed.", day=long_day(self.day))


class CorrectDate(Action):
    """Moves what a wrong clock booked to the right day. `day` is an unclosed day that was booked
    after a later one; by default it is every day still to come, up to 31.
    """

    do = "correct-date"
    guard = MANAGER
    listed_as = N_("Correct the date")
    counts_against_clerk = False
    answer: ClassVar[type[Answer]] = Redated

    day: Day | None = None
    reason: Reason

    def book(self, context: ActionContext) -> Redated:
        ledger, today = context.ledger, context.business_day
        wrong = days_ahead(ledger, today)
        if self.day:
            wrong = [self.day] if self.day in wrong or is_behind(ledger, self.day, today) else []
        if len(wrong) > MOST_WRONG_DAYS:
            raise Refusal(
                "{count} days of business lie ahead of the clock. Check the clock.",
                count=len(wrong),
            )
        if not wrong:
            raise Refusal("Nothing is booked on a day that could be moved.")
        right = today
        while (close := cash.closing(ledger, right)) and close.period.last not in wrong:
            right = close.period.last + ONE_DAY

        def right_day(at: datetime) -> date:
            """Returns the day for something booked at this time: its own if plausible, or `right`.

            After a close far ahead, a row may lie on the day after it although its time is right.
            """
            own = business_day(at, context.shop.day_starts)
            return (
                right
                if own > today or wrong[0] < today or own in wrong or days.closing(ledger, own)
                else own
            )

        for day in wrong:
            moved = f"{day:%Y/%m/%d} {self.reason}"
            context.note(self.do, tally.sales(ledger, day), moved)
            redate(ledger, day, right_day, replace(context.stamp(), day=right), self.reason)
        context.changed.everything = True
        return Redated(days=tuple(wrong))
