"""A player's card: their name, their score, and what the drafted event would change."""

from dataclasses import dataclass

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy

from mjcalc.documents.figures import Signed
from mjcalc.i18n import _
from mjcalc.ui import theme
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.handlers import Handler
from mjcalc.ui.widgets.painted import CENTRE, RIGHT, draw_text, sign_colour

CHAIR_KEYS = "ASDF"


@dataclass(frozen=True)
class Face:
    """What a seat card shows. `role` is the seat's part in the draft, and hides `note`."""

    name: str = ""
    wind: str = ""
    is_dealer: bool = False
    figure: str = ""
    role: str = ""
    delta: int = 0
    chips: int = 0
    chips_delta: int = 0
    note: str = ""


class SeatCard(Button):
    def __init__(self, chair: int, handler: Handler) -> None:
        super().__init__("", handler, CHAIR_KEYS[chair], "seat")
        self.face = Face()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_face(self, face: Face) -> None:
        self.face = face
        self.setAccessibleName(face.name)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        face, width = self.face, self.width()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            edge = "gold" if self.hasFocus() else "felt" if face.role else "edge"
            painter.setPen(QPen(theme.colour(edge), 1 if edge == "edge" else 3))
            painter.setBrush(theme.colour("mint" if face.role or self.isDown() else "card"))
            painter.drawRoundedRect(self.rect().toRectF().adjusted(1.5, 1.5, -1.5, -1.5), 10, 10)
            self.paint_key(painter)
            (self._paint_tall if self.height() > 100 else self._paint_low)(painter, face, width)

    def _paint_tall(self, painter: QPainter, face: Face, width: int) -> None:
        _wind(painter, QRect(12, 10, 28, 28), face)
        draw_text(painter, QRect(48, 10, width - 70, 28), face.name, 19, bold=True)
        _score(painter, QRect(13, 38, width - 26, 40), face, 32 if width > 240 else 25)
        _notes(painter, QRect(13, 78, width - 26, 24), face, 14)

    def _paint_low(self, painter: QPainter, face: Face, width: int) -> None:
        _wind(painter, QRect(8, 5, 19, 19), face)
        draw_text(painter, QRect(32, 4, width - 52, 20), face.name, 15, bold=True)
        _score(painter, QRect(9, 22, width - 18, 24), face, 21)
        _notes(painter, QRect(9, 45, width - 18, 16), face, 11)


def _wind(painter: QPainter, box: QRect, face: Face) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour("red" if face.is_dealer else "paper"))
    painter.drawRoundedRect(box, 6, 6)
    ink = "card" if face.is_dealer else "ink"
    draw_text(painter, box, face.wind[:1], box.height() * 5 // 8, ink, CENTRE, True)


def _score(painter: QPainter, box: QRect, face: Face, size: int) -> None:
    draw_text(painter, box, face.figure, size, bold=True)
    if face.delta:
        delta, ink = str(Signed(face.delta)), sign_colour(face.delta)
        draw_text(painter, box, delta, max(16, size * 2 // 3), ink, RIGHT, True)


def _notes(painter: QPainter, box: QRect, face: Face, size: int) -> None:
    chips = f"{_('Chips')} {Signed(face.chips)}" if face.chips or face.chips_delta else ""
    if face.chips_delta:
        chips += f" → {Signed(face.chips + face.chips_delta)}"
    words = box.adjusted(0, 0, -4 - draw_text(painter, box, chips, size, "muted", RIGHT), 0)
    if face.role:
        draw_text(painter, words, face.role, size + 2, "felt", bold=True)
    else:
        draw_text(painter, words, face.note, size, "amber")
