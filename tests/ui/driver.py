"""Works the window as a clerk does: real clicks and keys, on what is visible.

After each of them, the whole window must fit.
"""

import os

import hands
from misfits import misfits
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import (
    QApplication,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QWidget,
)

from mjcalc.desk.customers.actions.people import SavePerson
from mjcalc.documents.figures import shown
from mjcalc.ui.management.managers_pin import NewPin
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.grid_view import GridView


class Clerk:
    def __init__(self, window, clock, qtbot):
        self.window, self.clock, self.qtbot = window, clock, qtbot
        self.presses = 0

    @property
    def top(self):
        return hands.front(self.window)

    @property
    def view(self):
        return self.window.screens["table"].view

    def settle_down(self):
        hands.catch_up(self.window)
        if found := misfits(self.window):
            self.shot("misfit")
            raise AssertionError("\n".join(found))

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
        hands.tap(widget, place)
        self.settle_down()

    def choose(self, text):
        """From the menu that is open."""
        menu = QApplication.activePopupWidget()
        assert isinstance(menu, QMenu)
        (action,) = [action for action in menu.actions() if text in action.text()]
        self._pressed()
        self._tap(menu, menu.actionGeometry(action).center())

    def pick(self, picker, text):
        index = picker.findText(text, Qt.MatchFlag.MatchContains)
        assert index >= 0, text
        self.click(picker)
        # Qt takes a release this soon after the opening for the end of the same click.
        for timer in picker.view().parent().findChildren(QTimer):
            timer.stop()
        view, row = picker.view(), picker.model().index(index, 0)
        view.scrollTo(row)
        hands.drag(view.viewport(), view.visualRect(row).topLeft(), view.visualRect(row).center())
        self.settle_down()
        assert picker.currentIndex() == index and not view.isVisible()

    def keys(self, names, pause=True):
        for name in names.split():
            self._pressed(pause)
            hands.press(self.window, name)
            self.settle_down()

    def close_window(self):
        """By its title bar."""
        self._pressed()
        QApplication.sendEvent(self.window.windowHandle(), QCloseEvent())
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
            hands.press(self.window, "Ctrl+A")
        for character in text:
            self._pressed()
            hands.type_character(self.window, character)
        self.settle_down()

    def open_row(self, text, grid=None):
        for view in [grid] if grid else self.visible(GridView):
            for number, cells in enumerate(self.rows(view)):
                if text in cells and view.grid.links:
                    index = view.model().index(number, int(view.isColumnHidden(0)))
                    view.scrollTo(index)
                    self._pressed()
                    return self._tap(view.viewport(), view.visualRect(index).center())
        raise AssertionError(f"no row with {text!r} in {self.text}")

    def know(self, *names):
        """Customers who have registered on an earlier day."""
        for name in names:
            if name and not self.window.desk.customers.meant_by(name):
                self.window.desk.do(SavePerson(details={"name": name}))

    def open_table(self, table):
        """By its card's head on the floor."""
        self.click("フロア", table)

    def manage(self, screen):
        self.click("管理", screen)

    def open_game(self, number):
        """By its row on the sheet of the day that the sheet shows."""
        self.click("シート")
        self.open_row(str(number), self.window.current.games)

    def menu(self, choice, table=None):
        """From a table's menu: on its own page, or with `table` on its card."""
        self.click(f"{table} 卓の操作" if table else "卓の操作")
        self.choose(choice)

    def about(self, name):
        """What a painted button or card shows besides its name."""
        return self.button(name).accessibleDescription()

    def seat(self, table, rules, names):
        self.know(*names)
        self.open_table(table)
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
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))  # the system's own dialog
        dialog.accept()
        self.settle_down()

    def printouts(self):
        self.wait()
        return sorted(self.window.spool.pdf_folder.glob("*.pdf"))

    def labels_in(self, widget):
        return widget.findChildren(QLabel)

    def shot(self, name, widget=None):
        """With MJCALC_SHOTS set to a folder, saves what the clerk sees."""
        if folder := os.environ.get("MJCALC_SHOTS"):
            (widget or self.top).grab().save(f"{folder}/{name}.png")

    def rows(self, view):
        return [[shown(cell) for cell in row] for row in (*view.grid.rows, view.grid.total) if row]

    @property
    def text(self):
        cells = [" ".join(row) for view in self.visible(GridView) for row in self.rows(view)]
        painted = filter(None, (each.accessibleDescription() for each in self.visible(QWidget)))
        words = "\n".join([*(label.text() for label in self.visible(QLabel)), *cells, *painted])
        return words.replace("\u2060", "").replace("\u00a0", " ")

    def _pressed(self, pause=True):
        self.presses += 1
        self.clock.advance(seconds=0.6 if pause else 0.05)

    def finish_first_start(self):
        """With every later default, as an owner who works alone."""
        while not self.visible(NewPin):
            self.click("進む")
        self.click(self.window.steps[-1].alone, "この内容で始める")
