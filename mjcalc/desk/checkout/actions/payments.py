"""Payments, refunds and write-offs at the till, and corrections of a payment."""

from typing import Annotated, ClassVar

from pydantic import Field

from mjcalc.desk.checkout.actions.sales import WRITING_OFF, on_account
from mjcalc.desk.core import doubts
from mjcalc.desk.core.action import Action, Answer, Corrected
from mjcalc.desk.core.context import ActionContext
from mjcalc.desk.core.keys import Amount, Number, Reason
from mjcalc.desk.floor.actions.rentals import Ending, end_for_payment
from mjcalc.desk.floor.actions.visits import ForPerson
from mjcalc.documents.figures import Money
from mjcalc.i18n import N_, _
from mjcalc.ledger.money import accounts, cash
from mjcalc.ledger.people import visits
from mjcalc.refusal import Refusal
from mjcalc.shop.safeguards import Guard
from mjcalc.shop.tenders import CASH, IMPORTED
from mjcalc.till.accounts import corrected_payment
from mjcalc.validation import Name


class Paid(Answer):
    change: int


class Refunded(Answer):
    refunded: dict[str, int]


class Pay(ForPerson):
    """Takes a payment, by default of all that is due. `ending` names private tables to end first,
    each with the yen that was shown for it.
    """

    do = "pay"
    answer: ClassVar[type[Answer]] = Paid

    tender: Name = CASH
    given: Amount | None = None
    ending: Ending = Field(default_factory=dict)

    def book(self, context: ActionContext) -> Paid:
        context.shop.check_tender(self.tender)
        person = context.person(self.person).id
        end_for_payment(context, self.ending, [person])
        lines = accounts.to_pay(context.ledger, person).payment(self.tender, self.given)
        context.hand_over(lines)
        context.doubt(doubts.of_change(lines[-1].change or 0))
        accounts.clear_difference(context.ledger, person)
        return Paid(change=lines[-1].change or 0)


class Refund(ForPerson):
    """Hands back all that the house owes a person, by the tenders that paid it."""

    do = "refund"
    guard = Guard("refund", N_("Refund"), by_default=True)
    listed_as = N_("Refund")
    counts_against_clerk = False
    answer: ClassVar[type[Answer]] = Refunded

    def book(self, context: ActionContext) -> Refunded:
        person = context.person(self.person).id
        account = accounts.account(context.ledger, person)
        context.hand_over(account.refund(self.reason))
        self.note_for_owner(context, account.due, person=person)
        accounts.clear_difference(context.ledger, person)
        return Refunded(refunded=account.refunds)


class WriteOff(ForPerson):
    """Gives up a person's debt, or keeps their credit."""

    do = "write-off"
    guard = WRITING_OFF
    listed_as = N_("Account written off")

    reason: Reason

    def book(self, context: ActionContext) -> Answer:
        person = context.person(self.person).id
        account = accounts.account(context.ledger, person)
        self.note_for_owner(context, account.due, person=person)
        context.post(account.offset())
        context.post(accounts.account(context.ledger, person).write_off(self.reason))
        accounts.clear_difference(context.ledger, person)
        return Answer()


class KeepOnAccount(ForPerson):
    """Stops the window showing what a correction left to collect from a person or to hand back."""

    do = "keep-on-account"

    def book(self, context: ActionContext) -> Answer:
        accounts.clear_difference(context.ledger, context.person(self.person).id)
        context.changed.money = True
        return Answer()


class CorrectPayment(Action):
    """Says that a payment was made by another `tender`, or with null not at all. `along_with` lists
    other entries of the same payment.
    """

    do = "correct-payment"
    guard = Guard("change-tender", N_("Correcting a tender"))
    if_unpaid = Guard("unpay", N_("Taking back a payment"), by_default=True)
    listed_as = N_("Payment corrected")
    answer: ClassVar[type[Answer]] = Corrected

    entry: Number
    along_with: Annotated[tuple[Number, ...], Field(max_length=100)] = ()
    tender: Name | None
    reason: Reason

    def book(self, context: ActionContext) -> Corrected:
        if self.tender is None:
            context.require(self.if_unpaid)
        counted = sum(self._correct(context, number) for number in (self.entry, *self.along_with))
        if counted:
            context.warnings.append(
                _(
                    "This payment is from before the last close. The next count will be off by "
                    "{yen}, which cancels what that close was off by."
                ).format(yen=Money(counted if self.tender != CASH else -counted))
            )
        return Corrected(accounts=context.differences())

    def _correct(self, context: ActionContext, number: int) -> int:
        """Corrects one entry. Returns its yen if a close has counted the cash involved, else 0."""
        tab, entry = on_account(context, number)
        if entry.line.label == IMPORTED:
            raise Refusal("This is not a payment that stands.")
        if self.tender is not None:
            context.shop.check_tender(self.tender)
        context.watch([tab.visit])
        context.post(corrected_payment(tab, entry, self.tender, self.reason))
        payer = visits.get_visit(context.ledger, tab.visit).person.id
        self.note_for_owner(context, entry.line.yen, entry.line.game, payer)
        is_cash = CASH in (entry.line.label, self.tender)
        return entry.line.yen if is_cash and cash.is_counted(context.ledger, entry.id) else 0
