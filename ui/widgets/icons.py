"""The app's icons, as line drawings on a square of 24."""

from functools import cache

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPixmap

from mjcalc.ui import theme

_PATHS = {
    "floor": "M4 4h6.5v6.5H4zM13.5 4H20v6.5h-6.5zM4 13.5h6.5V20H4zM13.5 13.5H20V20h-6.5z",
    "yen": "M6.5 4l5.5 8 5.5-8M12 12v8M7.5 12.5h9M7.5 16h9",
    "sheet": "M5 3.5h14v17H5zM5 9h14M5 14.5h14M10 3.5v17",
    "bars": "M6 20v-7M12 20V5M18 20v-10",
    "menu": "M4 6.5h16M4 12h16M4 17.5h16",
    "person": "M12 4a4 4 0 1 0 0 8a4 4 0 1 0 0-8M4.5 20.5c1-7 14-7 15 0",
    "book": "M12 6C10 4 6 4 3.5 5v14C6 18 10 18 12 20c2-2 6-2 8.5-1V5C18 4 14 4 12 6v14",
    "sliders": "M4 7h16M4 17h16M9 4v6M15 14v6",
    "calculator": "M6 3h12v18H6zM9 7h6M9 12h.1M15 12h.1M9 17h.1M15 17h.1",
    "flag": "M6 21V4M6 5h12l-3 4 3 4H6",
    "undo": "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
    "redo": "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
    "more": "M5 12h.6M11.7 12h.6M18.4 12h.6",
}


@cache
def _pixmap(name: str, colour: str, pixels: int) -> QPixmap:
    drawing = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" width="{pixels}" '
        f'height="{pixels}"><path d="{_PATHS[name]}" fill="none" stroke="{theme.PALETTE[colour]}" '
        'stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
    picture = QPixmap()
    picture.loadFromData(drawing.encode())
    return picture


def draw_icon(painter: QPainter, name: str, box: QRect, colour: str, size: int = 24) -> None:
    """Draw an icon in the middle of a box."""
    place = QRect(0, 0, size, size)
    place.moveCenter(box.center())
    painter.drawPixmap(
        place, _pixmap(name, colour, round(size * painter.device().devicePixelRatioF()))
    )
