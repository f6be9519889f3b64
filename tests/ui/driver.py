"""Works the window as a clerk does: real clicks and keys, on what is visible."""

import os

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QScrollArea,
)

from mjcalc.documents.figures import shown
from mjcalc.ui.widgets.actions import lineage
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.grid_view import GridView


class Clerk:
    def __init__(self, window, clock, qtbot):
        self.window, self.clock, self.qtbot = window, clock, qtbot
        self.presses = 0

    @property
    def top(self):
        dialogs = [dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible()]
        return QApplication.activeModalWidget() if dialogs else self.window

    @property
    def view(self):
        return self.window.screens["tables"].view

    def settle_down(self):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if not QApplication.activePopupWidget() and QApplication.activeWindow() is not self.top:
            self.top.activateWindow()
            QApplication.processEvents()

    def visible(self, kind):
        return [
            widget
            for widget in self.top.findChildren(kind)
            if widget.isVisible() and widget.window() is self.top
        ]

    def button(self, text):
        found = [
            b
            for b in self.visible(Button)
            if text in (b.text().replace("&&", "&"), b.accessibleName())
        ]
        assert found, (
            f"no {text!r} among {[b.text() or b.accessibleName() for b in self.visible(Button)]}"
        )
        return found[-1]

    def offers(self, text):
        return any(
            text in (button.text(), button.accessibleName()) for button in self.visible(Button)
        )

    def click(self, *targets):
        for target in targets:
            widget = self.button(target) if isinstance(target, str) else target
            assert widget.isVisible() and widget.isEnabled(), (
                f"{target} cannot be pressed: {self.text}"
            )
            self._pressed()
            self._tap(widget, widget.rect().center())

    def _tap(self, widget, place):
        """Through the top-level window, so that focus and covered widgets are as for a clerk."""
        for ancestor in lineage(widget):
            if isinstance(ancestor, QScrollArea):
                ancestor.ensureWidgetVisible(widget)
        top = widget.window()
        QTest.mouseClick(
            top.windowHandle(), Qt.MouseButton.LeftButton, pos=widget.mapTo(top, place)
        )
        self.settle_down()

    def choose(self, text):
        """From the menu that is open."""
        menu = QApplication.activePopupWidget()
        assert isinstance(menu, QMenu)
        (action,) = [action for action in menu.actions() if text in action.text()]
        self._pressed()
        QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())
        self.settle_down()

    def pick(self, picker, text):
        index = picker.findText(text, Qt.MatchFlag.MatchContains)
        assert index >= 0, text
        while (now := picker.currentIndex()) != index:
            QTest.keyClick(picker, Qt.Key.Key_Down if now < index else Qt.Key.Key_Up)
        self.settle_down()

    def keys(self, names, pause=True):
        for name in names.split():
            key = QKeySequence(name)[0]
            self._pressed(pause)
            target = QApplication.activePopupWidget() or self.top.focusWidget() or self.top
            if len(name) == 1:
                QTest.keyClick(target, name)
            else:
                QTest.keyClick(target, key.key(), key.keyboardModifiers())
            self.settle_down()

    def tab_to(self, widget):
        for _stop in range(40):
            if widget.hasFocus():
                return
            self.keys("Tab")
        raise AssertionError("Tab never reaches it")

    def type(self, text, field=None):
        if field is not None:
            self.click(field)
            field.selectAll()
        for character in text:
            self._pressed()
            press = QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, character)
            QApplication.sendEvent(self.top.focusWidget(), press)
        self.settle_down()

    def open_row(self, text, grid=None):
        for view in [grid] if grid else self.visible(GridView):
            for number, cells in enumerate(self.rows(view)):
                if text in cells and view.grid.links:
                    index = view.model().index(number, 0)
                    view.scrollTo(index)
                    self._pressed()
                    return self._tap(view.viewport(), view.visualRect(index).center())
        raise AssertionError(f"no row with {text!r} in {self.text}")

    def seat(self, table, rules, names):
        if self.window.current is not self.window.screens["tables"]:
            self.keys("F1")
        self.click(table)
        self.pick(self.view.rules, rules)
        for field, name in zip(self.view.fields, names, strict=False):
            self.type(name, field)
        self.click(self.view.start)

    def wait(self):
        """For work in the background."""
        workers = (self.window.worker, self.window.spool.worker, self.window.caretaker.worker)
        self.qtbot.waitUntil(
            lambda: not (any(each.pending for each in workers) or self.window.caretaker.checking),
            timeout=60_000,
        )
        self.settle_down()

    def give_file(self, path):
        self.name_file(path)
        self.wait()

    def name_file(self, path):
        dialog = self.top
        assert isinstance(dialog, QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.settle_down()

    def printouts(self):
        self.wait()
        return sorted(self.window.spool.pdf_folder.glob("*.pdf"))

    def labels_in(self, widget):
        return widget.findChildren(QLabel)

    def shot(self, name):
        """With MJCALC_SHOTS set to a folder, saves what the clerk sees."""
        if folder := os.environ.get("MJCALC_SHOTS"):
            self.top.grab().save(f"{folder}/{name}.png")

    def rows(self, view):
        return [[shown(cell) for cell in row] for row in (*view.grid.rows, view.grid.total) if row]

    @property
    def text(self):
        cells = [" ".join(row) for view in self.visible(GridView) for row in self.rows(view)]
        return "\n".join([*(label.text() for label in self.visible(QLabel)), *cells])

    def _pressed(self, pause=True):
        self.presses += 1
        self.clock.advance(seconds=0.6 if pause else 0.05)
