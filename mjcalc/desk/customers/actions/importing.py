"""Bringing in a customer list, and taking an import of past results back."""

from collections import Counter
from collections.abc import Callable
from typing import Annotated, ClassVar

from pydantic import Field, StrictInt

from mjcalc.desk.core.action import Action, Answer
from mjcalc.desk.core.context import ActionContext
from mjcalc.desk.core.keys import Number, Reason
from mjcalc.documents.figures import period_name
from mjcalc.i18n import N_, _
from mjcalc.ledger.people.customer_import import (
    CustomersPlan,
    ListedMember,
    Member,
    book_import,
    plan_import,
)
from mjcalc.ledger.play.past_imports import past_imports, withdraw
from mjcalc.refusal import Refusal, refusal_of_rows
from mjcalc.shop.safeguards import MANAGER


class Imported(Answer):
    added: int
    completed: int
    known: int


def needs_manager(plan: CustomersPlan) -> bool:
    """Whether a list would change what anyone is charged."""
    changed = (each for each in plan.rows if each.action != "known")
    return any(
        each.tickets
        or each.row.member.role != "customer"
        or (each.row.member.price_class and each.details.price_class)
        for each in changed
    )


def book_customers(
    context: ActionContext, plan: CustomersPlan, progress: Callable[[int], object] = int
) -> Imported:
    if needs_manager(plan):
        context.require(MANAGER)
    book_import(context.ledger, plan, context.stamp(), progress)
    if count := sum(each.tickets for each in plan.rows):
        context.note(ImportCustomers.do, 0, _("Tickets {count}").format(count=count))
    context.changed.everything = True
    done = Counter(each.action for each in plan.rows)
    return Imported(added=done["add"], completed=done["complete"], known=done["known"])


class ImportCustomers(Action):
    """Adds a customer list, all or none. Each row is a line number and `details`, which may also
    hold `barred` and `tickets`. Tickets, a role or a price class need the PIN.
    """

    do = "import-customers"
    listed_as = N_("Tickets brought in")
    counts_against_clerk = False
    unlogged = ("rows",)
    answer: ClassVar[type[Answer]] = Imported

    rows: Annotated[tuple[tuple[StrictInt, Member], ...], Field(max_length=100_000)]
    """Each customer's details, after their line number in the list, which messages cite."""

    def book(self, context: ActionContext) -> Imported:
        if not all(member.name for _line, member in self.rows):
            raise Refusal("Please give a name.")
        rows = [ListedMember("", *row) for row in self.rows]
        plan = plan_import(context.ledger, rows, [each.name for each in context.shop.price_classes])
        if plan.bad:
            raise refusal_of_rows(plan.bad)
        return book_customers(context, plan)


class TakenBack(Answer):
    games: int


class TakeBackImport(Action):
    """Takes back a whole [import of past results](moving-in.md#taking-an-import-back): the one with
    this `number`, or by default the latest.
    """

    do = "take-back-import"
    guard = MANAGER
    listed_as = N_("Import taken back")
    counts_against_clerk = False
    answer: ClassVar[type[Answer]] = TakenBack

    number: Number | None = None
    reason: Reason

    def book(self, context: ActionContext) -> TakenBack:
        standing = (
            each for each in past_imports(context.ledger) if self.number in (None, each.number)
        )
        if (found := next(standing, None)) is None:
            raise Refusal("There is no such import of results, or it has been taken back.")
        withdraw(context.ledger, found.number, context.stamp(), self.reason)
        games = _("{count} games").format(count=found.games)
        days = period_name(found.period.first, found.period.last)
        context.note(self.do, 0, f"{days} {games} {self.reason}")
        context.changed.everything = True
        return TakenBack(games=found.games)
