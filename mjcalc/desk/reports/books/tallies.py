"""The tallies of games and sales: one day's, and a period's beside earlier ones."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from typing import Any, Self, TypeVar

from mjcalc.desk.core.state import DeskState
from mjcalc.desk.reports.report import Report
from mjcalc.documents.figures import Tenths, long_day
from mjcalc.documents.model import Block, Grid
from mjcalc.documents.reports.daily import outside_sales, players_grid, totals_grid
from mjcalc.documents.reports.report import (
    PeriodFigures,
    breakdown_grid,
    compared_words,
    summary_grid,
)
from mjcalc.i18n import N_
from mjcalc.ledger.figures import reports, tally
from mjcalc.ledger.figures.reports import Summary
from mjcalc.ledger.figures.tally import PlayerTotals, Totals
from mjcalc.ledger.file.opening import open_untouched
from mjcalc.shop.calendar import Period
from mjcalc.till.tax import tax_within

_T = TypeVar("_T")


class DayTally(Report):
    """A report of one business day's games, sales and players."""

    name = "tally"
    title = N_("Daily tally")
    place = None

    def __init__(self, state: DeskState, day: date) -> None:
        super().__init__(state, Period(day, day))
        self._day = day
        with self.ledger.snapshot():
            self._totals = tally.totals(self.ledger, self.period)
            self._players = tally.player_totals(self.ledger, self.period)

    def subtitle(self) -> str:
        return long_day(self._day)

    def file_name(self) -> str:
        return f"{self.name}-{self._day}"

    def blocks(self) -> Sequence[Block]:
        others = [Grid(rows)] if (rows := outside_sales(self._totals)) else []
        return [totals_grid(self._totals), *others, players_grid(self._players)]

    def as_json(self) -> dict[str, Any]:
        players = _players_json(self._players)
        return {"date": self._day.isoformat(), **_totals_json(self._totals), "players": players}


class PeriodTally(Report):
    """A report of a period's sums, beside the period before and the same days of last year.

    It is made from its figures, since a screen keeps those and may add them up in the background.
    """

    name = "tally"
    title = N_("Tally")
    place = None
    STEPS = 5

    def __init__(self, state: DeskState, figures: PeriodFigures) -> None:
        super().__init__(state, figures.period)
        self.figures = figures

    @classmethod
    def of(cls, state: DeskState, period: Period, progress: Callable[[int], object] = int) -> Self:
        """Adds a period up, and tells `progress` of each of the `STEPS`."""
        ledger = state.ledger

        def step(figures: _T) -> _T:
            progress(1)
            return figures

        nearer, last_years = period.compared(state.today()).values()
        compared = nearer, last_years

        def earlier() -> list[Summary]:
            with open_untouched(ledger.path) as own:  # SQLite can then use a second core
                return [reports.summary(own, span) for span in compared]

        with ThreadPoolExecutor(1) as pool, ledger.snapshot():
            others, now = pool.submit(earlier), step(reports.summary(ledger, period))
            breakdowns = step(reports.breakdowns(ledger, period))
            opening = state.shop.day_starts
            breakdowns["hour"].sort(key=lambda share: (share.keys[0] - opening) % 24)
            hours = step(reports.games_by_weekday_and_hour(ledger, period))
            played = step(tally.player_totals(ledger, period))
            before, last_year = step(others.result())
        return cls(
            state,
            PeriodFigures(period, now, before, last_year, compared, breakdowns, hours, played),
        )

    def subtitle(self) -> str:
        return f"{super().subtitle()}　({compared_words(self.figures)})"

    def blocks(self) -> Sequence[Block]:
        figures = self.figures
        breakdowns = (breakdown_grid(figures, by) for by in figures.breakdowns)
        return [summary_grid(figures), *breakdowns, players_grid(figures.players)]

    def as_json(self) -> dict[str, Any]:
        figures, spans = self.figures, self.period.compared(self.state.today()).items()
        compared = {
            key: _summary_json(span, summary)
            for (key, span), summary in zip(spans, (figures.before, figures.last_year), strict=True)
        }
        players = {"players": _players_json(figures.players)}
        return _summary_json(self.period, figures.now) | compared | players


def _totals_json(totals: Totals) -> dict[str, int]:
    return {
        "games": totals.games,
        "fees": totals.yen["fee"],
        "top_fees": totals.yen["top_fee"],
        "sales": totals.sales,
    }


def _players_json(players: Iterable[PlayerTotals]) -> list[dict[str, Any]]:
    return [
        {
            "name": p.person.shown,
            "games": p.games,
            "points": Tenths(p.points).exact,
            "chips": p.chips,
            "fees": p.fees,
            "top_fees": p.top_fees,
        }
        for p in players
    ]


def _summary_json(period: Period, summary: Summary) -> dict[str, Any]:
    totals = summary.totals
    return {
        "from": period.first.isoformat(),
        "to": period.last.isoformat(),
        **_totals_json(totals),
        "visitors": summary.visitors,
        "new_customers": summary.new_customers,
        "table_time": totals.yen["table_time"],
        "items": totals.yen["item"],
        "discounts": totals.yen["discount"],
        "passes": totals.yen["pass"],
        "offers": totals.yen["offer"],
        "tickets": totals.yen["ticket"] + totals.yen["redeemed"],
        "ticket_sales": totals.yen["redeemed"],
        "books_sold": totals.yen["book"],
        "debts_written_off": -totals.yen["write_off"],
        "credits_written_off": -totals.yen["forfeit"],
        "staff_seats": totals.staff_seats,
        "tax": [
            {"rate": rate, "sales": yen, "tax": tax_within(yen, rate)}
            for rate, yen in sorted(totals.by_rate.items())
        ],
        "tenders": dict(totals.tenders),
        "cash_difference": summary.cash_difference,
        "corrections": totals.corrections,
    }
