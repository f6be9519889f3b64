"""The pages of the reports screen. Each shows the period that the screen has chosen."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from mjcalc.desk.desk import Desk
from mjcalc.desk.records import Dimension, Search
from mjcalc.desk.reports.books.ranking import Ranking
from mjcalc.desk.reports.books.tallies import PeriodTally
from mjcalc.documents.figures import Money
from mjcalc.documents.model import Document
from mjcalc.documents.reports.daily import players_grid
from mjcalc.documents.reports.player_sheets import ON_THE_WALL, measure_names
from mjcalc.documents.reports.report import (
    Figure,
    PeriodFigures,
    breakdown_grid,
    compared_words,
    dimension_names,
    summary_grid,
)
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.shop.calendar import Period
from mjcalc.ui.long_work import LongWork, Progress
from mjcalc.ui.reports.behind import BehindDialog, heading_of, open_record
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.button import ENTER, Button
from mjcalc.ui.widgets.charts import BarChart, HeatMap
from mjcalc.ui.widgets.fields import KeyedPicker, NumberField, NumberPad, Picker, TextField
from mjcalc.ui.widgets.grid_view import GridView
from mjcalc.ui.widgets.layout import STRETCH, Slot, between, column, holder, label, row

QUICK_DAYS = 31
"""The longest period that is added up at once. A longer one is added up in the background."""
_MOST_DAILY_BARS = 400


class Page(QWidget):
    report: PeriodFigures

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self.shell, self.desk = shell, shell.desk

    def show_report(self, report: PeriodFigures) -> None:
        self.report = report
        self.refresh()

    def refresh(self) -> None:
        raise NotImplementedError

    @property
    def document(self) -> Document:
        """The page's figures as a document, which Export saves."""
        return replace(PeriodTally(self.desk.state, self.report).document(), lists_customers=True)

    def on_paper(self) -> Callable[[Desk], Document]:
        """Return the source of what Print and a PDF show."""
        document = self.document
        return lambda _desk: document

    def open_figure(self, figure: Figure, period: Period | None = None) -> None:
        BehindDialog(self.shell, period or self.report.period, figure).open()


