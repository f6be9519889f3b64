"""Marks as small coloured pills. Each has its word, so the colour alone says nothing."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from mjcalc.desk.floor.marks import Mark, Tone
from mjcalc.ui import theme
from mjcalc.ui.widgets.painted import CENTRE, draw_text, text_width

_FILL_AND_INK: dict[Tone, tuple[str, str]] = {
    "plain": ("sand", "muted"),
    "good": ("mint", "felt"),
    "notice": ("butter", "amber"),
    "alert": ("rose", "red"),
}
_GAP = 3


def marks_width(marks: Sequence[Mark], size: int) -> int:
    return sum(text_width(mark.words, size, True) + size * 2 // 3 + _GAP for mark in marks)


def draw_marks(painter: QPainter, box: QRect, marks: Sequence[Mark], size: int = 12) -> None:
    """Draw marks from the left. If they do not fit they are shortened, and the last left out."""
    if not marks:
        return
    if marks_width(marks, size) > box.width():
        marks = [mark._replace(words=mark.short or mark.words) for mark in marks]
        size = size if marks_width(marks, size) <= box.width() else max(10, size - 2)
    left, height = box.left(), size + 7
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for number, mark in enumerate(marks):
        width, room = marks_width([mark], size) - _GAP, box.right() + 1 - left
        if width > room and number:
            draw_text(painter, QRect(left, box.top(), size, box.height()), "…", size, "muted")
            return
        pill = QRect(left, box.center().y() - height // 2, min(width, room), height)
        fill, ink = _FILL_AND_INK[mark.tone]
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour(fill))
        painter.drawRoundedRect(pill, height / 2, height / 2)
        draw_text(painter, pill, mark.words, size, ink, CENTRE, True)
        left += width + _GAP


class Badges(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.marks: Sequence[Mark] = ()
        self.setFixedHeight(22)

    def show_marks(self, marks: Sequence[Mark]) -> None:
        self.marks = marks
        self.setAccessibleDescription(" ".join(mark.words for mark in marks))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_marks(painter, self.rect(), self.marks)
