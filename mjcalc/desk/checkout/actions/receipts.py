"""Issuing receipts, refund slips and formal receipts (領収書)."""

from datetime import date
from typing import ClassVar, Literal

from pydantic import StrictBool

from mjcalc.desk.checkout.actions.sales import chosen_visit
from mjcalc.desk.core.action import Answer
from mjcalc.desk.core.context import ActionContext
from mjcalc.desk.core.keys import Number
from mjcalc.desk.floor.actions.visits import ForPerson
from mjcalc.ledger.money import accounts, receipts
from mjcalc.ledger.people import visits
from mjcalc.refusal import Refusal
from mjcalc.till.exchanges import exchanged
from mjcalc.till.next_receipts import next_receipts, other_payers
from mjcalc.till.receipts import Body, Formal
from mjcalc.till.tax import tax_within
from mjcalc.validation import Model, Name


class Issued(Model):
    number: int
    kind: Literal["sale", "refund"]
    total: int
    rates: dict[int, tuple[int, int]]
    tenders: dict[str, int]
    change: int
    sold_on: tuple[date, ...]


class Receipted(Answer):
    receipts: tuple[Issued, ...]


def issue(context: ActionContext, visit: int, body: Body) -> Issued:
    context.changed.money = True
    return Issued(
        number=receipts.issue(context.ledger, visit, body, context.stamp()),
        kind="refund" if body.is_refund else "sale",
        total=body.total,
        rates={rate: (yen, tax_within(yen, rate)) for rate, yen in body.by_rate.items() if yen},
        tenders=body.tenders,
        change=body.change,
        sold_on=body.days,
    )


class IssueReceipt(ForPerson):
    """Issues a receipt for what none covers yet, after any refund slip. With `visit`, it covers
    only that one and earlier ones paid during it.

    Each of `receipts` has `number`, `kind` (`sale` or `refund`), `total`, `rates` (each with its
    yen and tax), `tenders`, `change` and `sold_on`.
    """

    do = "receipt"
    answer: ClassVar[type[Answer]] = Receipted

    visit: Number | None = None

    def book(self, context: ActionContext) -> Receipted:
        visit, bodies = self._pending(context)
        return Receipted(receipts=tuple(issue(context, visit, body) for body in bodies))

    def _pending(self, context: ActionContext) -> tuple[int, list[Body]]:
        """Returns the visit to file the next receipts under, and their contents."""
        ledger, person = context.ledger, context.person(self.person)
        latest = chosen_visit(context, person, self.visit)
        if accounts.to_pay(ledger, person.id).due > 0:
            raise Refusal("Take the payment first.")
        own = visits.all_of(ledger, person.id)
        asked = accounts.visits_on_bill(ledger, person.id, latest) if self.visit else own
        takings = receipts.unreceipted(ledger, asked)
        if bodies := next_receipts(takings, set(own), context.shop):
            return max(asked), bodies
        if payers := other_payers(takings, set(own)):
            name = visits.get_visit(ledger, payers[-1]).person.shown
            raise Refusal("{name} paid for this, and gets its receipt.", name=name)
        raise Refusal("Everything is on a receipt already.")


class IssueFormalReceipt(IssueReceipt):
    """Issues a 領収書, as `receipt` does. `replaces` is the number of a receipt handed back;
    if a part of that has been taken back, `remainder` makes it out for the rest.
    """

    do = "formal-receipt"
    unlogged = ("addressee",)

    addressee: Name = ""
    purpose: Name = ""
    replaces: Number | None = None
    remainder: StrictBool = False

    def book(self, context: ActionContext) -> Receipted:
        visit, bodies = self._exchanged(context) if self.replaces else self._pending(context)
        if bodies[-1].is_refund:
            raise Refusal("A formal receipt is for a payment, not for a refund.")
        own = next((at for at, body in enumerate(bodies) if body.total > 0), None)
        if own is None:
            raise Refusal("Nothing was paid for this.")
        formal = Formal(addressee=self.addressee, purpose=self.purpose, replaces=self.replaces)
        bodies[own] = bodies[own].changed(formal=formal)
        return Receipted(receipts=tuple(issue(context, visit, body) for body in bodies))

    def _exchanged(self, context: ActionContext) -> tuple[int, list[Body]]:
        ledger = context.ledger
        held = receipts.in_hand(receipts.since(ledger, context.person(self.person).id, 0))
        old = next((each for each in held if each.number == self.replaces), None)
        if old is None:
            raise Refusal("They hold no receipt No. {number}.", number=self.replaces)
        if old.body.is_refund:
            return old.visit, [old.body]
        takings = receipts.without(ledger, old)
        is_owed = receipts.is_owed(ledger, takings.tabs)
        return old.visit, [exchanged(old.body, takings, context.shop, self.remainder, is_owed)]
