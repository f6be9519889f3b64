"""A player's card: who they are, what they have, and what the entry would do to them."""

from dataclasses import dataclass

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy

from mjcalc.documents.figures import Signed
from mjcalc.i18n import _
from mjcalc.ui import theme
from mjcalc.ui.widgets.actions import Action
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.painted import CENTRE, RIGHT, draw_text, sign_colour

CHAIR_KEYS = "ASDF"


@dataclass(frozen=True)
class Face:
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
    def __init__(self, chair: int, action: Action) -> None:
        super().__init__("", action, CHAIR_KEYS[chair], "tile")
        self.face = Face()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(108)
        self.setStyleSheet("min-height: 108px")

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
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("red" if face.is_dealer else "paper"))
            painter.drawRoundedRect(12, 10, 28, 28, 6, 6)
            draw_text(
                painter,
                QRect(12, 10, 28, 28),
                face.wind[:1],
                17,
                "card" if face.is_dealer else "ink",
                CENTRE,
                True,
            )
            draw_text(painter, QRect(0, 3, width - 9, 14), self.key, 11, "muted", RIGHT)
            draw_text(painter, QRect(48, 10, width - 70, 28), face.name, 19, bold=True)
            taken = draw_text(painter, QRect(13, 38, width - 26, 40), face.figure, 32, bold=True)
            if face.delta:
                draw_text(
                    painter,
                    QRect(17 + taken, 42, width - 30 - taken, 36),
                    str(Signed(face.delta)),
                    21,
                    sign_colour(face.delta),
                    RIGHT,
                    True,
                )
            chips = f"{_('Chips')} {Signed(face.chips)}" if face.chips or face.chips_delta else ""
            if face.chips_delta:
                chips += f" → {Signed(face.chips + face.chips_delta)}"
            taken = draw_text(painter, QRect(13, 78, width - 26, 24), chips, 14, "muted", RIGHT)
            words = QRect(13, 78, width - 30 - taken, 24)
            draw_text(
                painter,
                words,
                face.role or face.note,
                16 if face.role else 14,
                "felt" if face.role else "amber",
                bold=bool(face.role),
            )
