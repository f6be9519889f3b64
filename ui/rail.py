"""The rail at the window's left, which leads to the main screens."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent

from mjcalc.ui import theme
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.handlers import Handler
from mjcalc.ui.widgets.icons import draw_icon
from mjcalc.ui.widgets.layout import narrow
from mjcalc.ui.widgets.painted import CENTRE, draw_text


class RailButton(Button):
    def __init__(self, icon: str, text: str, handler: Handler, key: str) -> None:
        super().__init__(text, handler, key, "nav")
        self._icon = icon
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        narrow(self)

    def paintEvent(self, event: QPaintEvent) -> None:
        ink = "deep" if self.isChecked() else "mint"
        with QPainter(self) as painter:
            if self.isChecked() or self.isDown():
                painter.fillRect(self.rect(), theme.colour("paper" if self.isChecked() else "felt"))
            middle = self.height() // 2
            draw_icon(painter, self._icon, QRect(0, middle - 24, self.width(), 28), ink)
            words = QRect(1, middle + 5, self.width() - 2, 20)
            draw_text(
                painter, words, self.text().replace("&&", "&"), 13, ink, CENTRE, self.isChecked()
            )
            self.paint_key(painter)
