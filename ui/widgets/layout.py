"""Shorthands for building layouts, labels and frames. A `role` selects a style in style.qss."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QPoint, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QBoxLayout,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QScrollArea,
    QScrollBar,
    QScroller,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

STRETCH = None
_CARDS_A_ROW = 7
_NESTED_LAYOUTS = 6
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
_Widget = TypeVar("_Widget", bound=QWidget)
_Box = TypeVar("_Box", bound=QBoxLayout)


def fill(box: _Box, parts: Iterable[Part]) -> _Box:
    """Add parts to a box. A (part, share) pair shares in the spare room; `STRETCH` is a gap."""
    for part in parts:
        item, share = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item, share)
        else:
            box.addWidget(item, share)
    return box


def _box(box: _Box, parts: Iterable[Part], gap: int, margin: int) -> _Box:
    box.setSpacing(gap)
    box.setContentsMargins(margin, margin, margin, margin)
    return fill(box, parts)


def row(*parts: Part, gap: int = 8, margin: int = 0) -> QHBoxLayout:
    return _box(QHBoxLayout(), parts, gap, margin)


def column(*parts: Part, gap: int = 8, margin: int = 0) -> QVBoxLayout:
    return _box(QVBoxLayout(), parts, gap, margin)


def grid(widgets: Iterable[QWidget], columns: int, gap: int = 6) -> QGridLayout:
    layout = QGridLayout()
    layout.setSpacing(gap)
    layout.setContentsMargins(0, 0, 0, 0)
    for index, widget in enumerate(widgets):
        layout.addWidget(widget, *divmod(index, columns))
    for index in range(columns):
        layout.setColumnStretch(index, 1)
    return layout


def holder(layout: QLayout, role: str = "", width: int = 0) -> QFrame:
    """Return a frame around a layout, so that it can be styled, sized or hidden as one widget."""
    frame = QFrame()
    frame.setProperty("role", role)
    frame.setLayout(layout)
    if width:
        frame.setFixedWidth(width)
    return frame


def card(*parts: Part, width: int = 0) -> QFrame:
    layout = column(*parts, gap=6)
    layout.setContentsMargins(12, 8, 12, 8)
    return holder(layout, "card", width)


class _Bar(QScrollBar):
    """A scroll bar that enables swiping only once shown: PySide never frees a gesture's type."""

    def __init__(self, area: QAbstractScrollArea) -> None:
        super().__init__()
        self._viewport: QWidget | None = area.viewport()

    def showEvent(self, event: QShowEvent) -> None:
        if self._viewport:
            QScroller.grabGesture(self._viewport)
            self._viewport = None


def scroll_by_touch(area: QAbstractScrollArea) -> None:
    area.setVerticalScrollBar(_Bar(area))
    area.setHorizontalScrollBar(_Bar(area))


def scrolled(layout: QLayout) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(holder(layout))
    scroll_by_touch(area)
    return area


def finish_layout() -> None:
    """Lay out new widgets at once, which Qt otherwise does a level at a time."""
    for _level in range(_NESTED_LAYOUTS):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def scroll_to(area: QScrollArea, widget: QWidget) -> None:
    """Scroll an area so that a widget in it, which may be new, starts at the top."""
    finish_layout()
    bar = area.verticalScrollBar()
    bar.setValue(bar.value() + widget.mapTo(area.viewport(), QPoint()).y())


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """Return a label that is always plain text, so that a name such as <b> stays a name."""
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setProperty("role", role)
    made.setWordWrap(wrap)
    return made


def empty_card(hint: str) -> QFrame:
    return card(STRETCH, row(STRETCH, label(hint, "muted"), STRETCH), STRETCH)


def narrow(widget: _Widget) -> _Widget:
    """Make a widget take the width that it is given, so a long name cannot stretch the window."""
    policy = widget.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
    policy.setVerticalPolicy(QSizePolicy.Policy.Fixed)
    widget.setSizePolicy(policy)
    return widget


def keeping_room(widget: _Widget) -> _Widget:
    """Make a widget keep its room while hidden, so that nothing else moves."""
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    widget.setSizePolicy(policy)
    return widget


def between(widget: _Widget, least: int, most: int) -> _Widget:
    """Keep a widget's width, which follows its share of the window, within these limits."""
    widget.setMinimumWidth(least)
    widget.setMaximumWidth(most)
    return widget


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        for styled in (widget, *widget.findChildren(QLabel)):
            styled.style().unpolish(styled)
            styled.style().polish(styled)


def say(target: QLabel, text: str, role: str) -> None:
    """Set a label's text and its style."""
    target.setText(text)
    set_role(target, role)


def discard(widget: QWidget) -> None:
    widget.hide()
    widget.deleteLater()


class Slot(QWidget):
    """A place whose content is rebuilt as a whole."""

    def __init__(self) -> None:
        super().__init__()
        self._box = column()
        self._content: QWidget | None = None
        self.setLayout(self._box)

    def put(self, content: QWidget | QLayout) -> None:
        if self._content:
            self._box.removeWidget(self._content)
            discard(self._content)
        self._content = holder(content) if isinstance(content, QLayout) else content
        self._box.addWidget(self._content)
        self._content.show()


class FigureCards(Slot):
    """Rows of large figures. The cards are rebuilt only when their names change."""

    def __init__(self) -> None:
        super().__init__()
        self._values: dict[str, QLabel] = {}

    def show_figures(self, figures: Sequence[tuple[str, object]]) -> None:
        if [name for name, _value in figures] != list(self._values):
            self._values = {name: label(role="figure") for name, _value in figures}
            cards = [card(label(name, "muted"), value) for name, value in self._values.items()]
            rows = -(-len(cards) // _CARDS_A_ROW)
            self.put(grid(cards, -(-len(cards) // rows), 8))
        for name, value in figures:
            self._values[name].setText(str(value))
