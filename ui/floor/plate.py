"""The floor's painted buttons: a plate for a person or a chair, and a card's head and steps."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPen

from mjcalc.desk.floor.marks import Mark
from mjcalc.ui import theme
from mjcalc.ui.widgets.badges import draw_marks, marks_width
from mjcalc.ui.widgets.button import Button, key_name
from mjcalc.ui.widgets.handlers import Handler
from mjcalc.ui.widgets.icons import draw_icon
from mjcalc.ui.widgets.layout import narrow
from mjcalc.ui.widgets.painted import CENTRE, RIGHT, draw_text, text_width

ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
Look = Literal["plain", "empty", "offered", "chosen", "main", "urgent", "outlined", "idle"]
_FILL_AND_INK: dict[Look, tuple[str, str]] = {
    "plain": ("card", "ink"),
    "empty": ("card", "felt"),
    "offered": ("mint", "felt"),
    "chosen": ("felt", "card"),
    "main": ("mint", "felt"),
    "urgent": ("butter", "amber"),
    "outlined": ("card", "ink"),
    "idle": ("card", "faint"),
}
_ROOMY_FROM = 210


class Face(NamedTuple):
    """What a plate shows."""

    title: str = ""
    corner: str = ""
    marks: tuple[Mark, ...] = ()
    look: Look = "plain"
    name: str = ""
    """The accessible name, if the title does not tell this plate from others."""


def _shortened(mark: Mark) -> Mark:
    return mark._replace(words=mark.short or mark.words)


def crowded_out(marks: Sequence[Mark], size: int, room: int) -> Mark | None:
    """Return an alert that the marks before it leave no room for. It takes the corner instead."""
    for count, mark in enumerate(marks[1:], 2):
        if mark.tone == "alert" and marks_width([*map(_shortened, marks[:count])], size) > room:
            return mark
    return None


class Plate(Button):
    """A painted button. It reports arrow keys, so that the floor can focus its neighbour."""

    arrow_pressed = Signal(str)

    def __init__(self, handler: Handler) -> None:
        super().__init__("", handler, role="tile")
        self.face: Face | None = Face()
        narrow(self)

    def show_face(self, face: Face | None) -> None:
        if face != self.face:
            self.face = face
            self.setAccessibleName(face.name or face.title if face else "")
            self.setAccessibleDescription(
                " ".join([*(m.words for m in face.marks), face.corner]) if face else ""
            )
            self.setVisible(face is not None)
            self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if key_name(event) in ARROWS:
            self.arrow_pressed.emit(key_name(event))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.paint_face(painter, self.face or Face())
            if self.hasFocus():
                painter.setPen(QPen(theme.colour("gold"), 3))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(self.rect().adjusted(2, 2, -2, -2), 6, 6)
            self.paint_key(painter)

    def paint_face(self, painter: QPainter, face: Face) -> None:
        fill, ink = _FILL_AND_INK[face.look]
        if face.look in ("offered", "chosen") or self.isDown():
            painter.fillRect(self.rect(), theme.colour("line" if self.isDown() else fill))
        painter.fillRect(0, self.height() - 1, self.width(), 1, theme.colour("sand"))
        if self.x() > self.width() // 2:  # the right one of two abreast
            painter.fillRect(0, 0, 1, self.height(), theme.colour("sand"))
        inset = 12 if self.width() >= _ROOMY_FROM else 5
        line, soft = self.rect().adjusted(inset, 0, -inset, 0), "mint" if ink == "card" else "muted"
        size = max(14, min(24, self.height() * 2 // 5, self.width() // 7))
        small, marks = max(11, size * 2 // 3), QRect(line)
        beside = text_width(face.title, size) + 8
        room = line.width() - beside - text_width(face.corner, small + 1)
        if face.marks and marks_width(face.marks, small) > room:
            size, small = min(size, self.height() * 3 // 8 + 1), min(small, self.height() // 4 + 1)
            line.setHeight(self.height() * 11 // 20)
            marks.setTop(line.bottom() - 2)
        else:
            marks.setLeft(line.left() + beside)
        if raised := crowded_out(face.marks, small, marks.width()):
            taken = marks_width([_shortened(raised)], small)
            draw_marks(painter, line.adjusted(line.width() - taken, 0, 0, 0), [raised], small)
        else:
            taken = draw_text(painter, line, face.corner, small + 1, soft, RIGHT)
        draw_text(painter, line.adjusted(0, 0, -taken, 0), face.title, size, ink)
        draw_marks(painter, marks, [mark for mark in face.marks if mark != raised], small)


class StepButton(Plate):
    """A button at the foot of a table's card. One without a title shows three dots."""

    def paint_face(self, painter: QPainter, face: Face) -> None:
        fill, ink = _FILL_AND_INK[face.look]
        painter.setPen(theme.colour("edge" if fill == "card" else fill))
        painter.setBrush(theme.colour("line" if self.isDown() else fill))
        painter.drawRoundedRect(self.rect().toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
        if face.title:
            size = 14 if self.width() < 170 else max(15, min(20, self.height() // 3))
            words = self.rect().adjusted(3, 0, -3, 0)
            draw_text(painter, words, face.title, size, ink, CENTRE, fill != "card")
        else:
            draw_icon(painter, "more", self.rect(), "ink", 22)


class Head(Plate):
    """A table's name, rules and state, on the colour of that state."""

    def __init__(self, handler: Handler) -> None:
        super().__init__(handler)
        self.about, self.colours = "", ("sand", "muted")

    def paint_face(self, painter: QPainter, face: Face) -> None:
        fill, ink = self.colours
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour(fill))
        painter.drawRoundedRect(self.rect().adjusted(0, 0, 0, 20), 10, 10)
        size, inset = min(28, self.height() // 2), 12 if self.width() >= _ROOMY_FROM else 6
        line, small = self.rect().adjusted(inset, 0, -inset, 0), max(13, size * 2 // 3)
        state = draw_text(painter, line, face.corner, small + 1, ink, RIGHT, True)
        line.setRight(line.right() - state - 6)
        line.setLeft(line.left() + draw_text(painter, line, face.title, size, ink, bold=True) + 8)
        if line.width() > 2 * small:
            draw_text(painter, line, self.about, small - 1, ink)
