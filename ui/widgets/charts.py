"""Bars, lines and a heat map. Qt's own charts are GPL-only, so these paint themselves."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from mjcalc.i18n import _
from mjcalc.ui import theme
from mjcalc.ui.widgets.handlers import attempt
from mjcalc.ui.widgets.painted import CENTRE, RIGHT, draw_text

_STYLES = (
    ("felt", Qt.PenStyle.SolidLine),
    ("red", Qt.PenStyle.DashLine),
    ("blue", Qt.PenStyle.DotLine),
    ("amber", Qt.PenStyle.DashDotLine),
)


class Series(NamedTuple):
    name: str
    values: Sequence[int]


def round_ticks(low: int, high: int) -> range:
    """Return ticks covering both ends: about five steps of 1, 2 or 5 times a power of ten."""
    wanted = max(1, ceil((high - low) / 5))
    power = 10 ** (len(str(wanted)) - 1)
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= wanted)
    return range(low // step * step, max(high, low + 1) + step, step)


class _Chart(QWidget):
    def __init__(self, title: str) -> None:
        super().__init__()
        self.title = title
        self.setAccessibleName(title)
        self.setMinimumHeight(150)

    def has_data(self) -> bool:
        raise NotImplementedError

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme.colour("line"))
            painter.setBrush(theme.colour("card"))
            painter.drawRoundedRect(self.rect().toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 10, 10)
            draw_text(
                painter, QRect(14, 6, self.width() - 28, 26), self.title, 15, "felt", bold=True
            )
            if self.has_data():
                self.draw(painter)
            else:
                draw_text(painter, self.rect(), _("Nothing to show yet."), 15, "muted", CENTRE)


class _Axes(_Chart):
    def __init__(self, title: str, figure: Callable[[int], object]) -> None:
        super().__init__(title)
        self._figure = figure
        self.labels: Sequence[str] = ()

    @property
    def plot(self) -> QRect:
        return self.rect().adjusted(84, 44, -22, -30)

    def draw_axes(
        self, painter: QPainter, values: Sequence[int], x_of: Callable[[int], float]
    ) -> Callable[[int], float]:
        """Draw the grid and its labels. Return the function that maps a value to its y."""
        plot, ticks = self.plot, round_ticks(min(0, *values), max(0, *values))

        def y_of(value: int) -> float:
            return plot.bottom() - plot.height() * (value - ticks[0]) / (ticks[-1] - ticks[0])

        for tick in ticks:
            y = round(y_of(tick))
            painter.fillRect(
                plot.left(), y, plot.width(), 1, theme.colour("line" if tick else "muted")
            )
            draw_text(
                painter,
                QRect(2, y - 9, plot.left() - 8, 18),
                str(self._figure(tick)),
                12,
                "muted",
                RIGHT,
            )
        room = 14 + max(painter.fontMetrics().horizontalAdvance(text) for text in self.labels[-40:])
        for index in range(0, len(self.labels), ceil(len(self.labels) * room / plot.width())):
            draw_text(
                painter,
                QRect(round(x_of(index)) - 50, plot.bottom() + 6, 100, 18),
                self.labels[index],
                12,
                "muted",
                CENTRE,
            )
        return y_of


class BarChart(_Axes):
    """A bar chart. A tap on a bar passes its index to `opens`."""

    def __init__(
        self, title: str, figure: Callable[[int], object], opens: Callable[[int], object]
    ) -> None:
        super().__init__(title, figure)
        self._opens = opens
        self.values: Sequence[int] = ()

    def show_bars(self, labels: Sequence[str], values: Sequence[int]) -> None:
        self.labels, self.values = labels, values
        self.update()

    def has_data(self) -> bool:
        return any(self.values)

    def draw(self, painter: QPainter) -> None:
        slot = self.plot.width() / len(self.values)
        width = min(slot * 0.75, 70) if slot > 3 else slot

        def x_of(index: int) -> float:
            return self.plot.left() + slot * (index + 0.5)

        y_of = self.draw_axes(painter, self.values, x_of)
        for index, value in enumerate(self.values):
            bar = QRectF(x_of(index) - width / 2, y_of(value), width, y_of(0) - y_of(value))
            painter.fillRect(bar.normalized(), theme.colour("felt" if value > 0 else "red"))
            if slot > 70 and value > 0:
                draw_text(
                    painter,
                    QRect(round(x_of(index)) - 50, round(bar.top()) - 19, 100, 18),
                    str(self._figure(value)),
                    12,
                    "ink",
                    CENTRE,
                )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        index = int(
            (event.position().x() - self.plot.left()) * len(self.values) // self.plot.width()
        )
        if self.has_data() and 0 <= index < len(self.values):
            attempt(self, lambda: self._opens(index))


class LineChart(_Axes):
    series: Sequence[Series] = ()

    def show_lines(self, labels: Sequence[str], series: Sequence[Series]) -> None:
        self.labels, self.series = labels, [each for each in series if len(each.values) > 1]
        self.update()

    def has_data(self) -> bool:
        return bool(self.series)

    def draw(self, painter: QPainter) -> None:
        plot = self.plot

        def x_of(index: int) -> float:
            return plot.left() + plot.width() * index / (len(self.labels) - 1)

        extremes = [extreme(each.values) for each in self.series for extreme in (min, max)]
        y_of = self.draw_axes(painter, extremes, x_of)
        right = plot.right()
        for each, (colour, dashes) in reversed(list(zip(self.series, _STYLES, strict=False))):
            right -= (
                draw_text(painter, QRect(right - 90, 8, 90, 22), each.name, 13, colour, RIGHT) + 42
            )
            every = ceil(len(each.values) / plot.width())  # more points than pixels only cost time
            indexes = [*range(0, len(each.values) - 1, every), len(each.values) - 1]
            points = [QPointF(x_of(index), y_of(each.values[index])) for index in indexes]
            painter.setPen(QPen(theme.colour(colour), 2 if len(points) < 150 else 1, dashes))
            painter.drawLine(right + 12, 20, right + 38, 20)
            painter.drawPolyline(points)


class HeatMap(_Chart):
    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.cells: Mapping[tuple[int, int], int] = {}
        self._rows: Sequence[str] = ()
        self._columns: Sequence[int] = ()

    def show_cells(
        self, rows: Sequence[str], columns: Sequence[int], cells: Mapping[tuple[int, int], int]
    ) -> None:
        self._rows, self._columns, self.cells = rows, columns, cells
        self.update()

    def has_data(self) -> bool:
        return bool(self.cells)

    def draw(self, painter: QPainter) -> None:
        width, height = (
            (self.width() - 60) // len(self._columns),
            (self.height() - 64) // len(self._rows),
        )
        most = max(self.cells.values())
        for across, column in enumerate(self._columns):
            if width > 16 or across % 2 == 0:
                box = QRect(48 + across * width, 34, width, 18)
                draw_text(painter, box, str(column), 12, "muted", CENTRE, elides=False)
        for down, name in enumerate(self._rows):
            draw_text(painter, QRect(8, 54 + down * height, 36, height), name, 13, "muted", CENTRE)
            for across, column in enumerate(self._columns):
                box, count = (
                    QRect(48 + across * width, 54 + down * height, width - 2, height - 2),
                    self.cells.get((down, column), 0),
                )
                shade = QColor(theme.colour("felt" if count else "paper"))
                shade.setAlphaF(0.15 + 0.85 * count / most if count else 1)
                painter.fillRect(box, shade)
                if count:
                    draw_text(
                        painter,
                        box,
                        str(count),
                        12 if count < 100 else 10,
                        "card" if count > 0.55 * most else "ink",
                        CENTRE,
                    )
