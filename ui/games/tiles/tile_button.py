"""A button that shows a tile."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy

from mjcalc.ui import theme
from mjcalc.ui.games.tiles.faces import Face, picture
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.handlers import Handler

WIDTH = 44
KEY_WIDTH = 51
_LEAST = QSize(30, 40)


class TileButton(Button):
    def __init__(self, face: Face, handler: Handler, width: int = WIDTH) -> None:
        super().__init__("", handler, role="piece")
        self.face = face
        self.setAccessibleName(str(face))
        self._size = QSize(width, round(width * 4 / 3))
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Maximum)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the keyboard types tiles instead

    def sizeHint(self) -> QSize:
        return self._size

    def minimumSizeHint(self) -> QSize:
        return _LEAST

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setOpacity(1 if self.isEnabled() else 0.22)
            width = min(self.width(), -(-self.height() * 3 // 4))
            face = picture(self.face, width, self.devicePixelRatioF())
            painter.drawPixmap((self.width() - width) // 2, 2 * self.isDown(), face)
            if self.hasFocus():
                painter.setPen(QPen(theme.colour("felt"), 3))
                painter.drawRoundedRect(self.rect().adjusted(1, 1, -2, -2), 5, 5)
