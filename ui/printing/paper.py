"""Laying a document out on a roll or on A4. Sizes are a receipt printer's dots, at 203 dpi."""

from dataclasses import dataclass, replace
from math import ceil
from typing import Self

from PySide6.QtCore import QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QFont,
    QImage,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QTextDocument,
)

from mjcalc.documents.markup import as_html
from mjcalc.documents.model import Document
from mjcalc.shop.printing import Paper
from mjcalc.ui import theme
from mjcalc.ui.printing.page_breaks import keep_headings_with_their_tables, with_next_break

DPI = 203
DOTS_PER_MM = DPI / 25.4
_STAMP_DOTS = 220
_SMALLEST_FONT = 12
_FOOT_FONT = 24
_LONGEST_ROLL_PAGE = 16048
_A4_HEIGHT = 2376


@dataclass(frozen=True)
class _Stock:
    """A kind of paper: its width, its printable width, its type size and its top margin."""

    millimetres: int
    dots: int
    font_size: int
    margin_above: int

    def for_width(self, dots: int) -> Self:
        """Return this stock at another width. The type shrinks too, so lines break as previewed."""
        size = max(_SMALLEST_FONT, min(self.font_size, round(self.font_size * dots / self.dots)))
        return replace(self, dots=dots, font_size=size)


_STOCKS: dict[Paper, _Stock] = {
    "80mm": _Stock(80, 576, 24, 24),
    "58mm": _Stock(58, 384, 20, 24),
    "a4": _Stock(210, 1440, 30, 110),
}


def usual_dots(paper: Paper) -> int:
    return _STOCKS[paper].dots


class Layout:
    """A document laid out in pages. `dots` and `height` are the printable area, if it is known."""

    def __init__(
        self, document: Document, paper: Paper, dots: int | None = None, height: int | None = None
    ) -> None:
        self._stock = stock = _STOCKS[paper].for_width(dots) if dots else _STOCKS[paper]
        self._is_roll, self._title = paper != "a4", document.title
        document = document.narrowed() if self._is_roll else document
        self.text = QTextDocument()
        self.text.setDocumentMargin(0)
        self.text.setUseDesignMetrics(True)
        # Figures never wrap, so a wide table gets smaller type rather than losing a column.
        for size in range(stock.font_size, _SMALLEST_FONT - 1, -1):
            font = QFont(theme.font(size))
            font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
            for feature in ("locl", "liga"):  # a substituted glyph has no character in a PDF
                font.setFeature(QFont.Tag.fromString(feature), 0)
            self.text.setDefaultFont(font)
            self.text.setHtml(as_html(document, size, _STAMP_DOTS))
            self.text.setTextWidth(stock.dots)
            if self.text.size().width() <= stock.dots + 1:
                break
        self.page_height = ceil(self.text.size().height()) + 8
        page = height or (_LONGEST_ROLL_PAGE if self._is_roll else _A4_HEIGHT)
        longest = page - 2 * stock.margin_above
        if not self._is_roll or self.page_height > longest:
            self.page_height = longest
            self._paginate()
            while broken := with_next_break(document, self.text):
                document = broken
                self.text.setHtml(as_html(document, size, _STAMP_DOTS))
                self._paginate()

    def _paginate(self) -> None:
        self.text.setPageSize(QSizeF(self._stock.dots, self.page_height))
        keep_headings_with_their_tables(self.text, 7 * self._stock.font_size)

    @property
    def dots(self) -> int:
        return self._stock.dots

    @property
    def pages(self) -> range:
        return range(self.text.pageCount())

    def page_layout(self) -> QPageLayout:
        size = QPageSize(QPageSize.PageSizeId.A4)
        if self._is_roll:
            length = max(
                (self.page_height + 2 * self._stock.margin_above) / DOTS_PER_MM,
                self._stock.millimetres + 1,
            )
            size = QPageSize(
                QSizeF(self._stock.millimetres, length),
                QPageSize.Unit.Millimeter,
                "",
                QPageSize.SizeMatchPolicy.ExactMatch,
            )
        return QPageLayout(size, QPageLayout.Orientation.Portrait, QMarginsF())

    def _draw(self, painter: QPainter, page: int) -> None:
        painter.translate(0, -page * self.page_height)
        self.text.drawContents(
            painter, QRectF(0, page * self.page_height, self._stock.dots, self.page_height)
        )

    def _draw_foot(self, painter: QPainter, page: int) -> None:
        """Draw the title and page number, so that loose sheets can be put back in order."""
        font = self.text.defaultFont()
        font.setPixelSize(_FOOT_FONT)
        painter.setFont(font)
        place = QRectF(0, self.page_height + _FOOT_FONT, self._stock.dots, 2 * _FOOT_FONT)
        words = f"{self._title}　{page + 1} / {len(self.pages)}"
        painter.drawText(place, Qt.AlignmentFlag.AlignHCenter, words)

    def image(self, page: int) -> QImage:
        """Return one page's printable area as an image, a pixel for each dot."""
        image = QImage(self._stock.dots, self.page_height, QImage.Format.Format_RGB32)
        image.fill(Qt.GlobalColor.white)
        with QPainter(image) as painter:
            self._draw(painter, page)
        return image

    def paint_onto(self, device: QPagedPaintDevice) -> bool:
        """Paint every page, centred and shrunk to fit. Return False if the device refused."""
        painter = QPainter()
        if not painter.begin(device):
            return False
        scale = min(device.logicalDpiX() / DPI, device.width() / self._stock.dots)
        for page in self.pages:
            if page:
                device.newPage()
            painter.resetTransform()
            painter.scale(scale, scale)
            painter.translate(
                (device.width() / scale - self._stock.dots) / 2, self._stock.margin_above
            )
            if len(self.pages) > 1 and not self._is_roll:
                self._draw_foot(painter, page)
            self._draw(painter, page)
        return painter.end()
