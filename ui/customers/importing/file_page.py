"""The page of an import that shows the file's own rows, and takes choices of how to read them."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date, datetime, time
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from mjcalc.documents.figures import Serial
from mjcalc.documents.incoming.choices import LAST_HEADING_ROW, SKIP, Choices
from mjcalc.documents.incoming.sheets import WORKBOOKS, Cell
from mjcalc.documents.incoming.tables import Meanings, Reading, Table
from mjcalc.documents.model import Grid
from mjcalc.i18n import _
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.day_field import DayField
from mjcalc.ui.widgets.fields import Check, Picker
from mjcalc.ui.widgets.grid_view import GridView
from mjcalc.ui.widgets.handlers import attempt
from mjcalc.ui.widgets.layout import STRETCH, Slot, between, column, narrow, row, scrolled, set_role

Choose = Callable[..., None]
"""A function that changes the choices given to it by name."""
_ROWS_SHOWN, _COLUMNS_SHOWN = 30, 200
_NUMBER_WIDTH, _COLUMN_WIDTH = 56, 148


def _as_text(cell: Cell) -> str:
    if isinstance(cell, datetime) and cell.time() != time():
        return f"{cell:%Y/%m/%d %H:%M}"
    return f"{cell:%Y/%m/%d}" if isinstance(cell, date) else " ".join(cell.split("\n"))


class _Cells(GridView):
    def fit_columns(self) -> None:
        for at in range(len(self.wanted)):
            self.setColumnWidth(at, _COLUMN_WIDTH if at else _NUMBER_WIDTH)


class _Columns(QWidget):
    """A sheet's first rows, with a picker of its meaning above each column."""

    def __init__(self, width: int, picked: Callable[[int, str], None]) -> None:
        super().__init__()
        self.pickers = [Picker() for _column in range(width)]
        for at, picker in enumerate(self.pickers):
            picker.setFixedWidth(_COLUMN_WIDTH - 2)
            picker.on_pick(partial(lambda at, own: picked(at, own.value()), at, picker))
        self._cells = _Cells(whole=True, tight=True)
        self._cells.setFixedWidth(_NUMBER_WIDTH + width * _COLUMN_WIDTH + 4)
        pickers = row(*self.pickers, STRETCH, gap=2)
        pickers.setContentsMargins(_NUMBER_WIDTH, 0, 0, 0)
        area = scrolled(column(pickers, self._cells, STRETCH, gap=2))
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.setLayout(column(area))

    def show_table(self, table: Table, taken: Meanings, names: Mapping[str, str]) -> None:
        width, first = len(self.pickers), max(0, table.heading_row - 2)
        for at, picker in enumerate(self.pickers):
            undecided = [(None, _("Please choose"))] * (taken.get(at, SKIP) is None)
            picker.offer(
                [*undecided, *((k, _(own)) for k, own in names.items())], taken.get(at, SKIP)
            )
            set_role(picker, {SKIP: "muted", None: "warning"}.get(picker.value(), "heading"))
        lines = list(enumerate(table.sheet.rows[first : first + _ROWS_SHOWN], first + 1))
        rows: list[Sequence[Any]] = [
            (Serial(n), *map(_as_text, [*cells, *[""] * width][:width])) for n, cells in lines
        ]
        self._cells.show_grid(Grid(rows, links=[number for number, _cells in lines]))
        self._cells.mark(table.heading_row)


