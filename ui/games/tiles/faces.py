"""Pictures of tiles, each drawn on a grid of 60 by 80."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QLinearGradient, QPainter, QPainterPath, QPen, QPixmap

from mjcalc.hand.tile_set import FLOWER_NAMES
from mjcalc.hand.tiles import COLOUR_NAMES, GREEN, HONOUR_FACES, RED, WHITE, Tile
from mjcalc.ui import theme

Face = Tile | str
"""A tile, a flower by its name, or "wild"."""

_INKS = {"k": "#1f2a44", "g": "#12703f", "r": "#c62828"}
_COLOUR_INKS = {"red": "#d21f1f", "blue": "#1565c0", "gold": "#7a5200"}
_FLOWER_INKS = {
    "plain": "#c2185b",
    "blue": "#1565c0",
    "gold": "#7a5200",
    "spring": "#c2185b",
    "summer": "#12703f",
    "autumn": "#d35400",
    "winter": "#1565c0",
}
_RAINBOW = ("#ffb3b3", "#ffe29a", "#c6f2b6", "#aee0ff", "#dcc2ff")

# For each rank: the size of one mark, then each mark's x, y and ink.
_CIRCLES = {
    1: (21, "30,40,r"),
    2: (12, "30,24,g 30,56,k"),
    3: (9.5, "15,18,k 30,40,r 45,62,g"),
    4: (10, "18,24,k 42,24,g 18,56,g 42,56,k"),
    5: (9, "16,19,k 44,19,g 30,40,r 16,61,g 44,61,k"),
    6: (8.5, "19,17,g 41,17,g 19,45,r 41,45,r 19,64,r 41,64,r"),
    7: (7.3, "14,14,g 30,21,g 46,28,g 20,48,r 40,48,r 20,66,r 40,66,r"),
    8: (7.5, "20,14,k 40,14,k 20,31,k 40,31,k 20,49,k 40,49,k 20,66,k 40,66,k"),
    9: (7.5, "13,18,k 30,18,k 47,18,k 13,40,r 30,40,r 47,40,r 13,62,g 30,62,g 47,62,g"),
}
_BAMBOO = {
    2: (28, "30,23,g 30,57,g"),
    3: (28, "30,23,g 17,57,g 43,57,g"),
    4: (28, "18,23,g 42,23,g 18,57,g 42,57,g"),
    5: (28, "14,23,g 46,23,g 30,40,r 14,57,g 46,57,g"),
    6: (28, "14,23,g 30,23,g 46,23,g 14,57,g 30,57,g 46,57,g"),
    7: (19, "30,17,r 14,40,g 30,40,g 46,40,g 14,63,g 30,63,g 46,63,g"),
    8: (28, "11,23,g 23,25,g 37,25,g 49,23,g 11,57,g 23,55,g 37,55,g 49,57,g"),
    9: (19, "14,17,g 30,17,r 46,17,g 14,40,g 30,40,r 46,40,g 14,63,g 30,63,r 46,63,g"),
}
_EIGHT_BAMBOO_TILTS = (0, 26, -26, 0, 0, -26, 26, 0)


@lru_cache(maxsize=256)
def picture(face: Face, width: int, ratio: float) -> QPixmap:
    """Return a tile's picture, `width` logical pixels wide at the device pixel `ratio`."""
    pixmap = QPixmap(round(width * ratio), round(width * 4 / 3 * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    colour = face.colour if isinstance(face, Tile) else face
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(width / 60, width / 60)
        _body(painter, colour)
        painter.translate(1.5, 0.5)
        painter.scale(0.95, 0.93)
        if isinstance(face, Tile):
            _marks(painter, face)
        elif face == "wild":
            _disc(painter, 30, 40, 7, _INKS["r"])
        else:
            _flower(painter, face)
    return pixmap


def _body(painter: QPainter, colour: str) -> None:
    painter.setPen(QPen(QColor("#8d8670"), 1.2))
    painter.setBrush(theme.colour("gold"))
    painter.drawRoundedRect(QRectF(1, 4, 58, 75), 7, 7)
    shades = {"gold": ("#ffe9a3", "#e9bd4a"), "rainbow": _RAINBOW}.get(
        colour, ("#fffefa", "#f7f3e4")
    )
    gradient = QLinearGradient(0, 0, 60, 76)
    for index, shade in enumerate(shades):
        gradient.setColorAt(index / (len(shades) - 1), QColor(shade))
    painter.setBrush(QBrush(gradient))
    painter.drawRoundedRect(QRectF(1, 1, 58, 74), 7, 7)


def _glyph(
    painter: QPainter, text: str, box: QRectF, size: int, ink: str, bold: bool = True
) -> None:
    painter.setFont(theme.font(size, bold))
    painter.setPen(QColor(ink))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)


def _disc(painter: QPainter, x: float, y: float, radius: float, ink: str) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(ink))
    painter.drawEllipse(QPointF(x, y), radius, radius)


