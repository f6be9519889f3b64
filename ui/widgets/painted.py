"""Text for widgets that paint themselves."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter

from mjcalc.ui import theme

LEFT, CENTRE, RIGHT = (
    Qt.AlignmentFlag.AlignLeft,
    Qt.AlignmentFlag.AlignHCenter,
    Qt.AlignmentFlag.AlignRight,
)


def draw_text(
    painter: QPainter,
    box: QRect,
    text: str,
    size: int,
    colour: str = "ink",
    align: Qt.AlignmentFlag = LEFT,
    bold: bool = False,
) -> int:
    """One line, ending in … if it does not fit. Returns the width that it took."""
    painter.setFont(theme.font(size, bold))
    painter.setPen(theme.colour(colour))
    fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width())
    painter.drawText(box, align | Qt.AlignmentFlag.AlignVCenter, fitted)
    return painter.fontMetrics().horizontalAdvance(fitted)


def sign_colour(value: int) -> str:
    return "red" if value < 0 else "blue" if value else "muted"
