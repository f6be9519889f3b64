"""Receipts, and the formal 領収書."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import ClassVar, Literal

from mjcalc.desk.actions.base import Answer, Number
from mjcalc.desk.actions.sales import chosen_visit
from mjcalc.desk.actions.visits import ForPerson
from mjcalc.desk.work import Work
from mjcalc.i18n import _
from mjcalc.ledger.money import accounts, journal, payments, receipts
from mjcalc.ledger.people import visits
from mjcalc.refusal import Refusal
from mjcalc.till.kinds import CASH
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


def issue(work: Work, visit: int, body: Body, others: Sequence[int] = ()) -> Issued:
    work.changed.money = True
    return Issued(
        number=receipts.issue(work.ledger, visit, body, work.stamp(), others),
        kind="refund" if body.is_refund else "sale",
        total=body.total,
        rates={rate: (yen, tax_within(yen, rate)) for rate, yen in body.by_rate.items() if yen},
        tenders=body.tenders,
        change=body.change,
        sold_on=body.days,
    )


class IssueReceipt(ForPerson):
    do = "receipt"
    answer: ClassVar[type[Answer]] = Receipted

    visit: Number | None = None

    def book(self, work: Work) -> Receipted:
        visit, bodies = self._pending(work)
        return Receipted(receipts=tuple(issue(work, visit, body) for body in bodies))

    def _pending(self, work: Work) -> tuple[int, list[Body]]:
        """With the visit that they are filed under."""
        ledger, person = work.ledger, work.person(self.person)
        latest = chosen_visit(work, person, self.visit)
        if accounts.account(ledger, person.id).due > 0:
            raise Refusal("Take the payment first.")
        covered = (
            accounts.visits_on_bill(ledger, person.id, latest)
            if self.visit
            else visits.all_of(ledger, person.id)
        )
        if not (bodies := receipts.next_bodies(ledger, person.id, covered, work.shop)):
            raise Refusal("Everything is on a receipt already.")
        return max(covered), bodies


def _with_tenders_corrected(work: Work, body: Body) -> Body:
    """A receipt in exchange says how it was really paid, which also decides its revenue stamp."""
    tenders = Counter(body.tenders)
    entries = [e for number in body.entries if (e := journal.find_entry(work.ledger, number))]
    corrected_before = {entry.line.reverses for entry in entries}
    for entry in entries:
        if entry.line.nature.tendered and entry.id not in corrected_before:
            tenders[entry.line.label] -= entry.line.yen
            tenders[payments.as_corrected(work.ledger, entry).line.label] += entry.line.yen
    kept = {name: yen for name, yen in tenders.items() if yen}
    return body.changed(tenders=kept, change=body.change * (CASH in kept))


class IssueFormalReceipt(IssueReceipt):
    """For what no receipt covers yet, or in exchange for the receipt that it `replaces`."""

    do = "formal-receipt"

    addressee: Name = ""
    purpose: Name = ""
    replaces: Number | None = None

    def book(self, work: Work) -> Receipted:
        formal = Formal(addressee=self.addressee, purpose=self.purpose, replaces=self.replaces)
        if self.replaces:
            old = self._handed_back(work)
            visit, bodies, others = old.visit, [_with_tenders_corrected(work, old.body)], old.others
        else:
            (visit, bodies), others = self._pending(work), ()
        if bodies[-1].is_refund:
            raise Refusal("A formal receipt is for a payment, not for a refund.")
        bodies[-1] = bodies[-1].changed(formal=formal)
        return Receipted(receipts=tuple(issue(work, visit, body, others) for body in bodies))

    def _handed_back(self, work: Work) -> receipts.Receipt:
        held = receipts.in_hand(receipts.since(work.ledger, work.person(self.person).id, 0))
        old = next((each for each in held if each.number == self.replaces), None)
        if old is None:
            raise Refusal("They hold no receipt No. {number}.", number=self.replaces)
        if any(e.body.is_refund and e.number > old.number and e.visit == old.visit for e in held):
            work.warnings.append(_("Something has been refunded since this receipt."))
        return old
