"""The widget that shows a document's `Grid` as a table."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain
from math import ceil
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    Qt,
)
from PySide6.QtGui import QFontMetricsF, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from mjcalc.desk.floor.marks import Mark
from mjcalc.documents.figures import Cell, shown
from mjcalc.documents.model import Grid
from mjcalc.ui import theme
from mjcalc.ui.widgets.badges import draw_marks
from mjcalc.ui.widgets.button import ENTER, key_name
from mjcalc.ui.widgets.handlers import attempt
from mjcalc.ui.widgets.layout import scroll_by_touch
from mjcalc.ui.widgets.painted import CENTRE, LEFT, RIGHT, draw_line, draw_text
from mjcalc.ui.widgets.tapped_list import TappedList

Index = QModelIndex | QPersistentModelIndex
_Role, _Align = Qt.ItemDataRole, Qt.AlignmentFlag
_TEXT, _ALIGNMENT = int(_Role.DisplayRole), int(_Role.TextAlignmentRole)
_ROOT = QModelIndex()
_PADDING = 24
_INSET = 9
_LINE = 22
_HEADS = 30
_MEASURED_ROWS = 30


@lru_cache(maxsize=4096)
def _width(text: str) -> int:
    """Return a text's width as the sum of its characters', since shaping kanji is far slower."""
    if len(text) == 1 and text != "\n":
        return ceil(QFontMetricsF(theme.font(15)).horizontalAdvance(text))
    return max(sum(map(_width, line)) for line in text.split("\n"))


def _widest(column: Sequence[Cell]) -> set[Cell]:
    """Return the cells worth measuring: the first rows, the last, and the extreme figures.

    Words further down may be cut short, but figures never are.
    """
    figures = [cell for cell in column[_MEASURED_ROWS:] if isinstance(cell, int)]
    return {
        *(cell for cell in column[:_MEASURED_ROWS] if not isinstance(cell, Heading)),
        column[-1],
        *(figures and (min(figures), max(figures))),
    }


class Tag(str):
    """A cell that is shown as a small pill."""


class Heading(str):
    """A row's first cell, which is shown across the row as the title of those below it."""


class _Model(QAbstractTableModel):
    def __init__(self, view: QTableView) -> None:
        super().__init__(view)
        self.load(Grid([]))

    def load(self, grid: Grid) -> None:
        self.beginResetModel()
        self.grid = grid
        self.rows = [*grid.rows, *([grid.total] if grid.total and grid.rows else [])]
        self.width = len(grid.heads or (self.rows[0] if self.rows else ()))
        self.figures = [grid.is_figures(column) for column in range(self.width)]
        self.alignments = [self._alignment(column) for column in range(self.width)]
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return self.width

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        return CENTRE if self.grid.ruled else RIGHT if self.figures[column] else LEFT

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        return shown(self.rows[index.row()][index.column()]) if role == _TEXT else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> Any:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.grid.heads):
            return None
        if role == _TEXT:
            return self.grid.heads[section]
        return int(self.alignments[section] | _Align.AlignVCenter) if role == _ALIGNMENT else None


