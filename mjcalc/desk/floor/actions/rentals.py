"""Private tables (セット), charged by time."""

from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Annotated, ClassVar

from pydantic import Field, StrictInt

from mjcalc.desk.core.action import Answer
from mjcalc.desk.core.context import ActionContext
from mjcalc.desk.core.who import Who
from mjcalc.desk.floor.actions.tables import AtTable
from mjcalc.desk.floor.actions.visits import stop_waiting
from mjcalc.desk.floor.clashes import taking
from mjcalc.documents.figures import Money, duration
from mjcalc.game.record import Instant
from mjcalc.i18n import N_, _
from mjcalc.ledger.money import money_log
from mjcalc.ledger.people import visits
from mjcalc.refusal import Refusal, Stale
from mjcalc.shop.calendar import aware, minutes_between
from mjcalc.shop.rental_plans import Plan
from mjcalc.shop.safeguards import Guard
from mjcalc.till.entries import Entry, Line
from mjcalc.till.rentals import MOST_PEOPLE, PLAUSIBLE_MINUTES, USUAL_PEOPLE, Rental
from mjcalc.validation import MAX_YEN, Name, Yen

# A start can be taken back for this long without the manager.
GRACE_MINUTES = 5
People = Annotated[StrictInt, Field(ge=1, le=MOST_PEOPLE)]
Ending = dict[Name, Yen]
"""The private tables that a payment ends first, each with the price that its payer was told."""


CHEAPER_TABLE = Guard("private-table", N_("Lowering a private table's price"), by_default=True)


class Charged(Answer):
    yen: int


def _rental(context: ActionContext, name: str) -> Rental:
    if (rental := context.table(name).rental) is None:
        raise Refusal("{table} is not a private table.", table=name)
    return rental


def _free(context: ActionContext, name: str) -> None:
    context.save_table(name, context.table(name).changed(rental=None))


def _plan(context: ActionContext, name: str | None) -> Plan:
    """Returns the plan with this name, or by default the shop's first."""
    plans = {plan.name: plan for plan in context.shop.rental_plans}
    if not plans:
        raise Refusal("The shop has no price for a private table.")
    if name is not None and name not in plans:
        raise Refusal("{value} is not one of {expected}.", value=name, expected=", ".join(plans))
    return plans[name] if name else context.shop.rental_plans[0]


def _note_if_cheaper(
    context: ActionContext, action: AtTable, before: Rental, after: Rental
) -> None:
    if (less := before.price(context.now).yen - after.price(context.now).yen) > 0:
        _note(context, action, after, less)


def _note(context: ActionContext, action: AtTable, rental: Rental, yen: int) -> None:
    action.note_for_owner(
        context, yen, person=visits.get_visit(context.ledger, rental.visit).person.id
    )


def _begun_at(context: ActionContext, rental: Rental, since: datetime | None) -> Rental:
    if since is None:
        return rental
    if aware(since) > context.now:
        raise Refusal("The start cannot be later than now.")
    if aware(since) > rental.since:
        context.require(CHEAPER_TABLE)
    return rental.changed(since=aware(since))


def _time(context: ActionContext, name: str, rental: Rental) -> Line:
    yen, minutes, _pack = rental.price(context.now)
    rate = context.shop.tax_rate
    return Line("table_time", yen, rental.visit, None, rate, str(minutes), table_name=name)


class Rent(AtTable):
    """Starts a private table (セット), by default on the shop's first plan."""

    do = "rent"

    person: Who
    plan: Name | None = None
    people: People = USUAL_PEOPLE

    def book(self, context: ActionContext) -> Answer:
        table = context.table(self.table)
        if not table.is_free:
            raise Refusal("{table} is in use.", table=self.table)
        plan, visit = _plan(context, self.plan), context.arrive(self.person)
        context.object_to([visit])
        stop_waiting(context, visit)
        rental = Rental(visit=visit, since=context.now, plan=plan, people=self.people)
        with taking(context, self.table, [visit], private=True):
            context.save_table(self.table, table.changed(rental=rental))
        return Answer()


class CorrectRental(AtTable):
    """Corrects a running private table. After five minutes, another plan or a lower price is
    guarded.
    """

    do = "correct-rental"
    if_cheaper = CHEAPER_TABLE
    listed_as = N_("Private table made cheaper")

    since: Instant | None = None
    plan: Name | None = None
    people: People | None = None

    def book(self, context: ActionContext) -> Answer:
        before = _begun_at(context, _rental(context, self.table), self.since)
        plan = before.plan if self.plan is None else _plan(context, self.plan)
        rental = before.changed(plan=plan, people=self.people or before.people)
        # Another plan may come out cheaper later, even if it does not now.
        is_cheaper = (
            plan != before.plan or rental.price(context.now).yen < before.price(context.now).yen
        )
        if is_cheaper and not _has_just_begun(context, before):
            context.require(CHEAPER_TABLE)
        _note_if_cheaper(context, self, _rental(context, self.table), rental)
        context.save_table(self.table, context.table(self.table).changed(rental=rental))
        return Answer()


def _has_just_begun(context: ActionContext, rental: Rental) -> bool:
    return abs(context.now - rental.since).total_seconds() // 60 <= GRACE_MINUTES


class EndRental(AtTable):
    """Ends a private table and charges its `yen`. `since` corrects its start."""

    do = "end-rental"
    if_cheaper = CHEAPER_TABLE
    listed_as = N_("Private table made cheaper")
    answer: ClassVar[type[Answer]] = Charged

    since: Instant | None = None

    def book(self, context: ActionContext) -> Charged:
        rental = _begun_at(context, held := _rental(context, self.table), self.since)
        _free(context, self.table)
        _note_if_cheaper(context, self, held, rental)
        line, minutes = (
            _time(context, self.table, rental),
            minutes_between(rental.since, context.now),
        )
        price = {"time": duration(minutes), "yen": Money(line.yen)}
        if line.yen > MAX_YEN:
            raise Refusal("{time} would cost {yen}. Check the clock, or correct the time.", **price)
        if minutes > PLAUSIBLE_MINUTES or rental.since > context.now:
            words = _("{time} would cost {yen}. Check the clock, or correct the time.")
            context.warnings.append(words.format(**price))
        context.post([line])
        return Charged(yen=line.yen)


def end_for_payment(
    context: ActionContext, ending: Mapping[str, int], persons: Collection[int]
) -> None:
    """Ends these people's private tables, unless a price has moved since it was shown."""
    for name, shown in ending.items():
        rental = _rental(context, name)
        if (renter := visits.get_visit(context.ledger, rental.visit).person).id not in persons:
            raise Refusal("{table} is on the bill of {name}.", table=name, name=renter.shown)
        if (yen := rental.price(context.now).yen) != shown:
            raise Stale("{table} now comes to {yen}. Check the bill.", table=name, yen=Money(yen))
        EndRental(table=name).book(context)


class CancelRental(AtTable):
    """Takes a private table back, which is guarded after five minutes. Its price so far is booked
    and reversed, so that the books show what was let go.
    """

    do = "cancel-rental"
    if_late = CHEAPER_TABLE
    listed_as = N_("Private table taken back")

    def book(self, context: ActionContext) -> Answer:
        rental = _rental(context, self.table)
        if not _has_just_begun(context, rental):
            context.require(self.if_late)
        _free(context, self.table)
        line, stamp = _time(context, self.table, rental), context.business()
        _note(context, self, rental, line.yen)
        (charge,) = money_log.post(context.ledger, [line], stamp)
        context.post([Entry(charge, line, stamp).reversal(self.reason or _("Start taken back"))])
        return Answer()
