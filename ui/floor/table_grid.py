"""The area of the floor that the tables' cards fill."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from mjcalc.ui.floor.table_card import TableCard, least_height
from mjcalc.ui.widgets.layout import discard, scroll_by_touch

_GAP = 6
_LEAST_WIDTH, _SCROLLING_WIDTH = 175, 230
_SCROLL_BAR = 16


def shape_for(count: int, width: int, height: int) -> tuple[int, int] | None:
    """Return the columns and rows that give the roomiest cards, or None if they cannot all fit."""
    rooms = {}
    for columns in range(1, count + 1):
        rows = -(-count // columns)
        across, down = (width + _GAP) // columns - _GAP, (height + _GAP) // rows - _GAP
        if across >= _LEAST_WIDTH and down >= least_height():
            rooms[columns, rows] = min(across, down * 6 // 5)
    return max(rooms, key=rooms.__getitem__, default=None)


class TableGrid(QScrollArea):
    """Lays cards out to fill its room. It scrolls only if they would be too small to use."""

    def __init__(self) -> None:
        super().__init__()
        self._cards: Sequence[TableCard] = ()
        self._page = QWidget()
        self.setWidget(self._page)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroll_by_touch(self)

    def lay_out(self, cards: Sequence[TableCard]) -> None:
        for old in self._cards:
            discard(old)
        self._cards = cards
        for card in cards:
            card.setParent(self._page)
            card.show()
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def _arrange(self) -> None:
        width, height, count = self.width(), self.height(), len(self._cards)
        if shape := shape_for(count, width, height):
            columns, rows = shape
        else:
            width -= _SCROLL_BAR
            columns = max(1, width // _SCROLLING_WIDTH)
            rows = -(-count // columns)
            height = rows * (least_height() + 8 + _GAP)
        self._page.resize(width, height)
        across, down = (width + _GAP) // columns, (height + _GAP) // max(rows, 1)
        for index, card in enumerate(self._cards):
            line, place = divmod(index, columns)
            card.setGeometry(place * across, line * down, across - _GAP, down - _GAP)