class DocumentPage(Page):
    """A page that works out a document of its own, in the background if that takes long."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.body = Slot()
        self._document: Document | None = None

    @property
    def document(self) -> Document:
        if self._document is None:
            raise Refusal("Nothing to show yet.")
        return self._document

    def work_out(self, source: Callable[[Desk, Progress], Document], is_quick: bool) -> None:
        self._document = None
        if is_quick:
            self._take(source(self.desk, Progress()))
        else:
            self.body.put(label())
            LongWork(self.shell, _("Adding up"), source, self._take)

    def _take(self, document: Document) -> None:
        self._document = document
        self.body.put(self.laid_out(document))

    def laid_out(self, document: Document) -> QLayout:
        raise NotImplementedError


class SummaryPage(Page):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.summary = GridView(opens=self._open)
        self._compared = label(role="muted", wrap=True)
        self._bars: list[Period] = []
        self.sales = BarChart("", Money, lambda index: shell.go("reports", self._bars[index]))
        self.hours = HeatMap(_("Games by weekday and hour"))
        figures = holder(column((self.summary, 1), self._compared, gap=2))
        charts = column((self.sales, 1), (self.hours, 1))
        self.setLayout(row((between(figures, 600, 700), 1), (charts, 1), gap=12))

    def _open(self, figure: Figure) -> None:
        compared = dict(zip((2, 4), self.report.compared, strict=True))
        self.open_figure(figure, compared.get(self.summary.currentIndex().column()))

    def refresh(self) -> None:
        report, period = self.report, self.report.period
        self.summary.show_grid(summary_grid(report))
        self._compared.setText(compared_words(report))
        daily = period.days <= _MOST_DAILY_BARS

        def bar_of(day: date) -> Period:
            return Period(day, day) if daily else Period.month_of(day)

        sales = dict.fromkeys(
            (bar_of(period.first + timedelta(days=day)) for day in range(period.days)), 0
        )
        for share in report.breakdowns["day"]:
            sales[bar_of(date.fromisoformat(share.keys[0]))] += share.yen.total()
        self._bars = list(sales)
        self.sales.title = _("Sales by day") if daily else _("Sales by month")
        labels = [
            f"{bar.first.month}/{bar.first.day}" if daily else f"{bar.first:%Y/%m}" for bar in sales
        ]
        self.sales.show_bars(labels, list(sales.values()))
        hours = [(self.desk.shop.day_starts + hour) % 24 for hour in range(24)]
        self.hours.show_cells(
            _("Mon Tue Wed Thu Fri Sat Sun").split(), hours, report.by_weekday_and_hour
        )


class BreakdownPage(Page):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._by: Dimension | None = "table"
        names: dict[Dimension | None, str] = {**dimension_names(), None: _("Players")}  # type: ignore[dict-item]
        self._buttons = {
            by: Button(name, partial(self._choose, by), str(key))
            for key, (by, name) in enumerate(names.items(), 1)
        }
        self.grid = GridView(opens=self._open, empty=_("Nothing to show yet."))
        self.setLayout(
            row(
                holder(column(*self._buttons.values(), STRETCH, gap=4), width=170),
                (self.grid, 1),
                gap=12,
            )
        )

    def _choose(self, by: Dimension | None) -> None:
        self._by = by
        self.refresh()

    def _open(self, link: Figure | int) -> None:
        self.shell.go("customers", link) if isinstance(link, int) else self.open_figure(link)

    def refresh(self) -> None:
        for by, button in self._buttons.items():
            button.choose(by == self._by)
        self.grid.show_grid(
            breakdown_grid(self.report, self._by) if self._by else players_grid(self.report.players)
        )


class RankingPage(DocumentPage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.measure, self.least = KeyedPicker("1", self.refresh), KeyedPicker("2", self.refresh)
        self.measure.offer(measure_names())
        counts = (1, 3, 5, 10, 15, 20, 25, 30, 40, 50, 60, 80, 100)
        self.least.offer({n: _("At least {count} games").format(count=n) for n in counts}, 5)
        self.top = KeyedPicker("3", int)
        tops = (3, 5, 10, 20, 30, 50, 100)
        self.top.offer({n: _("Print the top {count}").format(count=n) for n in tops}, ON_THE_WALL)
        self.rules = KeyedPicker("4", self.refresh)
        law = label(_("The law forbids a prize or a discount for results."), "muted")
        choices = row(self.measure, self.least, self.rules, self.top, STRETCH)
        self.setLayout(column(choices, (self.body, 1), law))

    def on_paper(self) -> Callable[[Desk], Document]:
        rules = self.rules.value()
        terms = self.report.period, self.least.value(), self.measure.value(), self.top.value()
        return lambda desk: Ranking(desk.state, *terms, rules).document()

    def refresh(self) -> None:
        period, least, by = self.report.period, self.least.value(), self.measure.value()
        offered = {id_: own.title for id_, own in self.shell.desk.management.rule_sets().items()}
        self.rules.offer({None: _("All rules"), **offered}, self.rules.value())
        rules = self.rules.value()
        self.work_out(
            lambda desk, _progress: Ranking(desk.state, period, least, by, None, rules).document(),
            period.days <= QUICK_DAYS,
        )

    def laid_out(self, document: Document) -> QLayout:
        lists = [
            (
                column(
                    label(grid.title, "heading"),
                    GridView(
                        grid, partial(self.shell.go, "customers"), _("Nobody has that many games.")
                    ),
                ),
                1,
            )
            for grid in document.grids
        ]
        return row(*lists, gap=12)


class SearchPage(Page):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.player = TextField(hint=_("Name, reading or number"))
        self.table = Picker()
        self.number, self.yen = (
            NumberField(hint=_("Game or receipt No.")),
            NumberField(hint=_("Amount"), signed=True),
        )
        self.games, self.receipts = (
            GridView(opens=partial(open_record, shell), empty=_("Nothing was found."))
            for _list in range(2)
        )
        self._headings = [label(role="heading"), label(role="heading")]
        fields = column(
            self.player,
            self.table,
            self.number,
            self.yen,
            Button(_("Search"), self.refresh, ENTER),
            (NumberPad(), 9),
            STRETCH,
            gap=6,
        )
        self.setLayout(
            row(
                holder(fields, width=212),
                (column(self._headings[0], self.games), 3),
                (column(self._headings[1], self.receipts), 2),
                gap=12,
            )
        )

    def refresh(self) -> None:
        tables = [("", _("Any table")), *((name, name) for name in self.desk.shop.tables)]
        self.table.offer(tables, self.table.value())
        search = Search(
            self.report.period,
            self.player.text(),
            self.table.value(),
            self.number.value(),
            self.yen.value(),
        )
        found = (self.desk.reports.find_games(search), self.desk.reports.find_receipts(search))
        for view, heading, grid in zip(
            (self.games, self.receipts), self._headings, found, strict=True
        ):
            view.show_grid(grid)
            heading.setText(heading_of(grid))
