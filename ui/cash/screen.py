"""The daily screen: one business day's games, sales, players and cash drawer."""

from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from PySide6.QtCore import Qt, QTimer

from mjcalc.desk.reports.books.exceptions import Exceptions, day_grid
from mjcalc.documents.figures import Difference, long_day
from mjcalc.documents.model import Document
from mjcalc.documents.reports import daily
from mjcalc.i18n import _
from mjcalc.shop.calendar import Period
from mjcalc.ui.cash.counting import ask_for_count, ask_to_close
from mjcalc.ui.cash.day_corrections import ask_to_correct_date, correction_choices
from mjcalc.ui.cash.drawer_dialogs import ask_for_cash_move, ask_for_float
from mjcalc.ui.cash.game_dialog import GameDialog
from mjcalc.ui.games.session_dialog import SessionDialog
from mjcalc.ui.printing.preview import Preview
from mjcalc.ui.shell import Screen, Shell
from mjcalc.ui.widgets.button import Button, pop_menu
from mjcalc.ui.widgets.day_field import DayField
from mjcalc.ui.widgets.grid_view import GridView
from mjcalc.ui.widgets.layout import (
    FigureCards,
    column,
    holder,
    label,
    narrow,
    row,
)

_GAMES_IN_VIEW = 24
"""How many of the latest games are listed at once. The rest are loaded a moment later."""


class DailyScreen(Screen):
    follows_others = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._chosen: date | None = None
        """The day that the clerk chose, or None to follow the current business day."""
        self._unclosed: list[date] = []
        self._day = DayField(self.desk.state.today())
        self._day.on_pick(lambda: self._show(self._day.value()))
        self._earlier = QTimer(self, singleShot=True, interval=100)
        self._earlier.timeout.connect(self._list_earlier_games)
        self.figures = FigureCards()
        self.games = GridView(
            opens=lambda game: GameDialog(shell, game).open(),
            empty=_("No game has ended on this day."),
        )
        self.players = GridView(opens=self._open_visits, empty=_("No game has ended on this day."))
        self._state = label(role="heading")
        self._drawer = [
            Button(_("Opening float"), partial(ask_for_float, shell), "O"),
            Button(_("Cash in or out"), partial(ask_for_cash_move, shell), "I"),
            Button(_("Cash count"), partial(ask_for_count, shell), "K"),
        ]
        self._close = Button("", self._close_or_report, "C")
        self._put_right = Button(_("Correct…"), self._offer_corrections, "E")
        header = row(
            Button("◀", partial(self._step, -1), "Left"),
            self._day,
            Button("▶", partial(self._step, 1), "Right"),
            Button(_("Today"), partial(self._show, None), "T"),
            (narrow(self._state), 1),
            *self._drawer,
            self._put_right,
            self._close,
            Button(_("Print…"), self._print, "P"),
        )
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
            (column(label(_("Games played"), "heading"), self.games), 1),
            (column(label(_("Players"), "heading"), self.players), 1),
            gap=12,
        )
        self.setLayout(column(header, self._warnings, self.figures, (lists, 1), margin=8))

    @property
    def day(self) -> date:
        return self._chosen or self.desk.state.today()

    def present(self, subject: object) -> None:
        assert isinstance(subject, date)
        self._chosen = None if subject == self.desk.state.today() else subject

    def handle_key(self, name: str) -> bool:
        if name == "Down":
            self.games.setFocus(Qt.FocusReason.TabFocusReason)
        return name == "Down"

    def _show(self, day: date | None) -> None:
        self._chosen = None if day == self.desk.state.today() else day
        self.refresh()

    def _step(self, days: int) -> None:
        self._show(self.day + timedelta(days=days))

    def refresh(self) -> None:
        day = self.desk.papers.day(self.day, _GAMES_IN_VIEW)
        self._day.set_day(day.date)
        totals = daily.totals_grid(day.totals)
        figures = [(str(name), value) for name, value in (*totals.rows, totals.total)]
        figures += daily.outside_sales(day.totals)
        self.figures.show_figures(figures[:1] if self._is_blind else figures)
        self._show_drawer(day.date)
        self.games.show_grid(daily.games_grid(day.games))
        self.players.show_grid(daily.players_grid(day.players, with_fees=not self._is_blind))
        self._earlier.start() if len(day.games) == _GAMES_IN_VIEW else self._earlier.stop()

    @property
    def _is_blind(self) -> bool:
        """Whether the takings are hidden: before the close, they would spoil a blind count."""
        return self.desk.shop.controls.blind_counts and not self.desk.drawer.closing(self.day)

    def _list_earlier_games(self) -> None:
        if self.isVisible():
            self.games.show_grid(daily.games_grid(self.desk.papers.games_of_day(self.day)))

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

    def _open_visits(self, person: int) -> None:
        SessionDialog(self.shell, self.desk.papers.visits_on(self.day, person)).open()

    def _print(self) -> None:
        if self._is_blind:
            self.desk.require()
        tally = daily.day_tally(self.desk.shop.name, self.desk.papers.day(self.day))
        if listed := Exceptions(self.desk.state, Period(self.day, self.day)).listed():
            tally = replace(tally, blocks=[*tally.blocks, day_grid(listed)])
        self._preview(tally)

    def _preview(self, document: Document) -> None:
        Preview(self.shell, document, self.desk.shop.printing.day_report_paper).open()
