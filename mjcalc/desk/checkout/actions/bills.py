"""Paying in shares (割り勘), and paying for others."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, ClassVar

from pydantic import Field, StrictBool

from mjcalc.desk.checkout.actions.receipts import Receipted, issue
from mjcalc.desk.checkout.actions.sales import chosen_visit
from mjcalc.desk.core import doubts
from mjcalc.desk.core.action import Answer
from mjcalc.desk.core.context import ActionContext
from mjcalc.desk.core.keys import Amount
from mjcalc.desk.core.who import Who
from mjcalc.desk.floor.actions.rentals import Ending, end_for_payment
from mjcalc.desk.floor.actions.visits import ForPerson
from mjcalc.ledger.money import accounts, money_log, receipts
from mjcalc.ledger.people.people import Person
from mjcalc.refusal import Refusal
from mjcalc.shop.tenders import CASH
from mjcalc.till.bills import MOST_SHARES, bill_of, share_amounts
from mjcalc.till.entries import Entry
from mjcalc.till.tabs import Tab
from mjcalc.validation import Model, Name


class Share(Model):
    yen: Amount | None = None
    tender: Name = CASH
    given: Amount | None = None


class BillPaid(Receipted):
    shares: tuple[int, ...]
    change: tuple[int, ...]


class PayBill(ForPerson):
    """Pays a person's account and those of up to 20 `others`, in up to 12 `shares`. A share has any
    of `yen`, `tender` and `given`, and those without `yen` divide the rest evenly. `ending` is as
    for `pay`.
    """

    do = "pay-bill"
    answer: ClassVar[type[Answer]] = BillPaid

    others: Annotated[tuple[Who, ...], Field(max_length=20)] = ()
    shares: Annotated[tuple[Share, ...], Field(min_length=1, max_length=MOST_SHARES)] = (Share(),)
    receipts: StrictBool = True
    ending: Ending = Field(default_factory=dict)

    def book(self, context: ActionContext) -> BillPaid:
        payer, *others = persons = [context.person(who) for who in (self.person, *self.others)]
        end_for_payment(context, self.ending, [person.id for person in persons])
        tabs = {
            person.id: _owing(context, person, person is payer and bool(others))
            for person in persons
        }
        if len(tabs) < len(persons):
            twice = next(person for person in persons if persons.count(person) > 1)
            raise Refusal("{name} appears twice.", name=twice.shown)
        owing = [tab for own in tabs.values() for tab in own]
        bill = bill_of(owing, receipts.bodies_for(context.ledger, owing))
        amounts = share_amounts(bill.unpaid.total(), [share.yen for share in self.shares])
        visit = chosen_visit(context, payer, None)
        paid_by = {payer.id: None} | {person.id: visit for person in others}
        paid = [
            _take(context, paid_by, yen, share)
            for yen, share in zip(amounts, self.shares, strict=True)
        ]
        for person in tabs:
            accounts.clear_difference(context.ledger, person)
        bodies = bill.receipts(paid, context.shop) if self.receipts else []
        return BillPaid(
            shares=tuple(amounts),
            change=tuple(share[-1].line.change or 0 for share in paid),
            receipts=tuple(issue(context, visit, body) for body in bodies),
        )


def _owing(context: ActionContext, person: Person, may_be_square: bool) -> list[Tab]:
    """Books any offset of a person's credit against their debts, and returns their unpaid tabs."""
    account = accounts.to_pay(context.ledger, person.id)
    if account.due < 0 or not (account.due or may_be_square):
        raise Refusal("{name} owes nothing.", name=person.shown)
    if context.post(account.offset()):
        account = accounts.to_pay(context.ledger, person.id)
    return [tab for tab in account.tabs if tab.due]


def _take(
    context: ActionContext, paid_by: Mapping[int, int | None], yen: int, share: Share
) -> list[Entry]:
    """Books one share against each account in turn, and returns its entries.

    `paid_by` maps each person to the payer's visit, or the payer themselves to None.
    """
    context.shop.check_tender(share.tender)
    if (change := (share.given or yen) - yen) < 0:
        raise Refusal("¥{given:,} is less than the share of ¥{yen:,}.", given=share.given, yen=yen)
    if change and share.tender != CASH:
        raise Refusal("Only cash can get change.")
    lines = []
    for person, payer in paid_by.items():
        account = accounts.to_pay(context.ledger, person)
        if part := min(yen, account.due):
            lines += [replace(line, payer=payer) for line in account.payment(share.tender, part)]
            yen -= part
    lines[-1] = replace(lines[-1], change=change or None)
    context.doubt(doubts.of_change(change))
    booked = context.hand_over(lines)
    return [entry for id_ in booked if (entry := money_log.find_entry(context.ledger, id_))]