def _marks(painter: QPainter, tile: Tile) -> None:
    def ink(usual: str) -> str:
        return _COLOUR_INKS.get(tile.colour, _INKS[usual])

    if tile.suit == "m":
        _glyph(painter, "一二三四五六七八九"[tile.rank - 1], QRectF(0, 4, 60, 34), 31, ink("k"))
        _glyph(painter, "萬", QRectF(0, 38, 60, 36), 34, ink("r"))
    elif tile.suit == "z":
        face = "" if tile.kind == WHITE else HONOUR_FACES[tile.rank - 1]
        _glyph(
            painter, face, QRectF(0, 0, 60, 78), 46, ink({GREEN: "g", RED: "r"}.get(tile.kind, "k"))
        )
    elif tile.code == "1s":
        _bird(painter)
    else:
        size, marks = (_CIRCLES if tile.suit == "p" else _BAMBOO)[tile.rank]
        for index, mark in enumerate(marks.split()):
            x, y, usual = mark.split(",")
            if tile.suit == "p":
                for share, shade in ((1, ink(usual)), (0.68, "#fffefa"), (0.42, ink(usual))):
                    _disc(painter, int(x), int(y), size * share, shade)
            else:
                _stick(
                    painter,
                    int(x),
                    int(y),
                    size,
                    ink(usual),
                    _EIGHT_BAMBOO_TILTS[index] if tile.rank == 8 else 0,
                )
    if tile.colour != "plain":  # so that colour is never the only sign
        _disc(painter, 49, 11, 12.5, _COLOUR_INKS.get(tile.colour, "#6a3fb5"))
        _glyph(
            painter,
            str(COLOUR_NAMES[tile.colour])[0].upper(),
            QRectF(37, -1, 24, 23),
            18,
            "white",
            bold=False,
        )


def _stick(painter: QPainter, x: int, y: int, length: float, ink: str, tilt: int) -> None:
    painter.save()
    painter.translate(x, y)
    painter.rotate(tilt)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(ink))
    painter.drawRect(QRectF(-2.8, -length / 2, 5.6, length))
    for joint in (-length / 2, 0, length / 2):
        painter.drawRoundedRect(QRectF(-4.8, joint - 1.6, 9.6, 3.2), 1.6, 1.6)
    painter.fillRect(QRectF(-0.5, 2 - length / 2, 1, length - 4), QColor("#fffefa"))
    painter.restore()


def _bird(painter: QPainter) -> None:
    for x, y in ((10, 30), (15, 16), (30, 10), (45, 16), (50, 30)):
        painter.setPen(QPen(QColor(_INKS["g"]), 3))
        painter.drawLine(30, 48, x, y)
        _disc(painter, x, y, 6.5, _INKS["g"])
        _disc(painter, x, y, 2.6, "#ffd54f")
    painter.setPen(QPen(QColor(_INKS["r"]), 2.5))
    painter.drawLine(27, 62, 24, 75)
    painter.drawLine(34, 62, 37, 75)
    _disc(painter, 31, 55, 12, _INKS["k"])
    _disc(painter, 25, 40, 7, _INKS["k"])
    _disc(painter, 24, 39, 1.8, "white")
    beak = QPainterPath(QPointF(19, 38))
    beak.lineTo(10, 44)
    beak.lineTo(20, 44)
    painter.fillPath(beak, QColor(_INKS["r"]))


def _flower(painter: QPainter, flower: str) -> None:
    ink = _FLOWER_INKS[flower]
    for x, y in ((30, 43), (40, 50), (36, 62), (24, 62), (20, 50)):
        _disc(painter, x, y + 3, 7.5, ink)
    _disc(painter, 30, 56, 4.5, "#ffd54f")
    name = FLOWER_NAMES[flower].ja  # type: ignore[index]
    _glyph(painter, name, QRectF(0, 3, 60, 32), 30 if len(name) == 1 else 24, ink)
