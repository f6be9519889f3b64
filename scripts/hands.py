"""A pointer, a keyboard and an IME. All input enters by the top-level window, as a clerk's does.

Sent straight to a widget, it would skip what a real click does to focus, and reach covered ones.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QGuiApplication, QInputMethodEvent, QInputMethodQueryEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea, QWidget

from mjcalc.ui.widgets.handlers import lineage


def front(window: QWidget) -> QWidget:
    """The dialog in front, if there is one."""
    return QApplication.activeModalWidget() or window


def catch_up(window: QWidget) -> None:
    """Without a window manager, nothing else hands the focus to a dialog and back."""
    for _layouts_within_layouts in range(4):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    has_focus = QGuiApplication.focusWindow() is front(window).windowHandle()
    if not (has_focus or QApplication.activePopupWidget()):
        front(window).activateWindow()
        QApplication.processEvents()


def tap(widget: QWidget, place: QPoint | None = None) -> None:
    place = widget.rect().center() if place is None else place
    for area in lineage(widget):
        if isinstance(area, QScrollArea) and (page := area.widget()) and page.isAncestorOf(widget):
            area.ensureVisible(widget.mapTo(page, place).x(), widget.mapTo(page, place).y())
    top = widget.window()
    QTest.mouseClick(top.windowHandle(), Qt.MouseButton.LeftButton, pos=widget.mapTo(top, place))


def drag(widget: QWidget, *places: QPoint) -> None:
    top, left = widget.window(), Qt.MouseButton.LeftButton
    first, *later = (widget.mapTo(top, place) for place in places)
    QTest.mousePress(top.windowHandle(), left, pos=first)
    for place in later:
        QTest.mouseMove(top.windowHandle(), place)
    QTest.mouseRelease(top.windowHandle(), left, pos=later[-1])


def press(window: QWidget, name: str) -> None:
    """A character, or a name such as "Return" or "Ctrl+Z"."""
    handle, none = front(window).windowHandle(), Qt.KeyboardModifier.NoModifier
    if len(name) > 1:
        combination = QKeySequence(name)[0]  # type: ignore[index]
        QTest.keyClick(handle, combination.key(), combination.keyboardModifiers())
    elif name.isascii():
        QTest.keyClick(handle, name)  # type: ignore[call-overload]
    else:
        QTest.sendKeyEvent(QTest.KeyAction.Click, handle, Qt.Key.Key_unknown, name, none)


@contextmanager
def holding_alt(window: QWidget) -> Iterator[None]:
    QTest.keyPress(front(window).windowHandle(), Qt.Key.Key_Alt)
    try:
        yield
    finally:
        QTest.keyRelease(front(window).windowHandle(), Qt.Key.Key_Alt)


def ime_is_on() -> bool:
    """Asked as Qt asks it, before it hands a key to the IME."""
    query = QInputMethodQueryEvent(Qt.InputMethodQuery.ImEnabled)
    if target := QGuiApplication.focusObject():
        QApplication.sendEvent(target, query)
    return bool(query.value(Qt.InputMethodQuery.ImEnabled))


def ime_says(composing: str = "", committed: str = "") -> None:
    event = QInputMethodEvent(composing, [])
    event.setCommitString(committed)
    QApplication.sendEvent(QGuiApplication.focusObject(), event)


def type_character(window: QWidget, character: str) -> None:
    if character.isascii() or not ime_is_on():
        press(window, character)
    else:
        ime_says(committed=character)
