"""Queries for the manager's reports: summaries, the records behind them, and searches."""

from mjcalc.desk.core.state import View
from mjcalc.documents.figures import Difference, Money, Serial
from mjcalc.documents.model import Grid
from mjcalc.documents.reports import daily, entries
from mjcalc.i18n import _
from mjcalc.ledger.figures import finding, players, reports
from mjcalc.ledger.figures.finding import Search
from mjcalc.ledger.figures.reports import Behind
from mjcalc.ledger.money import cash
from mjcalc.ledger.money.listing import listed
from mjcalc.ledger.people import people, visits
from mjcalc.shop.calendar import Period

MAX_LISTED = 2000


class Reports(View):
    def edition(self) -> object:
        """Returns a value that stays equal for as long as a report is current."""
        return self._ledger.edition()

    def summary(self, period: Period) -> reports.Summary:
        return reports.summary(self._ledger, period)

    def behind(self, period: Period, behind: Behind) -> list[Grid]:
        """Returns the tables of records behind a figure, each cut off after `MAX_LISTED` rows."""
        ledger, records, grids = self._ledger, behind.records, []
        if records in ("games", "both"):
            grids.append(
                daily.games_grid(
                    reports.games_behind(ledger, period, behind, MAX_LISTED), dated=True
                )
            )
        if records in ("entries", "both"):
            grids.append(
                entries.entries_grid(
                    listed(ledger, reports.entries_behind(ledger, period, behind, MAX_LISTED))
                )
            )
        if records in ("visits", "first-visits"):
            found = reports.visits_behind(ledger, period, records == "first-visits", MAX_LISTED)
            grids.append(
                Grid(
                    [(visit.arrived.at, visit.person.shown) for visit in found],
                    (_("Arrived"), _("Name")),
                    _("Visitors"),
                    links=found,
                )
            )
        if records == "counts":
            counts = cash.counts(ledger, period)
            rows = [
                (
                    each.stamp.day,
                    each.stamp.at,
                    _("Close the day") if each.closes else _("Cash count"),
                    people.name_of(ledger, each.stamp.staff),
                    Difference(each.difference),
                )
                for each in counts
            ]
            grids.append(
                Grid(
                    rows,
                    (_("Business day"), _("Time"), "", _("Clerk"), _("Over or short")),
                    _("Cash"),
                    links=counts,
                )
            )
        return grids

    def leaders(self, period: Period, size: int, count: int) -> list[players.Ranked]:
        return players.ranking(self._ledger, period, size, 1)[:count]

    def find_games(self, search: Search) -> Grid:
        return daily.games_grid(finding.find_games(self._ledger, search, MAX_LISTED), dated=True)

    def find_receipts(self, search: Search) -> Grid:
        found = finding.find_receipts(self._ledger, search, MAX_LISTED)
        rows = [
            (
                Serial(each.number),
                each.stamp.at,
                visits.get_visit(self._ledger, each.visit).person.shown,
                Money(each.body.total),
            )
            for each in found
        ]
        return Grid(rows, ("No.", _("Issued"), _("Name"), _("Amount")), _("Receipt"), links=found)
