"""Lists whose rows open on a tap. The screen decides what is highlighted, never the pointer."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QModelIndex, QPoint, QRect, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QAbstractItemView

from mjcalc.ui import theme
from mjcalc.ui.widgets.button import SLIP_PIXELS
from mjcalc.ui.widgets.composing import WithoutIme

if TYPE_CHECKING:  # as for WithoutIme
    _View = QAbstractItemView
else:
    _View = object


class TappedList(WithoutIme, _View):
    """A mixin that calls `open_at` for a tap, but not a swipe. List it before the view class."""

    _pressed: tuple[int, QPoint] | None = None

    def open_at(self, index: QModelIndex) -> None:
        raise NotImplementedError

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            place = event.position().toPoint()
            self._pressed = self.indexAt(place).row(), place

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._pressed = None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Ignore a drag, since Qt would select the row under it."""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed, place = self._pressed, None, event.position().toPoint()
        index = self.indexAt(place)
        # In a swipe the same row stays under the finger.
        if pressed and pressed[0] == index.row() and abs((place - pressed[1]).y()) <= SLIP_PIXELS:
            self.setCurrentIndex(index)
            self.open_at(index)

    def paint_cursor(self, painter: QPainter, row: int, box: QRect) -> None:
        """Outline the row if it is the one that Enter would open."""
        if self.hasFocus() and row == self.currentIndex().row():
            painter.setPen(QPen(theme.colour("gold"), 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(box.adjusted(1, 1, -1, -1))
