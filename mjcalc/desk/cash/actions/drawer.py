"""The cash drawer: its float, cash in and out, counts, and the close of the day."""

from collections.abc import Iterable
from datetime import date
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, StrictInt

from mjcalc.desk.cash.queries import carried
from mjcalc.desk.core import doubts
from mjcalc.desk.core.action import Action, Answer, Day, Reason, SignedAmount
from mjcalc.desk.core.context import ActionContext
from mjcalc.desk.core.who import Who
from mjcalc.desk.management.actions.setup import OnDuty
from mjcalc.documents.figures import Money
from mjcalc.i18n import _
from mjcalc.ledger.figures import tally
from mjcalc.ledger.floor import seating
from mjcalc.ledger.floor.reservations import load_reservations
from mjcalc.ledger.money import cash, days, money_log
from mjcalc.ledger.money.cash import CashCount, CountKind, ToClose
from mjcalc.ledger.shop import terms
from mjcalc.refusal import Refusal
from mjcalc.shop.accounting import Category
from mjcalc.shop.calendar import ONE_DAY, Period
from mjcalc.till.drawer import counted_yen
from mjcalc.till.entries import Line
from mjcalc.validation import Note, Yen

MAX_COUNTED = 10**10


class Counted(Answer):
    number: int
    day: date
    expected: int
    difference: int

    @classmethod
    def of(cls, count: CashCount) -> Self:
        return cls(
            number=count.id,
            day=count.stamp.day,
            expected=count.expected,
            difference=count.difference,
        )


class SetFloat(Action):
    do = "float"

    yen: Yen

    def book(self, context: ActionContext) -> Answer:
        ledger = context.ledger
        held = cash.current_float(ledger)
        if self.yen < (held or 0):
            context.guard("lower-float")
        if held is not None and held != self.yen:
            change = f"{Money(held)} → {Money(self.yen)}"
            context.note(self.do, self.yen - held, self.reason or change)
        context.doubt(doubts.of_amount(_("Opening float"), self.yen, doubts.USUAL_FLOAT))
        stamp = context.stamp()
        earlier = money_log.entries(ledger, "kind = 'float' AND day = ?", stamp.day)
        replaced = [entry.reversal(self.reason) for entry in earlier if entry.stands]
        money_log.post(ledger, [*replaced, Line("float", self.yen, reason=self.reason)], stamp)
        terms.note_confirmed(ledger, "float", context.business_day)
        context.changed.money = True
        return Answer()


class OpenDay(Action):
    """Confirms the clerk and the float for the day. What is left out stays."""

    do = "open-day"

    person: Who | None = None
    yen: Yen | None = None

    def book(self, context: ActionContext) -> Answer:
        if self.person:
            OnDuty(person=self.person).book(context)
        if self.yen not in (None, cash.current_float(context.ledger)):
            SetFloat(yen=self.yen, reason=self.reason).book(context)
        _note_day_opened(context)
        return Answer()


def _note_day_opened(context: ActionContext) -> None:
    terms.note_confirmed(context.ledger, "clerk", context.business_day)
    terms.note_confirmed(context.ledger, "float", context.business_day)


def _doubt_unless_blind(context: ActionContext, found: Iterable[str]) -> None:
    """The question would give the expected sum away, and leave no record."""
    if not context.shop.controls.blind_counts:
        context.doubt(found)


class MoveCash(Action):
    do = "cash"

    yen: SignedAmount
    category: Category | None = None
    reason: Reason

    def book(self, context: ActionContext) -> Answer:
        if self.yen < 0:
            context.guard("payout")
            self.note_for_owner(context, self.yen)
        context.doubt(doubts.of_amount(_("Cash in or out"), self.yen, doubts.USUAL_CASH_MOVE))
        _doubt_unless_blind(
            context, doubts.of_paying_out(-self.yen, cash.drawer(context.ledger).total)
        )
        context.hand_over(
            [Line("cash_move", self.yen, label=self.category or "", reason=self.reason)]
        )
        return Answer()


class OpenDrawer(Action):
    """No cash moves, but the books say who had the drawer open."""

    do = "open-drawer"

    reason: Reason

    def book(self, context: ActionContext) -> Answer:
        context.guard("open-drawer")
        self.note_for_owner(context, 0)
        money_log.post(
            context.ledger, [Line("drawer_opened", 0, reason=self.reason)], context.stamp()
        )
        context.changed.opens_drawer = True
        return Answer()


class Counting(Action):
    """An action that says how much cash there is, as a sum or by notes and coins."""

    answer: ClassVar[type[Answer]] = Counted

    counted: Annotated[StrictInt, Field(ge=0, le=MAX_COUNTED)] | None = None
    pieces: dict[int, StrictInt] | None = None

    def stated(self) -> int | None:
        counted = self.counted if self.pieces is None else counted_yen(self.pieces)
        if self.counted not in (None, counted):
            raise Refusal("The notes and coins come to ¥{yen:,}.", yen=counted)
        return counted

    def _book(
        self,
        context: ActionContext,
        what: ToClose,
        kind: CountKind,
        left: dict[str, Any] | None = None,
    ) -> Counted:
        counted = self.stated()
        if counted is None and not what.counted_in:
            raise Refusal("Count the drawer first. If it is empty, type a 0.")
        booked = cash.book_count(
            context.ledger, context.stamp(), what, counted, self.pieces or {}, left, kind
        )
        context.changed.everything = True
        return Counted.of(cash.get_count(context.ledger, booked))

    def _check(
        self, context: ActionContext, kind: CountKind, left: dict[str, Any] | None = None
    ) -> Counted:
        day = context.stamp().day
        count = self._book(
            context, ToClose(Period(day, day), cash.drawer(context.ledger)), kind, left
        )
        _doubt_unless_blind(
            context, doubts.of_amount(_("Over or short"), count.difference, doubts.USUAL_MISCOUNT)
        )
        return count


class Count(Counting):
    """A check while tables run. It closes nothing."""

    do = "count"

    def book(self, context: ActionContext) -> Counted:
        return self._check(context, "count")


class HandOver(Counting):
    """A count by the clerk who goes, after which `to` is on duty."""

    do = "hand-over"

    to: Who
    note: Note = ""

    def book(self, context: ActionContext) -> Counted:
        context.require_clerk(context.staff_member(self.to))
        ledger, successor = context.ledger, context.staff_member(self.to).id
        left = {
            "to": successor,
            "note": self.note,
            "waiting": len({entry.visit for entry in seating.load_waiting(ledger)}),
            "reservations": [
                each.changed(note="").as_json()  # a note may name someone, and this row stays
                for each in load_reservations(ledger, context.now)
                if each.since < context.now + ONE_DAY
            ],
        }
        count = self._check(context, "hand-over", carried(ledger) | left)
        terms.put_on_duty(ledger, successor)
        _note_day_opened(context)
        return count


class Close(Counting):
    do = "close"

    day: Day | None = None

    def book(self, context: ActionContext) -> Counted:
        ledger = context.ledger
        day = self.day or days.to_close(ledger, context.now, context.shop.day_starts)
        if days.closing(ledger, day):
            raise Refusal("This day is already closed.")
        if day > context.business_day:
            raise Refusal("This day has not begun, so it cannot be closed.")
        what = cash.to_close(ledger, day)
        # A later correction changes the day's results, but not the report that was printed.
        left = carried(ledger) | {"played": tally.totals(ledger, what.period).games}
        count = self._book(context, what, "close", left)
        _doubt_unless_blind(context, doubts.of_closing(count.difference))
        return count
