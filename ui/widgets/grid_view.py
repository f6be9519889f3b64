"""A document's table on the screen."""

from collections.abc import Callable
from functools import lru_cache
from math import ceil
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QFontMetricsF, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from mjcalc.documents.figures import shown
from mjcalc.documents.model import Grid
from mjcalc.ui import theme
from mjcalc.ui.widgets.actions import attempt
from mjcalc.ui.widgets.button import ENTER, key_name
from mjcalc.ui.widgets.layout import scroll_by_touch

Index = QModelIndex | QPersistentModelIndex
_Role, _Align = Qt.ItemDataRole, Qt.AlignmentFlag
# Qt asks for seven roles of each cell that it paints, and plain numbers compare quickest.
_TEXT, _ALIGNMENT, _COLOUR, _FONT = map(
    int, (_Role.DisplayRole, _Role.TextAlignmentRole, _Role.ForegroundRole, _Role.FontRole)
)
_ROOT = QModelIndex()
_PADDING = 24
_MEASURED_ROWS = 200


@lru_cache(maxsize=4096)
def _width(text: str) -> int:
    """Added up by character: Qt takes far longer to shape a line of kanji."""
    if len(text) == 1 and text != "\n":
        return ceil(QFontMetricsF(theme.font(15)).horizontalAdvance(text))
    return max(sum(map(_width, line)) for line in text.split("\n"))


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

    def _alignment(self, column: int) -> int:
        across = (
            _Align.AlignHCenter
            if self.grid.ruled
            else _Align.AlignRight
            if self.figures[column]
            else _Align.AlignLeft
        )
        return int(across | _Align.AlignVCenter)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if role == _TEXT:
            return shown(self.rows[index.row()][index.column()])
        if role == _ALIGNMENT:
            return self.alignments[index.column()]
        if role == _COLOUR:
            cell = self.rows[index.row()][index.column()]
            return theme.colour("red") if isinstance(cell, int) and cell < 0 else None
        if role == _FONT and index.row() == len(self.grid.rows):
            return theme.font(15, bold=True)
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> Any:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.grid.heads):
            return None
        if role == _TEXT:
            return self.grid.heads[section]
        return self.alignments[section] if role == _ALIGNMENT else None


class GridView(QTableView):
    """With `opens`, a tap or Enter passes it the row's link. With `whole`, it never scrolls."""

    def __init__(
        self,
        grid: Grid | None = None,
        opens: Callable[[Any], object] | None = None,
        empty: str = "",
        whole: bool = False,
        row_height: int = 36,
    ) -> None:
        super().__init__()
        self._model, self._opens, self._empty, self._whole = _Model(self), opens, empty, whole
        self._row_height = 44 if opens else row_height
        self._wanted: list[int] = []
        self.setModel(self._model)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        modes = QAbstractItemView.SelectionMode
        self.setSelectionMode(modes.SingleSelection if opens else modes.NoSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setFocusPolicy(
            Qt.FocusPolicy.TabFocus if opens or not whole else Qt.FocusPolicy.NoFocus
        )
        self.verticalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setMinimumSectionSize(0)
        self.horizontalHeader().setHighlightSections(False)
        scroll_by_touch(self)
        self.clicked.connect(self._open)
        self.show_grid(grid or Grid([]))

    @property
    def grid(self) -> Grid:
        return self._model.grid

    def show_grid(self, grid: Grid) -> None:
        self._model.load(grid)
        rows = self._model.rows
        texts = [
            [shown(cell) for cell in row]
            for row in (grid.heads, *rows[:_MEASURED_ROWS], *rows[-1:])
            if row
        ]
        lines = max((text.count("\n") + 1 for row in texts for text in row), default=1)
        height = max(self._row_height, 22 * lines + 8)
        self.verticalHeader().setDefaultSectionSize(height)
        self.horizontalHeader().setVisible(bool(grid.heads))
        self._wanted = [_PADDING + max(map(_width, column)) for column in zip(*texts, strict=True)]
        if self._whole:
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self.setFixedHeight(height * max(len(rows), 1) + (34 if grid.heads else 0) + 4)
        self._fit_columns()

    def mark(self, link: object) -> None:
        """Show this row as the chosen one."""
        if link in self.grid.links:
            self.selectRow(self.grid.links.index(link))

    def _fit_columns(self) -> None:
        """Spare room is shared; when room is short, words give way and figures never do."""
        widths = list(self._wanted)
        spare = self.viewport().width() - sum(widths)
        words = [column for column, figures in enumerate(self._model.figures) if not figures]
        if spare < 0 and words:
            longest = max(words, key=widths.__getitem__)
            widths[longest] = max(min(widths[longest], 110), widths[longest] + spare)
        for column, width in enumerate(widths):
            self.setColumnWidth(column, width + max(0, spare) // len(widths))

    def _open(self, index: QModelIndex) -> None:
        opens, links = self._opens, self.grid.links
        if opens and 0 <= index.row() < len(links) and (link := links[index.row()]) is not None:
            attempt(self, lambda: opens(link))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        name = key_name(event)
        if name in (ENTER, "Space") and self._opens:
            self._open(self.currentIndex())
        elif name in ("Up", "Down", "Home", "End", "PgUp", "PgDown"):
            super().keyPressEvent(event)
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._model.rows:
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme.colour("muted"))
                painter.drawText(
                    self.viewport().rect(),
                    _Align.AlignCenter | Qt.TextFlag.TextWordWrap,
                    self._empty,
                )
