"""Any business day's games, sales and players."""

from datetime import date, timedelta
from functools import partial

from mjcalc.documents.figures import Money
from mjcalc.documents.reports import daily
from mjcalc.i18n import _
from mjcalc.ui.daily.drawer_dialogs import CountDialog, ask_for_cash_move, ask_for_float
from mjcalc.ui.daily.game_dialog import GameDialog
from mjcalc.ui.printing.preview import Preview
from mjcalc.ui.shell import Screen, Shell
from mjcalc.ui.tables.session_dialog import SessionDialog
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.fields import DayField
from mjcalc.ui.widgets.grid_view import GridView
from mjcalc.ui.widgets.layout import (
    FigureCards,
    column,
    label,
    narrow,
    row,
    say,
)


class DailyScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._chosen: date | None = None
        """None follows the open day."""
        self._day = DayField(self.desk.shift.today())
        self._day.on_pick(lambda: self._show(self._day.value()))
        self.figures = FigureCards()
        self.games = GridView(
            opens=lambda game: GameDialog(shell, game).open(),
            empty=_("No game has ended on this day."),
        )
        self.players = GridView(opens=self._open_visits, empty=_("No game has ended on this day."))
        self._state = label(role="warning")
        self._drawer = [
            Button(_("Opening float"), partial(ask_for_float, shell), "O"),
            Button(_("Cash in or out"), partial(ask_for_cash_move, shell), "I"),
            Button(_("Cash count"), lambda: CountDialog(shell).open(), "K"),
        ]
        self._close = Button("", self._close_or_report, "C")
        header = row(
            Button("◀", partial(self._step, -1), "Left"),
            self._day,
            Button("▶", partial(self._step, 1), "Right"),
            Button(_("Today"), partial(self._show, None), "T"),
            (narrow(self._state), 1),
            *self._drawer,
            self._close,
            Button(_("Print…"), self._print, "P"),
        )
        lists = row(
            (column(label(_("Games played"), "heading"), self.games), 1),
            (column(label(_("Players"), "heading"), self.players), 1),
            gap=12,
        )
        self.setLayout(column(header, self.figures, (lists, 1), gap=10, margin=12))

    @property
    def day(self) -> date:
        return self._chosen or self.desk.shift.today()

    def present(self, subject: object) -> None:
        self._chosen = subject if isinstance(subject, date) else None

    def _show(self, day: date | None) -> None:
        self._chosen = None if day == self.desk.shift.today() else day
        self.refresh()

    def _step(self, days: int) -> None:
        self._show(self.day + timedelta(days=days))

    def refresh(self) -> None:
        day = self.desk.papers.day(self.day)
        self._day.set_day(day.date)
        totals = daily.totals_grid(day.totals)
        figures = [(str(name), value) for name, value in (*totals.rows, totals.total)]
        if staff := day.totals.staff_seats:
            figures.append((_("Staff seats, not in sales"), Money(staff)))
        self.figures.show_figures(figures)
        self._show_drawer(day.date)
        self.games.show_grid(daily.games_grid(day.games))
        self.players.show_grid(daily.players_grid(day.players))

    def _show_drawer(self, day: date) -> None:
        drawer, shift = self.desk.drawer, self.desk.shift
        closing, forgotten = drawer.closing(day), drawer.forgotten_day()
        for button in self._drawer:
            button.setEnabled(day == shift.today())
        self._close.setText(_("Day report") if closing else _("Close the day"))
        self._close.setEnabled(bool(closing) or day <= shift.business_day(shift.now()))
        if closing:
            say(
                self._state,
                f"{_('Closed')}　{_('Over or short')} {Money(closing.difference)}",
                "heading",
            )
        else:
            say(
                self._state,
                _("{day:%m/%d} was not closed.").format(day=forgotten) if forgotten else "",
                "warning",
            )

    def _close_or_report(self) -> None:
        if closing := self.desk.drawer.closing(self.day):
            Preview(self.shell, self.desk.papers.count_report(closing)).open()
        else:
            CountDialog(self.shell, self.day).open()

    def _open_visits(self, person: int) -> None:
        SessionDialog(self.shell, self.desk.papers.visits_on(self.day, person)).open()

    def _print(self) -> None:
        Preview(
            self.shell, daily.day_tally(self.desk.shop.name, self.desk.papers.day(self.day))
        ).open()
