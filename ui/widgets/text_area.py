"""A field for a longer text, which grows so that all of it is in sight."""

from math import ceil

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QPlainTextEdit, QScrollArea

from mjcalc.ui.widgets.composing import KeepsComposing
from mjcalc.ui.widgets.fields import is_shortcut
from mjcalc.ui.widgets.handlers import lineage
from mjcalc.ui.widgets.layout import finish_layout, narrow


class TextArea(KeepsComposing, QPlainTextEdit):
    def __init__(self, text: str = "", hint: str = "", least_lines: int = 1) -> None:
        super().__init__()
        self._least_lines, self._height = least_lines, 0
        self.setPlainText(text)
        self.setPlaceholderText(hint)
        self.setTabChangesFocus(True)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(8)
        narrow(self)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.textChanged.connect(self._fit)
        self.cursorPositionChanged.connect(lambda: QTimer.singleShot(0, self, self._follow_caret))

    def text(self) -> str:
        return self.toPlainText()

    def _fit(self) -> None:
        document = self.document()
        blocks = map(document.findBlockByNumber, range(document.blockCount()))
        lines = sum(self.blockBoundingRect(block).height() for block in blocks)
        least = self._least_lines * self.fontMetrics().lineSpacing()
        edges = self.contentsMargins()
        around = document.documentMargin() + edges.top() + edges.bottom() + 2
        if (height := ceil(max(lines, least) + around)) != self._height:
            self._height = height
            self.updateGeometry()
            QTimer.singleShot(0, self, self._follow_caret)

    def sizeHint(self) -> QSize:
        return QSize(0, self._height)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def _follow_caret(self) -> None:
        """Scroll the page to the caret, since the field itself never scrolls."""
        area = next((each for each in lineage(self) if isinstance(each, QScrollArea)), None)
        if self.hasFocus() and area and (page := area.widget()):
            finish_layout()
            caret = self.viewport().mapTo(page, self.cursorRect().center())
            area.ensureVisible(caret.x(), caret.y())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_shortcut(event):
            event.ignore()
        else:
            super().keyPressEvent(event)