class FilePage(QWidget):
    _reading: Reading[Any]
    _choices: Choices

    def __init__(
        self, path: Path, meanings: Mapping[str, str], today: date, choose: Choose
    ) -> None:
        super().__init__()
        self._meanings, self._choose = meanings, choose
        self.encoding = Picker([("utf-8", "UTF-8"), ("cp932", "Shift_JIS")])
        self.encoding.on_pick(lambda: choose(encoding=self.encoding.value()))
        self.sheet, self._is_read = Picker(), Check(_("Read this sheet"))
        self.sheet.on_pick(self._show_sheet)
        self._is_read.clicked.connect(lambda: attempt(self, self._toggle_sheet))
        self._all = Button(_("All sheets"), self._read_all)
        self.heading_row, self.order = Picker(), Picker()
        self.heading_row.on_pick(lambda: choose(heading_row=self.heading_row.value()))
        self.order.on_pick(lambda: choose(date_order=self.order.value()))
        self._one_day, self.day = Check(_("All played on")), DayField(today, weekday=False)
        self._one_day.clicked.connect(lambda: attempt(self, self._choose_day))
        self.day.on_pick(lambda: choose(day=self.day.value()))
        self._of_sheets = (between(narrow(self.sheet), 130, 200), self._is_read, self._all)
        others = (self.heading_row, self.order, self._one_day, self.day)
        self._slot, self.columns = Slot(), _Columns(0, self._choose_column)
        choices = row(self.encoding, (self.sheet, 9), *self._of_sheets[1:], *others, STRETCH)
        self.setLayout(column(choices, (self._slot, 1), gap=4))
        self._of_rows = (*self._of_sheets, *others, self._slot)
        self.show_nothing()
        self.encoding.setHidden(path.suffix.lower() in WORKBOOKS)

    def show_nothing(self) -> None:
        for part in self._of_rows[:-1]:
            part.hide()
        self.columns = _Columns(0, self._choose_column)
        self._slot.put(self.columns)

    def show_reading(self, reading: Reading[Any], choices: Choices) -> None:
        self._reading, self._choices = reading, choices
        names = [table.sheet.name for table in reading.tables]
        read = [table.sheet.name for table in reading.read]
        shown = self.sheet.value()
        self.sheet.offer(
            ((at, "✓ " * (name in read) + name) for at, name in enumerate(names)),
            names.index(read[0]) if shown is None and read else shown,
        )
        for part in self._of_sheets:
            part.setVisible(len(names) > 1)
        orders = {
            None: _("Dates: as the file shows"),
            "month-first": _("Month/day/year"),
            "day-first": _("Day/month/year"),
            "year-first": _("Year/month/day"),
        }
        self.order.offer(orders.items(), choices.date_order)
        self.order.setVisible(reading.has_date_order)
        self._show_sheet()

    @property
    def _table(self) -> Table:
        table: Table = self._reading.tables[self.sheet.value()]
        return table

    def _show_sheet(self) -> None:
        table, taken = self._table, self._reading.meanings[self.sheet.value()]
        self._is_read.setChecked(any(table is each for each in self._reading.read))
        numbers = range(1, min(len(table.sheet.rows), LAST_HEADING_ROW) + 1)
        rows = [(number, _("Headings: row {number}").format(number=number)) for number in numbers]
        self.heading_row.offer([(0, _("No headings")), *rows], table.heading_row)
        self.heading_row.show()
        for part in (self._one_day, self.day):
            part.setVisible("date" in self._meanings and "date" not in taken.values())
        self._one_day.setChecked(self._choices.day is not None)
        if (width := min(len(table.headings), _COLUMNS_SHOWN)) != len(self.columns.pickers):
            self.columns = _Columns(width, self._choose_column)
            self._slot.put(self.columns)
        self.columns.show_table(table, taken, self._meanings)

    def _toggle_sheet(self) -> None:
        read = {table.sheet.name for table in self._reading.read} ^ {self._table.sheet.name}
        self._choose(sheets=sorted(read))

    def _read_all(self) -> None:
        self._choose(sheets=[table.sheet.name for table in self._reading.tables])

    def _choose_day(self) -> None:
        self._choose(day=self.day.value() if self._one_day.isChecked() else None)

    def _choose_column(self, index: int, meaning: str | None) -> None:
        if meaning:
            self._choose(column=(self._table.keys[index], meaning))
