"""The statements of staff who fill seats (本走)."""

from collections.abc import Sequence
from datetime import date

from mjcalc.desk.reports.report import Report
from mjcalc.documents.figures import Average, Cell, Count, Money, Signed, Tenths
from mjcalc.documents.model import Block, Grid
from mjcalc.documents.unscored import with_unscored
from mjcalc.i18n import N_, _
from mjcalc.ledger.figures import balances
from mjcalc.ledger.figures.balances import StaffDay


def _played(days: Sequence[StaffDay]) -> tuple[Cell, ...]:
    games, rank_sum, scored, points, chips, fees, top_fees = (
        sum(day[index] for day in (each[2:] for each in days)) for index in range(7)
    )
    return (
        Count(games),
        Average.of(rank_sum, games),
        Tenths(points) if scored else None,
        Signed(chips),
        Money(fees),
        Money(top_fees),
    )


def _staff_grid(first: str, title: str, lines: Sequence[tuple[Cell, Sequence[StaffDay]]]) -> Grid:
    """Returns a statement's table. Each of `lines` is a row's first cell and the days it sums."""
    heads = (_("Games"), _("Average place"), _("Result"), _("Chips"), _("Game fee"), _("Top chip"))
    summed = [*lines, (_("Total"), [day for _cell, days in lines for day in days])]
    *rows, total = [(cell, *_played(days)) for cell, days in summed]
    counts = [(sum(d.games for d in days), sum(d.scored for d in days)) for _cell, days in summed]
    return with_unscored(Grid(rows, (first, *heads), title, total), counts)


class StaffStatements(Report):
    """Staff's games and fees: a line for each person, or for one person a line for each day."""

    name = "staff"
    title = N_("Staff statements")
    place = 50
    is_by_staff = True

    def blocks(self) -> Sequence[Block]:
        days = balances.staff_days(self.ledger, self.period)
        if self.staff:
            own = [(date.fromisoformat(e.day), [e]) for e in days if e.person == self.staff]
            title = f"{_(self.title)} {self.name_of(self.staff)}"
            return [_staff_grid(_("Business day"), title, own)]
        lines = [
            (self.name_of(person), [each for each in days if each.person == person])
            for person in dict.fromkeys(each.person for each in days)
        ]
        return [_staff_grid(_("Name"), _(self.title), lines)]