class GridView(TappedList, QTableView):
    """A read-only table, which shows the text `empty` while it has no rows.

    A tap or Enter passes the row's link to `opens`. With `whole`, the table is as tall as its
    rows and never scrolls down. With `tight`, its rows are lower.
    """

    def __init__(
        self,
        grid: Grid | None = None,
        opens: Callable[[Any], object] | None = None,
        empty: str = "",
        whole: bool = False,
        tight: bool = False,
    ) -> None:
        super().__init__()
        self._model, self._opens, self._empty, self._whole = _Model(self), opens, empty, whole
        self._tight = tight
        self._marked: object = None
        self.wanted: list[int] = []
        self.setModel(self._model)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setFocusPolicy(
            Qt.FocusPolicy.TabFocus if opens or not whole else Qt.FocusPolicy.NoFocus
        )
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(0)
        self.horizontalHeader().setFixedHeight(_HEADS)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setMinimumSectionSize(0)
        self.horizontalHeader().setHighlightSections(False)
        scroll_by_touch(self)
        self.show_grid(grid or Grid([]))

    @property
    def grid(self) -> Grid:
        return self._model.grid

    def show_grid(self, grid: Grid) -> None:
        self._model.load(grid)
        rows = self._model.rows
        columns = zip(*filter(None, (grid.heads, *rows)), strict=True)
        texts = [set(map(shown, _widest(column))) for column in columns]
        self._lines = max((text.count("\n") + 1 for text in chain(*texts)), default=1)
        self.horizontalHeader().setVisible(bool(grid.heads))
        self.wanted = [_PADDING + max(map(_width, column)) for column in texts]
        self._fit_rows()
        self.fit_columns()

    def mark(self, link: object) -> None:
        """Highlight the row with this link as the chosen one."""
        self._marked = link
        if link in self.grid.links:
            self.setCurrentIndex(self._model.index(self.grid.links.index(link), 0))
        self.viewport().update()

    def _fit_rows(self) -> None:
        line = min(theme.sizes.row, 30) if self._tight else theme.sizes.row
        height = max(theme.sizes.tap if self._opens else line, _LINE * self._lines + 5)
        self.verticalHeader().setDefaultSectionSize(height)
        if self._whole:
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            heads = _HEADS if self.grid.heads else 0
            self.setFixedHeight(height * max(len(self._model.rows), 1) + heads + 4)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.wanted:
            self._fit_rows()

    def fit_columns(self) -> None:
        """Share spare width among the columns. If it is short, cut words and never figures."""
        widths = [0 if self.isColumnHidden(at) else own for at, own in enumerate(self.wanted)]
        spare = self.viewport().width() - sum(widths)
        words = [column for column, figures in enumerate(self._model.figures) if not figures]
        if spare < 0 and words:
            longest = max(words, key=widths.__getitem__)
            widths[longest] = max(min(widths[longest], 80), widths[longest] + spare)
        for column, width in enumerate(widths):
            self.setColumnWidth(column, width + max(0, spare) // len(widths))

    def open_at(self, index: QModelIndex) -> None:
        opens, links = self._opens, self.grid.links
        if opens and 0 <= index.row() < len(links) and (link := links[index.row()]) is not None:
            attempt(self, lambda: opens(link))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit_columns()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        name, last = key_name(event), len(self._model.rows) - 1
        if name in (ENTER, "Space") and self._opens:
            self.open_at(self.currentIndex())
        elif name in ("Home", "End"):
            self.setCurrentIndex(self._model.index(0 if name == "Home" else last, 0))
        elif name in ("Up", "Down", "PgUp", "PgDown"):
            super().keyPressEvent(event)
            if name in ("Up", "Down"):
                event.accept()  # past either end, Qt would hand the key to the screen
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the rows directly: Qt would ask Python for seven roles of every cell."""
        with QPainter(self.viewport()) as painter:
            if not self._model.rows:
                painter.setPen(theme.colour("muted"))
                flags = _Align.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect(), flags, self._empty)
                return
            columns = [
                (
                    self.columnViewportPosition(column) + _INSET,
                    self.columnWidth(column) - 2 * _INSET,
                )
                for column in range(self._model.width)
            ]
            first, last = self.rowAt(event.rect().top()), self.rowAt(event.rect().bottom())
            for row in range(max(first, 0), len(self._model.rows) if last < 0 else last + 1):
                self._paint_row(painter, row, columns)

    def _paint_row(self, painter: QPainter, row: int, columns: list[tuple[int, int]]) -> None:
        top, height = self.rowViewportPosition(row), self.rowHeight(row)
        across = self.viewport().width()
        links = self.grid.links
        if row < len(links) and self._marked is not None and links[row] == self._marked:
            painter.fillRect(0, top, across, height, theme.colour("mint"))
        painter.fillRect(0, top + height - 1, across, 1, theme.colour("paper"))
        self.paint_cells(painter, row, columns)
        if self._opens:
            self.paint_cursor(painter, row, QRect(0, top, across, height))

    def paint_cells(self, painter: QPainter, row: int, columns: list[tuple[int, int]]) -> None:
        """Paint one row's cells. `columns` has each one's left edge and width."""
        top, height, model = self.rowViewportPosition(row), self.rowHeight(row), self._model
        bold, pen = row == len(self.grid.rows), ""
        painter.setFont(theme.font(15, bold))
        for cell, (left, width), alignment in zip(
            model.rows[row], columns, model.alignments, strict=False
        ):
            if isinstance(cell, Tag | Heading) and cell:
                if isinstance(cell, Tag):
                    draw_marks(painter, QRect(left - 6, top, width + 12, height), [Mark(cell)])
                else:
                    painter.fillRect(0, top, self.width(), height, theme.colour("paper"))
                    draw_text(
                        painter, QRect(left, top + 8, self.width(), height - 8), cell, 14, "muted"
                    )
                painter.setFont(theme.font(15, bold))
                pen = ""
            elif width > 0 and (text := shown(cell)):
                is_figure, lines = isinstance(cell, int), text.split("\n")
                if (colour := "red" if isinstance(cell, int) and cell < 0 else "ink") != pen:
                    painter.setPen(theme.colour(pen := colour))
                first = top + (height - _LINE * len(lines)) // 2
                for number, line in enumerate(lines):
                    box = (left, first + number * _LINE, width, _LINE)
                    draw_line(painter, box, line, 15, alignment, bold, not is_figure)
