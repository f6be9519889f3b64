"""The reports screen: the choice of a period, and the pages that show it."""

from datetime import date
from functools import partial
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QWidget

from mjcalc.desk.desk import Desk
from mjcalc.desk.reports.books.entries import Entries
from mjcalc.desk.reports.books.tallies import PeriodTally
from mjcalc.documents.model import Document
from mjcalc.documents.reports.report import PeriodFigures
from mjcalc.i18n import _
from mjcalc.shop.calendar import Period
from mjcalc.ui.long_work import LongWork, Progress
from mjcalc.ui.printing.preview import Preview
from mjcalc.ui.reports.books_page import BooksPage
from mjcalc.ui.reports.exporting import export_choices, journal_choices
from mjcalc.ui.reports.pages import (
    QUICK_DAYS,
    BreakdownPage,
    Page,
    RankingPage,
    SearchPage,
    SummaryPage,
)
from mjcalc.ui.shell import Screen, Shell
from mjcalc.ui.widgets.button import Button, pop_menu
from mjcalc.ui.widgets.day_field import DayField
from mjcalc.ui.widgets.grid_view import GridView
from mjcalc.ui.widgets.layout import STRETCH, column, label, row


class ReportsScreen(Screen):
    report: PeriodFigures

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.period = Period.month_of(self.desk.state.today())
        self._tallied: tuple[Period, object] | None = None
        self.first, self.last = (
            DayField(day, weekday=False) for day in (self.period.first, self.period.last)
        )
        self.first.on_pick(
            lambda: self._show(
                Period(self.first.value(), max(self.first.value(), self.last.value()))
            )
        )
        self.last.on_pick(
            lambda: self._show(
                Period(min(self.first.value(), self.last.value()), self.last.value())
            )
        )
        self._stack = QStackedWidget()
        pages = [
            (_("Sums"), SummaryPage, "S"),
            (_("Details"), BreakdownPage, "B"),
            (_("Ranks"), RankingPage, "R"),
            (_("Books"), BooksPage, "K"),
            (_("Find"), SearchPage, "F"),
        ]
        self._tabs = [
            Button(title, partial(self._turn_to, index), key)
            for index, (title, _page, key) in enumerate(pages)
        ]
        for _title, page, _key in pages:
            self._stack.addWidget(page(shell))
        self._export: Button = Button(_("Export ▼"), self._offer_exports, "E")
        header = row(
            *self._tabs, STRETCH, self._export, Button(_("Print…"), self._print, "P"), gap=3
        )
        period = row(
            Button(_("1 day"), partial(self._span, "day"), "D"),
            Button(_("Month"), partial(self._span, "month"), "M"),
            Button(_("Year"), partial(self._span, "year"), "Y"),
            Button("◀", partial(self._step, -1), "Left"),
            self.first,
            label("〜"),
            self.last,
            Button("▶", partial(self._step, 1), "Right"),
            STRETCH,
            gap=3,
        )
        self.setLayout(column(header, period, (self._stack, 1), gap=6, margin=6))

    @property
    def page(self) -> Page:
        page = self._stack.currentWidget()
        assert isinstance(page, Page)
        return page

    def present(self, subject: object) -> None:
        assert isinstance(subject, Period)
        self.period = subject

    def handle_key(self, name: str) -> bool:
        if name not in ("Down", "Up", "PgDown", "PgUp"):
            return False
        if lists := [view for view in self.page.findChildren(GridView) if view.isVisible()]:
            max(lists, key=QWidget.height).setFocus(Qt.FocusReason.TabFocusReason)
        return bool(lists)

    def _turn_to(self, index: int) -> None:
        self._stack.setCurrentIndex(index)
        self.refresh()

    def _span(self, span: str) -> None:
        day = max(self.period.first, min(self.period.last, self.desk.state.today()))
        self._show(
            {
                "day": Period(day, day),
                "month": Period.month_of(day),
                "year": Period(date(day.year, 1, 1), date(day.year, 12, 31)),
            }[span]
        )

    def _step(self, step: Literal[-1, 1]) -> None:
        self._show(self.period.stepped(step))

    def _show(self, period: Period) -> None:
        self.period = period
        self.refresh()

    def refresh(self) -> None:
        period = self.period
        if self._tallied == (period, self.desk.reports.edition()):
            self._take(self.report)
        elif period.days <= QUICK_DAYS:
            self._take(PeriodTally.of(self.desk.state, period).figures)
        else:

            def job(desk: Desk, progress: Progress) -> PeriodFigures:
                progress.expect(PeriodTally.STEPS)
                return PeriodTally.of(desk.state, period, progress).figures

            LongWork(self.shell, _("Adding up"), job, self._take).rejected.connect(
                lambda: self._take(self.report)
            )

    def _take(self, report: PeriodFigures) -> None:
        if report is not getattr(self, "report", None):
            self._tallied = (report.period, self.desk.reports.edition())
        self.report, self.period = report, report.period
        self.first.set_day(report.period.first)
        self.last.set_day(report.period.last)
        for index, tab in enumerate(self._tabs):
            tab.choose(index == self._stack.currentIndex())
        self.page.show_report(report)

    def _print(self) -> None:
        def preview(document: Document) -> None:
            Preview(self.shell, document, "a4").open()

        source = self.page.on_paper()
        if self.period.days <= QUICK_DAYS:
            preview(source(self.desk))
        else:
            LongWork(self.shell, _("Adding up"), lambda desk, _progress: source(desk), preview)

    def _offer_exports(self) -> None:
        document, period = self.page.document, self.period
        pop_menu(
            self._export,
            [
                *export_choices(
                    self.shell,
                    document.title,
                    document.file_name,
                    lambda _desk: document,
                    self.page.on_paper(),
                    document.lists_customers,
                ),
                *export_choices(
                    self.shell,
                    _("Entries"),
                    f"entries-{period.first}-{period.last}",
                    lambda desk: Entries(desk.state, period).document(),
                    lists_customers=True,
                ),
                *journal_choices(self.shell, period),
            ],
        )
