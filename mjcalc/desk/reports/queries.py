"""Queries for the manager's reports: summaries, the records behind them, rankings and searches."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from mjcalc.desk.core.state import View
from mjcalc.documents.figures import Difference, Money, Serial
from mjcalc.documents.model import Document, Grid
from mjcalc.documents.reports import daily, entries, player_sheets
from mjcalc.documents.reports.player_sheets import Wall
from mjcalc.documents.reports.report import PeriodFigures
from mjcalc.i18n import _
from mjcalc.ledger.figures import finding, players, reports, tally
from mjcalc.ledger.figures.finding import Search
from mjcalc.ledger.figures.reports import Behind
from mjcalc.ledger.file.opening import open_untouched
from mjcalc.ledger.money import cash
from mjcalc.ledger.money.listing import listed
from mjcalc.ledger.people import people, visits
from mjcalc.ledger.people.cautions import load_cautions
from mjcalc.ledger.play import games
from mjcalc.refusal import Refusal
from mjcalc.shop.calendar import Period

MAX_LISTED = 2000
REPORT_STEPS = 5

_T = TypeVar("_T")


class Reports(View):
    def edition(self) -> object:
        """Returns a value that stays equal for as long as a report is current."""
        return self._ledger.edition()

    def summary(self, period: Period) -> reports.Summary:
        return reports.summary(self._ledger, period)

    def report(self, period: Period, progress: Callable[[int], object] = int) -> PeriodFigures:
        ledger = self._ledger

        def step(figures: _T) -> _T:
            progress(1)
            return figures

        nearer, last_years = period.compared(self._state.today()).values()
        compared = nearer, last_years

        def earlier() -> list[reports.Summary]:
            with open_untouched(ledger.path) as own:  # SQLite can then use a second core
                return [reports.summary(own, span) for span in compared]

        with ThreadPoolExecutor(1) as pool, ledger.snapshot():
            others, now = pool.submit(earlier), step(self.summary(period))
            breakdowns = step(reports.breakdowns(ledger, period))
            opening = self._state.shop.day_starts
            breakdowns["hour"].sort(key=lambda share: (share.keys[0] - opening) % 24)
            hours = step(reports.games_by_weekday_and_hour(ledger, period))
            played = step(tally.player_totals(ledger, period))
            before, last_year = step(others.result())
        return PeriodFigures(period, now, before, last_year, compared, breakdowns, hours, played)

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

    def ranking(
        self,
        period: Period,
        least_games: int,
        by: players.Measure = "total",
        top: int | None = None,
        rule_set: str | None = None,
    ) -> Document:
        """Returns the manager's whole ranking, or with `top` that many places for the wall."""
        wall = Wall(top, load_cautions(self._ledger).on_board) if top else None
        profile = self._state.terms.rule_sets.get(rule_set or "")
        if rule_set and not (profile or games.latest_settled(self._ledger, rule_set, 1)):
            raise Refusal("The shop does not offer the rule set {id}.", id=rule_set)
        rankings: dict[int, list[players.Ranked]] = {
            size: players.ranking(self._ledger, period, size, least_games, by, rule_set)
            for size in ([profile.game.players] if profile else (4, 3))
        }
        shop, rules = self._state.shop.name, profile.title if profile else rule_set or ""
        return player_sheets.ranking_document(shop, period, least_games, rankings, by, wall, rules)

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
