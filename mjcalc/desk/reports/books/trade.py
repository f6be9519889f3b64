"""Reports on trade: what sells, who comes, and when the tables are full."""

from collections.abc import Sequence

from mjcalc.desk.reports.report import Report
from mjcalc.documents.figures import Cell, Count, Money, Rate
from mjcalc.documents.model import Block, Grid
from mjcalc.i18n import N_, _
from mjcalc.ledger.figures import business, tally
from mjcalc.shop.calendar import Period


class ItemSales(Report):
    """Each item sold, and each pass and offer used. A book of tickets is no sale until used."""

    name = "items"
    title = N_("Sales by item")
    place = 60

    def blocks(self) -> Sequence[Block]:
        sold = business.items_sold(self.ledger, self.period)
        rows: list[Sequence[Cell]] = [
            (
                each.name,
                Count(each.quantity),
                *(("", Money(each.yen)) if each.is_book else (Money(each.yen), "")),
            )
            for each in sold
        ]
        sums = (Money(sum(e.yen for e in sold if e.is_book == kind)) for kind in (False, True))
        total: Sequence[Cell] = (_("Total"), Count(sum(each.quantity for each in sold)), *sums)
        heads = (_("Item name"), _("Quantity"), _("Sales"), _("Prepaid"))
        return [Grid(rows, heads, _(self.title), total), *self._cleared()]

    def _cleared(self) -> list[Grid]:
        cleared = business.fees_cleared(self.ledger, self.period)
        rows = [(name, Count(games), Money(yen)) for name, games, yen in cleared]
        heads = (_("Item name"), _("Games"), _("Game fees cleared"))
        return [Grid(rows, heads, _("Passes and offers"))] if rows else []


class Comers(Report):
    """New and returning customers beside earlier periods, and regulars who have stopped coming."""

    name = "customers"
    title = N_("Who came")
    place = 70
    lists_customers = True

    def blocks(self) -> Sequence[Block]:
        compared = self.period.compared(self.state.today())
        spans = {_("This period"): self.period}
        if self.period.is_in_one_month:
            spans[_("Last month")] = compared["last_month"]
        spans[_("Last year")] = compared["last_year"]
        kinds = (_("New customers"), _("Returning customers"), _("Guests"))
        labels = (_("Visitors"), _("Spend per visit"), *kinds)
        rows = list(zip(labels, *map(self._column, spans.values()), strict=True))
        return [Grid(rows, ("", *spans), _(self.title)), self._lapsed()]

    def _column(self, span: Period) -> list[Cell]:
        came = business.comers(self.ledger, span)
        visits = sum(each.visits for each in came.values())
        priced = visits - business.visits_without_prices(self.ledger, span)
        spend = Money(tally.totals(self.ledger, span).sales // priced) if priced > 0 else None
        kinds = ("new", "returning", "guest")
        return [Count(visits), spend, *(Count(came[k].people if k in came else 0) for k in kinds)]

    def _lapsed(self) -> Grid:
        lapsed = business.lapsed_regulars(self.ledger, self.last_day)
        return Grid(
            [(self.name_of(each.person), Count(each.days), each.last) for each in lapsed],
            (_("Name"), _("Days they came"), _("Last visit")),
            _("Regulars who have stopped coming"),
            links=[each.person for each in lapsed],
        )


class Occupancy(Report):
    """The share of the tables that were in use, by weekday and hour."""

    name = "occupancy"
    title = N_("Table occupancy")
    place = 80

    def blocks(self) -> Sequence[Block]:
        used = business.occupancy(self.ledger, self.period, len(self.shop.tables))
        hours = sorted({hour for _day, hour in used}, key=lambda h: (h - self.shop.day_starts) % 24)
        rows = [
            (
                _("{hour}:00").format(hour=hour),
                *(Rate.of(*used.get((weekday, hour), (0, 0))) for weekday in range(7)),
            )
            for hour in hours
        ]
        return [Grid(rows, ("", *_("Mon Tue Wed Thu Fri Sat Sun").split()), _(self.title))]
