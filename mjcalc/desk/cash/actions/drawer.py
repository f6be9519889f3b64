"""The cash drawer: its float, cash in and out, counts, and the close of the day."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, StrictInt

from mjcalc.desk.cash.queries import carried, tenders_to_close
from mjcalc.desk.core import doubts
from mjcalc.desk.core.action import Action, Answer
from mjcalc.desk.core.context import ActionContext
from mjcalc.desk.core.keys import Day, Reason, SignedAmount
from mjcalc.desk.core.who import Who
from mjcalc.desk.management.actions.clerks import OnDuty
from mjcalc.documents.figures import Money, long_day
from mjcalc.i18n import N_, _
from mjcalc.ledger import owners_list
from mjcalc.ledger.action_log import COUNT_TRY
from mjcalc.ledger.figures import tally
from mjcalc.ledger.floor import seating
from mjcalc.ledger.floor.reservations import load_reservations
from mjcalc.ledger.money import cash, days, money_log
from mjcalc.ledger.money.cash import CashCount, CountKind, ToClose
from mjcalc.ledger.owners_list import TERMINAL_GAP
from mjcalc.ledger.shop import duty
from mjcalc.ledger.shop.reminders import owe_report
from mjcalc.refusal import Refusal
from mjcalc.shop.accounting import Category
from mjcalc.shop.calendar import ONE_DAY, Period
from mjcalc.shop.safeguards import Guard
from mjcalc.till.drawer import counted_yen
from mjcalc.till.entries import Line
from mjcalc.till.vouchers import move_account
from mjcalc.validation import Name, Note, Yen

MAX_COUNTED = 10**10
LARGE_PAYOUTS = 10_000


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
    """Sets the float (釣銭準備金), which stays in the drawer from day to day."""

    do = "float"
    if_lower = Guard("lower-float", N_("Lowering the float"), by_default=True)
    listed_as = N_("Float changed")

    yen: Yen

    def book(self, context: ActionContext) -> Answer:
        ledger = context.ledger
        held = cash.current_float(ledger)
        if self.yen < (held or 0):
            context.require(self.if_lower)
        if held is not None and held != self.yen:
            change = f"{Money(held)} → {Money(self.yen)}"
            context.note(self.do, self.yen - held, self.reason or change)
        context.doubt(doubts.of_amount(_("Opening float"), self.yen, doubts.USUAL_FLOAT))
        stamp = context.stamp()
        earlier = money_log.entries(ledger, "kind = 'float' AND day = ?", stamp.day)
        replaced = [entry.reversal(self.reason) for entry in earlier if entry.stands]
        money_log.post(ledger, [*replaced, Line("float", self.yen, reason=self.reason)], stamp)
        duty.note_confirmed(ledger, "float", context.business_day)
        context.changed.money = True
        return Answer()


class OpenDay(Action):
    """States the day's clerk and float, after which the window stops asking for them. What is left
    out stays. The float is guarded as in `float`.
    """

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
    duty.note_confirmed(context.ledger, "clerk", context.business_day)
    duty.note_confirmed(context.ledger, "float", context.business_day)


def _doubt_unless_blind(context: ActionContext, found: Iterable[str]) -> None:
    """Adds doubts unless counts are blind, as a warning would reveal the sum off the record."""
    if not context.shop.controls.blind_counts:
        context.doubt(found)


class MoveCash(Action):
    """Pays cash into the drawer, or with negative `yen` out of it, under a
    [category](books.md#the-journal).
    """

    do = "cash"
    if_payout = Guard("payout", N_("Paid out"))
    if_large = Guard("large-payout", N_("Payouts from ¥10,000 in a day"), by_default=True)
    listed_as = N_("Paid out")

    yen: SignedAmount
    category: Category | None = None
    reason: Reason

    def book(self, context: ActionContext) -> Answer:
        if self.yen < 0:
            context.require(self.if_payout)
            # An early close moves entries to the next day, and must not begin a new allowance.
            paid = cash.paid_out(
                context.ledger, Period(context.business_day, context.business_day + ONE_DAY)
            )
            if paid - self.yen >= LARGE_PAYOUTS:
                context.require(self.if_large)
            self.note_for_owner(context, self.yen)
        context.doubt(doubts.of_amount(_("Cash in or out"), self.yen, doubts.USUAL_CASH_MOVE))
        _doubt_unless_blind(
            context, doubts.of_paying_out(-self.yen, cash.drawer(context.ledger).total)
        )
        rate, reduced = context.shop.tax_on_payout(move_account(self.category or "", self.yen < 0))
        move = Line(
            "cash_move", self.yen, tax_rate=rate, label=self.category or "", reduced=reduced
        )
        context.hand_over([replace(move, reason=self.reason)])
        return Answer()


class OpenDrawer(Action):
    """Records that the drawer was opened by hand."""

    do = "open-drawer"
    guard = Guard("open-drawer", N_("Opening the drawer by hand"))
    listed_as = N_("Drawer opened by hand")

    reason: Reason

    def book(self, context: ActionContext) -> Answer:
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

    def _ask_again(self, context: ActionContext, count: Counted, found: Iterable[str]) -> None:
        """Warns of a count. That shows the expected cash, so the try goes on record."""
        _doubt_unless_blind(context, found)
        if not context.shop.controls.blind_counts:
            counted = count.expected + count.difference
            context.if_asked[COUNT_TRY] = lambda trace: cash.book_try(
                trace.ledger, trace.stamp(count.day), count.expected, counted
            )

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
        what = ToClose(Period(day, day), cash.drawer(context.ledger))
        return self._book(context, what, kind, left)


class Count(Counting):
    """Counts the drawer while tables run. It closes nothing."""

    do = "count"
    listed_as = N_("Over or short at a count")
    counts_against_clerk = False

    def book(self, context: ActionContext) -> Counted:
        count = self._check(context, "count")
        far_off = doubts.of_amount(_("Over or short"), count.difference, doubts.USUAL_MISCOUNT)
        self._ask_again(context, count, far_off)
        return count


class HandOver(Counting):
    """Counts the drawer as a clerk goes, and puts `to` on duty."""

    do = "hand-over"
    listed_as = N_("Over or short at a hand-over")
    counts_against_clerk = False
    unlogged = ("note",)

    to: Who
    note: Note = ""

    def book(self, context: ActionContext) -> Counted:
        context.permissions.require_clerk(context.staff_member(self.to))
        ledger, successor = context.ledger, context.staff_member(self.to).id
        left = {
            "to": successor,
            "note": self.note,
            "waiting": len({entry.visit for entry in seating.load_waiting(ledger)}),
            "reservations": [
                each.changed(note="").as_json()  # a note may name someone, and this row is sealed
                for each in load_reservations(ledger, context.now)
                if each.since < context.now + ONE_DAY
            ],
        }
        count = self._check(context, "hand-over", carried(ledger) | left)
        self._ask_again(context, count, doubts.of_count(count.expected, count.difference))
        duty.put_on_duty(ledger, context.stamp(), successor)
        _note_day_opened(context)
        return count


class Close(Counting):
    """Counts the drawer and closes `day`, by default [the one that is due](till.md#the-day). A day
    whose cash a later close has counted needs no count. `terminals` has the card or QR terminal's
    own total since the last close, by tender, and any gap goes on the owner's list.
    """

    do = "close"
    listed_as = N_("Over or short at the close")
    counts_against_clerk = False

    day: Day | None = None
    terminals: dict[Name, Annotated[StrictInt, Field(ge=-MAX_COUNTED, le=MAX_COUNTED)]] = Field(
        default_factory=dict
    )

    def book(self, context: ActionContext) -> Counted:
        ledger = context.ledger
        day = self.day or days.to_close(ledger, context.now, context.shop.day_starts)
        if days.closing(ledger, day):
            raise Refusal("This day is already closed.")
        if day > context.business_day:
            raise Refusal("This day has not begun, so it cannot be closed.")
        if day == context.business_day and day - ONE_DAY in days.unclosed(ledger):
            words = _("{earlier} is not closed yet. If you close {day}, sales go to the next day.")
            context.doubt([words.format(earlier=long_day(day - ONE_DAY), day=long_day(day))])
        what = cash.to_close(ledger, day)
        # A later correction changes the day's results, but not the report that was printed.
        left = carried(ledger) | {"played": tally.totals(ledger, what.period).games}
        if terminals := self._compare_terminals(context, day):
            left["terminals"] = terminals
        count = self._book(context, what, "close", left)
        self._ask_again(context, count, doubts.of_count(count.expected, count.difference))
        if context.shop.report_folder:
            owe_report(ledger, count.number)
        return count

    def _compare_terminals(self, context: ActionContext, day: date) -> dict[str, list[int]]:
        """Lists each gap, and returns what was booked and what the terminal says, by tender."""
        taken = tenders_to_close(context.ledger, day) if self.terminals else {}
        compared = {}
        for tender, stated in self.terminals.items():
            if tender not in (known := context.shop.tenders):
                raise Refusal(
                    "{value} is not one of {expected}.", value=tender, expected=", ".join(known)
                ).at_field("terminals")
            compared[tender] = [booked := taken.get(tender, 0), stated]
            if stated != booked:
                words = _("{tender}: the books have {booked}, and the terminal {stated}.").format(
                    tender=tender, booked=Money(booked), stated=Money(stated)
                )
                owners_list.note(
                    context.ledger,
                    context.stamp(day),
                    TERMINAL_GAP,
                    abs(stated - booked),
                    words,
                    None,
                    None,
                )
        return compared
