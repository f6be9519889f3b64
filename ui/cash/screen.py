"""The daily screen: one business day's sales, tenders and cash drawer."""

from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from mjcalc.desk.reports.books.exceptions import Exceptions, day_grid
from mjcalc.desk.reports.books.tallies import DayTally
from mjcalc.documents.figures import Difference, Money, long_day
from mjcalc.documents.model import Document, Grid
from mjcalc.documents.papers.closing import banking_rows, tenders_grid
from mjcalc.documents.reports import daily
from mjcalc.i18n import _
from mjcalc.shop.calendar import Period
from mjcalc.ui.cash.counting import ask_for_count, ask_to_close
from mjcalc.ui.cash.day_corrections import ask_to_correct_date, correction_choices
from mjcalc.ui.cash.drawer_dialogs import ask_for_cash_move, ask_for_float
from mjcalc.ui.printing.preview import Preview
from mjcalc.ui.shell import Screen, Shell
from mjcalc.ui.widgets.button import Button, pop_menu
from mjcalc.ui.widgets.day_field import DayField
from mjcalc.ui.widgets.grid_view import GridView
from mjcalc.ui.widgets.layout import (
    STRETCH,
    FigureCards,
    column,
    holder,
    label,
    narrow,
    row,
)


class DailyScreen(Screen):
    follows_others = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._chosen: date | None = None
        """The day that the clerk chose, or None to follow the current business day."""
        self._unclosed: list[date] = []
        self._day = DayField(self.desk.state.today())
        self._day.on_pick(lambda: self._show(self._day.value()))
        self.figures = FigureCards()
        self.takings = GridView(empty=_("Nothing has been sold yet."))
        self.open_items = GridView(empty=_("Nothing is left open."))
        self._state = label(role="heading")
        self._drawer = [
            Button(_("Opening float"), partial(ask_for_float, shell), "O"),
            Button(_("Cash in or out"), partial(ask_for_cash_move, shell), "I"),
            Button(_("Cash count"), partial(ask_for_count, shell), "K"),
        ]
        self._close = Button("", self._close_or_report, "C", "strong")
        self._put_right = Button(_("Correct…"), self._offer_corrections, "E")
        header = row(
            Button("◀", partial(self._step, -1), "Left"),
            self._day,
            Button("▶", partial(self._step, 1), "Right"),
            Button(_("Today"), partial(self._show, None), "T"),
            (narrow(self._state), 1),
            Button(_("Game sheet"), lambda: shell.go("sheet", self.day), "S"),
            Button(_("Print…"), self._print, "P"),
        )
        foot = row(*self._drawer, self._put_right, STRETCH, self._close)
        self._warning = label(role="warning")
        self._go_to_unclosed = Button(_("Go to that day"), self._show_unclosed, "U")
        self._correct_date = Button(_("The date was wrong…"), self._ask_about_date, "W")
        self._close_forgotten = Button(_("Close this day"), self._close_or_report, "U")
        self._warnings = holder(
            row(
                (narrow(self._warning), 1),
                self._correct_date,
                self._go_to_unclosed,
                self._close_forgotten,
                margin=6,
            ),
            "changed",
        )
        lists = row(
            (column(label(_("Tenders"), "heading"), self.takings), 1),
            (column(label(_("Still open"), "heading"), self.open_items), 1),
            gap=12,
        )
        self.setLayout(column(header, self._warnings, self.figures, (lists, 1), foot, margin=8))

    @property
    def day(self) -> date:
        return self._chosen or self.desk.state.today()

    def present(self, subject: object) -> None:
        assert isinstance(subject, date)
        self._chosen = None if subject == self.desk.state.today() else subject

    def _show(self, day: date | None) -> None:
        self._chosen = None if day == self.desk.state.today() else day
        self.refresh()

    def _step(self, days: int) -> None:
        self._show(self.day + timedelta(days=days))

    def refresh(self) -> None:
        day, desk = self.day, self.desk
        self._day.set_day(day)
        sums, close = desk.papers.totals(day), desk.drawer.closing(day)
        totals = daily.totals_grid(sums)
        first, *parts = [(str(name), value) for name, value in totals.rows]
        figures = [
            first,
            *(part for part in parts if part[1]),
            (str(totals.total[0]), totals.total[1]),
        ]
        self.figures.show_figures(
            [first] if self._is_blind else [*figures, *daily.outside_sales(sums)]
        )
        self._show_drawer(day)
        rows = [] if self._is_blind else [*tenders_grid(sums).rows]
        if close and close.opening_float is not None:
            rows += [
                (_("Cash counted"), Money(close.counted)),
                *banking_rows(close.counted, close.opening_float),
            ]
        self.takings.show_grid(Grid(rows))
        left = (
            close.carried if close else desk.drawer.carried() if day == desk.state.today() else None
        )
        self.open_items.show_grid(desk.papers.carried(left) if left else Grid([]))

    @property
    def _is_blind(self) -> bool:
        """Whether the takings are hidden: before the close, they would spoil a blind count."""
        return self.desk.shop.controls.blind_counts and not self.desk.drawer.closing(self.day)

    @property
    def _day_to_close(self) -> date:
        """The day to close: the one shown, or an earlier open one while today has no sales."""
        night_before = self.desk.drawer.day_to_close()
        return self._chosen or (night_before if night_before in self._unclosed else self.day)

    def _show_drawer(self, day: date) -> None:
        drawer, shift = self.desk.drawer, self.desk.state
        closing, self._unclosed = drawer.closing(day), drawer.unclosed()
        for button in self._drawer:
            button.setEnabled(day == shift.today())
            button.setVisible(not closing)
        closes = self._day_to_close
        verb = _("Close the day") if closes == day else _("Close {day:%m/%d}").format(day=closes)
        self._close.setText(_("Day report") if closing else verb)
        self._close.setEnabled(bool(closing) or closes <= shift.business_day(shift.now()))
        if closing:
            self._state.setText(
                f"{_('Closed')}　{_('Over or short')} {Difference(closing.difference)}"
            )
        else:
            self._state.setText("" if self._close.isEnabled() else _("This day has not begun"))
        self._put_right.setVisible(bool(correction_choices(self.shell, day)))
        self._show_warnings(day)

    def _offer_corrections(self) -> None:
        pop_menu(self._put_right, correction_choices(self.shell, self.day))

    def _show_warnings(self, day: date) -> None:
        ahead, forgotten = self.desk.drawer.ahead(), self.desk.drawer.forgotten()
        words = (
            _("Entries are booked on a day still to come: {days}")
            if ahead
            else _("Not closed: {days}")
        )
        self._warning.setText(
            words.format(days=_(", ").join(map(long_day, (ahead or forgotten)[-9:])))
        )
        self._warnings.setVisible(bool(ahead or forgotten))
        self._go_to_unclosed.setVisible(not ahead and day not in forgotten)
        self._correct_date.setVisible(bool(ahead) or self.desk.drawer.is_behind(day))
        self._close_forgotten.setVisible(not ahead and day in forgotten)

    def _show_unclosed(self) -> None:
        self._show(self.desk.drawer.forgotten()[-1])

    def _ask_about_date(self) -> None:
        if ahead := self.desk.drawer.ahead():
            ask_to_correct_date(self.shell, ahead)
        else:
            ask_to_correct_date(self.shell, [self.day], self.day)

    def _close_or_report(self) -> None:
        if closing := self.desk.drawer.closing(self.day):
            self._preview(self.desk.papers.count_report(closing))
        else:
            ask_to_close(self.shell, self._day_to_close)

    def _print(self) -> None:
        if self._is_blind:
            self.desk.require()
        tally = DayTally(self.desk.state, self.day).document()
        if listed := Exceptions(self.desk.state, Period(self.day, self.day)).listed():
            tally = replace(tally, blocks=[*tally.blocks, day_grid(listed)])
        self._preview(tally)

    def _preview(self, document: Document) -> None:
        Preview(self.shell, document, self.desk.shop.printing.day_report_paper).open()
