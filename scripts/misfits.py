"""What must always hold of a window: it fits, it shows one dialog, and the IME is only in text."""

from collections.abc import Iterator

from hands import front, ime_is_on
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import (
    QApplication,
    QFileDialog,
    QLabel,
    QPlainTextEdit,
    QScrollArea,
    QSizePolicy,
    QWidget,
)

from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.dialog import Dialog
from mjcalc.ui.widgets.fields import LatinField, TextField

_BORDERS = 8


def misfits(window: QWidget) -> list[str]:
    top = front(window)
    if isinstance(top, QFileDialog) or not top.isVisible():  # the system draws its own
        return []
    found = list(_within(top))
    if top.size().boundedTo(window.size()) != top.size():
        found.append(f"the dialog {top.windowTitle()} is {top.size().toTuple()}")
    if len(shown := [each for each in window.findChildren(Dialog) if each.isVisible()]) > 1:
        found.append(f"dialogs lie on each other: {[each.windowTitle() for each in shown]}")
    field = QApplication.focusWidget()
    takes_text = isinstance(field, TextField | QPlainTextEdit) and not isinstance(field, LatinField)
    if not QApplication.activePopupWidget() and ime_is_on() != takes_text:
        found.append(f"the IME is {'off' if takes_text else 'on'} in {field}")
    return found


def _within(parent: QWidget) -> Iterator[str]:
    area = parent.parent()
    scrolls = isinstance(area, QScrollArea)
    if isinstance(area, QScrollArea) and area.horizontalScrollBar().isVisible():
        yield from _within(area.widget() or area) if parent is area.viewport() else ()
        return
    shown = [
        child
        for child in parent.children()
        if isinstance(child, QWidget) and child.isVisible() and not child.isWindow()
    ]
    laid_out = [child.geometry() for child in shown] if parent.layout() else []
    for index, child in enumerate(shown):
        box = child.geometry()
        seen = QRect(QPoint(box.left(), 0), box.size().boundedTo(parent.size())) if scrolls else box
        if (laid_out or scrolls) and (
            not parent.rect().contains(seen) or box.width() > parent.width()
        ):
            yield f"{_name(child)} at {box.getRect()} sticks out of {parent.size().toTuple()}"
        if any(box.intersects(other) for other in laid_out[:index]):
            yield f"{_name(child)} lies over its neighbour"
        if _is_cut(child):
            yield f"{_name(child)} is cut off at {box.size().toTuple()}"
        yield from _within(child)


def _is_cut(widget: QWidget) -> bool:
    """A widget that ignores its size holds a user's words, which may be of any length."""
    if widget.sizePolicy().horizontalPolicy() == QSizePolicy.Policy.Ignored:
        return False
    if isinstance(widget, Button) and widget.text():
        needs = widget.fontMetrics().size(0, widget.text().replace("&&", "&")).width()
        padding = widget.sizeHint().width() - needs
        return widget.width() < needs + min(padding, max(_BORDERS, padding - 2))
    if isinstance(widget, QLabel) and widget.text():
        if widget.wordWrap():
            return widget.heightForWidth(widget.width()) > widget.height()
        needed = widget.sizeHint()
        return needed.width() > widget.width() or needed.height() > widget.height() + 4
    return False


def _name(widget: QWidget) -> str:
    words = (
        each.text() for each in (widget, *widget.findChildren(Button)) if hasattr(each, "text")
    )
    return f"{type(widget).__name__} {next(words, '')[:30]!r}"
