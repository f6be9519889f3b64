"""The list of a game's events so far. A tap on one opens it for correction."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QListWidget,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from mjcalc.documents import narration
from mjcalc.documents.figures import Signed
from mjcalc.game.events import Final
from mjcalc.game.flow import Step
from mjcalc.i18n import _
from mjcalc.ui import theme
from mjcalc.ui.widgets.button import ENTER, key_name
from mjcalc.ui.widgets.handlers import attempt
from mjcalc.ui.widgets.layout import scroll_by_touch
from mjcalc.ui.widgets.painted import RIGHT, draw_text
from mjcalc.ui.widgets.tapped_list import TappedList

_LINE = 20


class _Entry(QStyledItemDelegate):
    """Paints one event from its lines of text: the hand's name, a headline, then details."""

    def sizeHint(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QSize:
        return QSize(0, max(46, 12 + _LINE * index.data().count("\n")))

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        box: QRect = option.rect
        history = self.parent()
        assert isinstance(history, History)
        if index.row() == history.editing:
            painter.fillRect(box, theme.colour("cream"))
        painter.fillRect(box.left(), box.bottom(), box.width(), 1, theme.colour("paper"))
        history.paint_cursor(painter, index.row(), box)
        hand, headline, *details = index.data().split("\n")
        line = QRect(box.left() + 10, box.top() + 5, box.width() - 20, _LINE)
        for number, part in enumerate(hand.split(" ", 1) if hand.count(" ") == 1 else [hand]):
            draw_text(
                painter,
                line.translated(0, number * _LINE),
                part,
                13 if number else 14,
                "felt",
                bold=not number,
            )
        draw_text(painter, line, _("Fix"), 12, "muted", RIGHT)
        line.adjust(
            max(62, painter.fontMetrics().horizontalAdvance(hand) + 26 if hand.isascii() else 0),
            0,
            0,
            0,
        )
        draw_text(painter, line.adjusted(0, 0, -30, 0), headline, 15)
        for number, detail in enumerate(details, 1):
            draw_text(painter, line.translated(0, number * _LINE), detail, 13, "muted")


class History(TappedList, QListWidget):
    def __init__(self, opens: Callable[[int], object]) -> None:
        super().__init__()
        self._opens = opens
        self._shown: list[str] = []
        self.editing: int | None = None
        self.setItemDelegate(_Entry(self))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        scroll_by_touch(self)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)

    def show_steps(
        self, steps: Sequence[Step], names: Sequence[str], editing: int | None = None
    ) -> None:
        entries = []
        for step in steps:
            moved = "  ".join(
                f"{name} {Signed(delta)}"
                for name, delta in zip(names, step.deltas, strict=True)
                if delta
            )
            details = (
                narration.details(step, names)
                if step.awards
                else [moved, *narration.details(step, names)]
            )
            is_result = isinstance(step.event, Final)
            entries.append(
                "\n".join(
                    [
                        _("Finished") if is_result else narration.hand_name(step.before),
                        narration.headline(step, names),
                        *filter(None, [*details, narration.chips_moved(step, names)]),
                    ]
                )
            )
        if entries != self._shown:
            self._shown = entries
            self.clear()
            self.addItems(entries)
            self.scrollToBottom()
        self.setCurrentRow(-1 if editing is None else editing)
        if editing != self.editing:
            self.editing = editing
            self.viewport().update()

    def enter(self) -> None:
        self.setFocus()
        self.setCurrentRow(self.count() - 1)

    def open_at(self, index: QModelIndex) -> None:
        if (row := index.row()) >= 0:
            attempt(self, lambda: self._opens(row))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        name = key_name(event)
        if name == ENTER and self.currentRow() >= 0:
            self.open_at(self.currentIndex())
        elif name in ("Up", "Down", "Home", "End"):
            super().keyPressEvent(event)
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.count():
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme.colour("muted"))
                text = _(
                    "Hands appear here as you enter them.\n\n"
                    "To enter only the result, just start typing the first score."
                )
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect(), flags, text)
