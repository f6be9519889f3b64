"""The game sheet's screen: any day's games, by table and by customer, as they are played."""

from datetime import date
from functools import partial

from PySide6.QtCore import Qt

from mjcalc.desk.core.changes import Changes
from mjcalc.desk.records import SheetRow
from mjcalc.documents.figures import Money
from mjcalc.documents.model import Grid
from mjcalc.documents.papers import game_sheet
from mjcalc.i18n import _
from mjcalc.shop.calendar import ONE_DAY
from mjcalc.ui.games.session_dialog import SessionDialog
from mjcalc.ui.games.sheet_view import SheetView
from mjcalc.ui.printing.preview import Preview
from mjcalc.ui.shell import Screen, Shell
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.day_field import DayField
from mjcalc.ui.widgets.fields import Picker
from mjcalc.ui.widgets.grid_view import GridView
from mjcalc.ui.widgets.layout import column, label, narrow, row
from mjcalc.ui.widgets.segments import Segments

ALL_TABLES, CUSTOMERS = ("all",), ("customers",)
_MOST_TABS = 14


class SheetScreen(Screen):
    follows_others = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._chosen: date | None = None
        """The day that the clerk chose, or None to follow the business day."""
        self._shown: object = ALL_TABLES
        """One of the two constants, a table's name, or a customer's id."""
        self._rows: list[SheetRow] = []
        self._day = DayField(self.day)
        self._day.on_pick(lambda: self._show_day(self._day.value()))
        self._tabs, self._tables = Segments(self._show, across=_MOST_TABS), Picker()
        self._tables.setMinimumWidth(200)
        self._tables.on_pick(lambda: self._show(self._tables.value()))
        self.games = SheetView(partial(shell.go, "table"))
        self.players = GridView(opens=self._show, empty=_("No game has ended on this day."))
        self._title, self._sums = narrow(label(role="title")), label(role="title")
        self._own_sheet = Button(_("Session ledger"), self._open_visits, "L")
        header = row(
            (self._title, 1),
            self._own_sheet,
            Button("◀", lambda: self._show_day(self.day - ONE_DAY), "Left"),
            self._day,
            Button("▶", lambda: self._show_day(self.day + ONE_DAY), "Right"),
            Button(_("Today"), partial(self._show_day, None), "T"),
            Button(_("Print…"), self._print, "P"),
            gap=6,
        )
        hint = narrow(label(_("Tap a row to see its slip, or to correct it."), "muted"))
        lists = ((self.games, 1), (self.players, 1))
        tabs = row((self._tabs, 1), self._tables, gap=3)
        self.setLayout(column(header, tabs, *lists, row((hint, 1), self._sums), gap=6, margin=6))

    @property
    def day(self) -> date:
        state = self.desk.state
        return self._chosen or state.today()

    @property
    def _with_fees(self) -> bool:
        """Whether fees show. Before the close they would spoil a blind count."""
        return not self.desk.shop.controls.blind_counts or bool(self.desk.drawer.closing(self.day))

    def present(self, subject: object) -> None:
        """Take a day, or a table to show today's games of."""
        if isinstance(subject, date):
            self._chosen, self._shown = subject, ALL_TABLES
        else:
            self._chosen, self._shown = None, subject

    def handle_key(self, name: str) -> bool:
        if name in ("Up", "Down"):
            listed = self.players if self._shown == CUSTOMERS else self.games
            listed.setFocus(Qt.FocusReason.TabFocusReason)
            listed.setCurrentIndex(
                listed.model().index(len(listed.grid.rows) - 1 if name == "Up" else 0, 0)
            )
        return name in ("Up", "Down")

    def _show_day(self, day: date | None) -> None:
        self._chosen = None if day == self.desk.state.today() else day
        self._show(self._shown)

    def _show(self, shown: object) -> None:
        self._shown = shown
        self.refresh()
        self.games.scrollToBottom()

    def _selected(self) -> list[SheetRow]:
        if isinstance(self._shown, int):
            return [row for row in self._rows if any(s.person.id == self._shown for s in row.seats)]
        return [
            row for row in self._rows if isinstance(self._shown, tuple) or row.table == self._shown
        ]

    def _read(self) -> list[SheetRow]:
        return self.desk.games.sheet(self.day) if self.day <= self.desk.state.today() else []

    def apply(self, changes: Changes) -> None:
        rows = self._read()
        if changes.everything or rows != self._rows:  # most of what phones send changes no row
            self._show_rows(rows)

    def refresh(self) -> None:
        self._show_rows(self._read())

    def _show_rows(self, rows: list[SheetRow]) -> None:
        self._rows = rows
        self._day.set_day(self.day)
        if not self._selected() and self._shown != CUSTOMERS:
            self._shown = ALL_TABLES
        self._show_tabs()
        rows, is_person = self._selected(), isinstance(self._shown, int)
        self.players.setVisible(self._shown == CUSTOMERS)
        self.games.setVisible(self._shown != CUSTOMERS)
        if self._shown == CUSTOMERS:
            self.players.show_grid(game_sheet.customers_grid(rows, self._with_fees))
        else:
            person = self._shown if isinstance(self._shown, int) else None
            self.games.show_rows(rows, self._with_fees, person)
        self._own_sheet.setVisible(is_person)
        whose = self.desk.customers.get(self._shown).shown if isinstance(self._shown, int) else ""
        self._title.setText(f"{_('Game sheet')}　{whose}")
        fees = sum(
            s.fees for row in rows for s in row.seats if not is_person or s.person.id == self._shown
        )
        played = _("{count} games").format(count=game_sheet.games_played(rows))
        self._sums.setText(
            f"{played}　{_('Fees')} {Money(fees)}" if fees and self._with_fees else played
        )

    def _show_tabs(self) -> None:
        def counted(name: str, rows: list[SheetRow]) -> str:
            return f"{name} {_('{count} games').format(count=game_sheet.games_played(rows))}"

        by_table = game_sheet.by_table(self._rows, self.desk.shop.tables)
        tables: dict[object, str] = {
            name: counted(name or _("Imported"), rows) for name, rows in by_table.items()
        }
        are_few = len(tables) + 2 <= min(_MOST_TABS, self.shell.width() // 96)
        tabs = {ALL_TABLES: counted(_("All tables"), self._rows), **(tables if are_few else {})}
        self._tabs.offer(
            tabs | {CUSTOMERS: _("By customer")},
            CUSTOMERS if isinstance(self._shown, int) else self._shown,
        )
        for number, tab in enumerate(self._tabs.buttons.values()):
            tab.set_key(str(number) * (number < 10))
        self._tabs.buttons[CUSTOMERS].set_key("C")
        self._tables.offer([(ALL_TABLES, _("Choose a table")), *tables.items()], self._shown)
        self._tables.setVisible(not are_few)

    def _open_visits(self) -> None:
        assert isinstance(self._shown, int)
        SessionDialog(self.shell, self.desk.papers.visits_on(self.day, self._shown)).open()

    def _print(self) -> None:
        shop, rows = self.desk.shop, self._selected()
        grids: list[Grid] = game_sheet.sheet_grids(rows, shop.tables, self._with_fees)
        if self._shown == CUSTOMERS:
            grids = [game_sheet.customers_grid(rows, self._with_fees)]
        Preview(
            self.shell,
            game_sheet.game_sheet(shop.name, self.day, grids),
            shop.printing.day_report_paper,
        ).open()
