"""What a screen may ask of the window around it, and how every action is run."""

import logging
from datetime import datetime, timedelta
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLineEdit, QMainWindow, QWidget
from shiboken6 import isValid

from mjcalc.desk.desk import Desk
from mjcalc.desk.shift import PinNeeded
from mjcalc.documents.model import Document
from mjcalc.i18n import _
from mjcalc.till.shop import Paper
from mjcalc.till.shop import Printing
from mjcalc.refusal import Refusal
from mjcalc.ui.background import Worker
from mjcalc.ui.widgets.actions import Action, lineage
from mjcalc.ui.widgets.banner import Banner
from mjcalc.ui.widgets.dialog import Dialog
from mjcalc.ui.widgets.fields import NumberField
from mjcalc.ui.widgets.layout import STRETCH, label

# A second Enter or tap this soon after a confirmation is the same press, bouncing.
BOUNCE = timedelta(milliseconds=500)
log = logging.getLogger("mjcalc")


class Shell(QMainWindow):
    changed = Signal()
    """The ledger was written to."""
    backup_wanted = Signal(bool)
    """With whether to say when it is done."""
    backed_up = Signal()
    print_wanted = Signal(object, object, object)
    screen_wanted = Signal(str, object)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.banner = Banner(self)
        self.worker = Worker(self)
        self._confirmed_at: datetime | None = None
        self._depth = 0
        self.restore_from: Path | None = None
        """Set before closing, to come back with this backup in the ledger's place."""

    def notify(self, text: str) -> None:
        self.banner.notice(text)

    def alarm(self, text: str, retry: Action | None = None) -> None:
        self.banner.alarm(text, retry)

    def print(
        self, document: Document, paper: Paper | None = None, printing: Printing | None = None
    ) -> None:
        self.print_wanted.emit(document, paper, printing)

    def go(self, screen: str, subject: object = None) -> None:
        self.screen_wanted.emit(screen, subject)

    def perform(self, action: Action, source: QObject) -> None:
        if self._depth:  # one action set off another, as the number pad does
            action()
            return
        now, last = self.desk.shift.now(), self._confirmed_at
        confirms = source.property("role") == "primary"
        if confirms and last and abs(now - last) < BOUNCE:
            return
        if self.banner.is_refusal:
            self.banner.clear()
        revision, askers = self.desk.revision, lineage(source)
        self._depth += 1
        try:
            action()
        except PinNeeded:
            self._ask_for_pin(action, askers)
        except Refusal as refusal:
            self._show_refusal(refusal, askers)
        finally:
            self._depth -= 1
            wrote = self.desk.revision != revision
            self._confirmed_at = self.desk.shift.now() if confirms and wrote else None
        if wrote:
            self.changed.emit()

    def typed_since_confirming(self) -> None:
        self._confirmed_at = None

    def report_unexpected(self, error: BaseException) -> None:
        if isinstance(error, Refusal):
            self.alarm(error.cause())
            return
        log.error("Unexpected error", exc_info=error)
        self.alarm(
            _("Something went wrong, and was written to the log. Confirmed entries are safe.")
        )

    def _show_refusal(self, refusal: Refusal, askers: list[QObject]) -> None:
        for asker in askers:
            if (
                isinstance(asker, QWidget)
                and isValid(asker)
                and asker.isVisible()
                and hasattr(asker, "refuse")
            ):
                asker.refuse(refusal)
                return
        self.alarm(refusal.cause())

    def _ask_for_pin(self, action: Action, askers: list[QObject]) -> None:
        pin = NumberField()
        pin.setEchoMode(QLineEdit.EchoMode.Password)

        def approve() -> None:
            typed = pin.text()
            pin.clear()
            try:
                with self.desk.shift.approved(typed):
                    dialog.accept()
                    action()
            except PinNeeded as wrong:
                dialog.refuse(wrong)
            except Refusal as refusal:
                self._show_refusal(refusal, askers)

        parent = next(asker for asker in askers if isinstance(asker, QWidget))
        dialog = Dialog(
            parent,
            _("Manager's PIN"),
            label(_("This needs the manager's PIN."), wrap=True),
            pin,
            STRETCH,
            confirm=(_("OK"), approve),
            stays_open=True,
        )
        dialog.open()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.banner.place()


class Screen(QWidget):
    """One page of the window. It reads the ledger afresh whenever it is shown or that changes."""

    def __init__(self, shell: Shell, parent: QWidget | None = None) -> None:
        super().__init__(parent)  # given a parent later, everything in it is styled once more
        self.shell, self.desk = shell, shell.desk
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def refresh(self) -> None:
        raise NotImplementedError

    def present(self, subject: object) -> None:
        """Show what another screen asked for."""

    def take_focus(self) -> None:
        self.setFocus()

    def handle_key(self, name: str) -> bool:
        """For keys that no button shows."""
        return False

    def tick(self) -> None:
        """Time has passed."""
