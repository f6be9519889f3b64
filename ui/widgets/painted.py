"""Text for widgets that paint themselves."""

from functools import lru_cache

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QStaticText

from mjcalc.ui import theme

LEFT, CENTRE, RIGHT = (
    Qt.AlignmentFlag.AlignLeft,
    Qt.AlignmentFlag.AlignHCenter,
    Qt.AlignmentFlag.AlignRight,
)


@lru_cache(maxsize=1024)
def _shaped(text: str, size: int, bold: bool, room: int | None) -> tuple[QStaticText, int, int]:
    """Return a shaped line, its width and its height. Cached, since shaping kanji is slow."""
    font = theme.font(size, bold)
    line = QStaticText(text)
    line.setTextFormat(Qt.TextFormat.PlainText)
    line.prepare(font=font)
    if room is not None and line.size().width() > room:
        line.setText(QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, room))
        line.prepare(font=font)
    taken = line.size().toSize()
    return line, taken.width(), taken.height()


def text_width(text: str, size: int, bold: bool = False) -> int:
    return _shaped(text, size, bold, None)[1]


def draw_text(
    painter: QPainter,
    box: QRect,
    text: str,
    size: int,
    colour: str = "ink",
    align: Qt.AlignmentFlag = LEFT,
    bold: bool = False,
    elides: bool = True,
) -> int:
    """Draw one line of text, ending in … if it does not fit. Return the width that it took."""
    if not text:
        return 0
    painter.setFont(theme.font(size, bold))
    painter.setPen(theme.colour(colour))
    return draw_line(
        painter, (box.x(), box.y(), box.width(), box.height()), text, size, align, bold, elides
    )


def draw_line(
    painter: QPainter,
    box: tuple[int, int, int, int],
    text: str,
    size: int,
    align: Qt.AlignmentFlag,
    bold: bool,
    elides: bool,
) -> int:
    """Draw like `draw_text`, but with the painter's font and pen: quicker for many cells."""
    left, top, room, tall = box
    line, width, height = _shaped(text, size, bold, room if elides else None)
    left += 0 if align is LEFT else room - width if align is RIGHT else (room - width) // 2
    painter.drawStaticText(left, top + (tall - height) // 2, line)
    return width


def sign_colour(value: int) -> str:
    return "red" if value < 0 else "blue" if value else "muted"
