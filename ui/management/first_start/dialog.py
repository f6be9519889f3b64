"""The dialog that sets up a new shop."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QStackedWidget

from mjcalc.desk.desk import Desk
from mjcalc.desk.management.actions.setup import Setup
from mjcalc.desk.management.files import check_backup
from mjcalc.i18n import _
from mjcalc.refusal import Refusal, Unconfirmed
from mjcalc.shop.settings import Shop
from mjcalc.ui import theme
from mjcalc.ui.management.first_start.steps import (
    Answers,
    RoutineStep,
    SafetyStep,
    SalesStep,
    ShopStep,
)
from mjcalc.ui.management.settings.backup_page import ask_to_restore
from mjcalc.ui.widgets.button import ENTER, Button, press_key
from mjcalc.ui.widgets.dialog import SURROUND, ask_to_confirm
from mjcalc.ui.widgets.files import choose_file
from mjcalc.ui.widgets.handlers import Handler
from mjcalc.ui.widgets.layout import STRETCH, column, label, row


class FirstStart(QDialog):
    """Leads through the steps, and books the shop after the last.

    If it is rejected with `restore_from` set, that backup is to replace the new ledger.
    """

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.restore_from: Path | None = None
        self.setWindowTitle("mjcalc")
        self.recovery_code = ""
        self.steps = [step(desk) for step in (ShopStep, RoutineStep, SalesStep, SafetyStep)]
        self._pages, self._place = QStackedWidget(), label(role="heading")
        for step in self.steps:
            self._pages.addWidget(step)
        self.error = label(role="error", wrap=True)
        heading = row(
            label(_("Welcome to mjcalc"), "title"),
            label(_("You can change all of this later under Settings."), "muted"),
            STRETCH,
            self._place,
            gap=16,
        )
        self._restoring = Button(
            _("Restore from a backup…"),
            lambda: choose_file(self, "*.sqlite", self._restore),
            "Ctrl+R",
        )
        self._back = Button(_("Back"), lambda: self._turn_to(self._pages.currentIndex() - 1))
        self._onward = Button("", self._go_on, ENTER, "primary")
        foot = row(self._restoring, self._back, (self.error, 1), self._onward)
        self.setLayout(column(heading, (self._pages, 1), foot, gap=10, margin=14))
        room = self.screen().availableSize().expandedTo(theme.SMALLEST_WINDOW) - SURROUND
        self.resize(QSize(1040, 660).boundedTo(room))
        self._turn_to(0)

    def _turn_to(self, index: int) -> None:
        self._pages.setCurrentIndex(index)
        self._place.setText(f"{index + 1} / {len(self.steps)}　{_(self.steps[index].title)}")
        self._onward.setText(_("Go on") if index + 1 < len(self.steps) else _("Open the desk"))
        self._back.setVisible(index > 0)
        self._restoring.setVisible(index == 0)
        self.error.clear()
        self.steps[index].setFocus()

    def perform(self, handler: Handler, source: QObject) -> None:
        try:
            handler()
        except Unconfirmed as warning:
            ask_to_confirm(self, warning, partial(self._confirmed, handler))
        except Refusal as refusal:
            self.error.setText(refusal.cause())

    def _confirmed(self, handler: Handler) -> None:
        with self._desk.vouching(replace(self._desk.vouched, confirmed=True)):
            handler()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not press_key(self, event):
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Alt:
            theme.show_keys(False)

    def _restore(self, backup: Path) -> None:
        def restore() -> None:
            self.restore_from = backup
            self.reject()

        check_backup(backup)
        ask_to_restore(self, backup, restore)

    def _go_on(self) -> None:
        answers, done = Answers(), self._pages.currentIndex() + 1
        for step in self.steps[:done]:
            step.add_to(answers)
        Shop.parse(answers.shop)  # so that a mistake is refused on its own step
        setup = Setup.parse({"shop": answers.shop, **answers.keys})
        if done < len(self.steps):
            self._turn_to(done)
        else:
            self.recovery_code = self._desk.do(setup).recovery_code
            self.accept()
