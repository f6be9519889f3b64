"""A plate: the painted button for a table, a chair or a person on the floor screen."""

from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPen

from mjcalc.ui import theme
from mjcalc.ui.widgets.actions import Action
from mjcalc.ui.widgets.button import Button, key_name
from mjcalc.ui.widgets.layout import narrow
from mjcalc.ui.widgets.painted import RIGHT, draw_text

ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
Tone = Literal["plain", "table", "empty", "leaving", "offered", "chosen"]
_FILL_AND_EDGE: dict[Tone, tuple[str, str]] = {
    "plain": ("card", "edge"),
    "table": ("line", "line"),
    "empty": ("paper", "edge"),
    "leaving": ("cream", "gold"),
    "offered": ("mint", "felt"),
    "chosen": ("felt", "felt"),
}


@dataclass(frozen=True)
class Face:
    """The texts and the tone that a plate shows."""

    name: str = ""
    """The accessible name, which tests and screen readers use. It is not painted."""
    title: str = ""
    corner: str = ""
    line: str = ""
    flag: str = ""
    tone: Tone = "plain"


class ArrowButton(Button):
    """A button that reports arrow keys, so that the floor screen can focus its neighbour."""

    arrow_pressed = Signal(str)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if key_name(event) in ARROWS:
            self.arrow_pressed.emit(key_name(event))
        else:
            super().keyPressEvent(event)


class Plate(ArrowButton):
    def __init__(self, action: Action) -> None:
        super().__init__("", action, role="place")
        self.face: Face | None = Face()
        narrow(self)

    def show_face(self, face: Face | None) -> None:
        if face != self.face:
            self.face = face
            self.setAccessibleName(face.name if face else "")
            self.setVisible(face is not None)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        face = self.face or Face()
        fill, edge = _FILL_AND_EDGE[face.tone]
        is_chosen, is_empty = face.tone == "chosen", face.tone == "empty"
        ink, soft = ("card", "mint") if is_chosen else ("faint" if is_empty else "ink", "muted")
        pen = QPen(theme.colour(edge), 2 if face.tone == "offered" else 1)
        pen.setStyle(Qt.PenStyle.DashLine if is_empty else Qt.PenStyle.SolidLine)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.colour("gold"), 3) if self.hasFocus() else pen)
            painter.setBrush(theme.colour(fill))
            painter.drawRoundedRect(self.rect().toRectF().adjusted(1.5, 1.5, -1.5, -1.5), 8, 8)
            upper, lower = QRect(9, 3, self.width() - 18, 24), QRect(9, 26, self.width() - 18, 18)
            taken = draw_text(painter, upper, face.corner, 14, soft if is_chosen else "felt", RIGHT)
            draw_text(
                painter, upper.adjusted(0, 0, -taken, 0), face.title, 16, ink, bold=not is_empty
            )
            taken = draw_text(
                painter, lower, face.flag, 13, ink if is_chosen else "amber", RIGHT, True
            )
            draw_text(painter, lower.adjusted(0, 0, -taken - 2, 0), face.line, 12, soft)
