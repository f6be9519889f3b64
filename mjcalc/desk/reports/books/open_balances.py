"""What customers owed, and what they had prepaid, at the end of a day."""

from collections.abc import Sequence

from mjcalc.desk.reports.report import Report
from mjcalc.documents.figures import Count, Money
from mjcalc.documents.model import Block, Grid
from mjcalc.i18n import N_, _
from mjcalc.ledger.figures import balances


class Unpaid(Report):
    """Each person's debt, or the money that the shop held for them."""

    name = "unpaid"
    lists_customers = True
    title = N_("Unpaid accounts")
    place = 30
    is_of_last_day = True

    def blocks(self) -> Sequence[Block]:
        dues = balances.unpaid_on(self.ledger, self.last_day)
        rows = [
            (self.name_of(person), *((Money(yen), "") if yen > 0 else ("", Money(-yen))))
            for person, yen in dues.items()
        ]
        owed = sum(yen for yen in dues.values() if yen > 0)
        total = (_("Total"), Money(owed), Money(owed - sum(dues.values())))
        heads = (_("Name"), _("Unpaid"), _("Held for them"))
        return [Grid(rows, heads, _(self.title), total, links=list(dues))]


class UnusedTickets(Report):
    """Each person's tickets, and the yen that were prepaid for them."""

    name = "tickets"
    lists_customers = True
    title = N_("Unused tickets")
    place = 40
    is_of_last_day = True

    def blocks(self) -> Sequence[Block]:
        held = balances.tickets_on(self.ledger, self.last_day)
        rows = [(self.name_of(id_), Count(left), Money(yen)) for id_, (left, yen) in held.items()]
        left, yen = (sum(each[index] for each in held.values()) for index in (0, 1))
        heads, total = (_("Name"), _("Tickets left"), _("Prepaid")), (Count(left), Money(yen))
        return [Grid(rows, heads, _(self.title), (_("Total"), *total), links=list(held))]
