"""What a screen may ask of the window around it, and how every action is run."""

import logging
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMainWindow, QWidget
from shiboken6 import isValid

from mjcalc.desk.core.actor import Actor
from mjcalc.desk.core.changes import Changes
from mjcalc.desk.desk import Desk
from mjcalc.desk.management.checking import Checked
from mjcalc.documents.model import Document
from mjcalc.i18n import _
from mjcalc.refusal import (
    CodeNeeded,
    DayNotOpened,
    LedgerGone,
    PinNeeded,
    Refusal,
    Stale,
    Unconfirmed,
)
from mjcalc.shop.printing import Paper, Printing
from mjcalc.ui.background import Worker
from mjcalc.ui.widgets.actions import Action, lineage
from mjcalc.ui.widgets.banner import Banner
from mjcalc.ui.widgets.dialog import Dialog, ask_to_confirm
from mjcalc.ui.widgets.fields import SecretField
from mjcalc.ui.widgets.layout import STRETCH, label

if TYPE_CHECKING:
    from mjcalc.ui.phones.link import PhoneLink

# A second Enter or tap this soon after a confirmation is the same press, bouncing.
BOUNCE = timedelta(milliseconds=500)
log = logging.getLogger("mjcalc")


def _owner(askers: list[QObject]) -> QWidget:
    return next(asker for asker in askers if isinstance(asker, QWidget) and isValid(asker))


def _ask_for_secret(
    owner: QWidget, title: str, words: QWidget, given: Callable[[SecretField], object]
) -> Dialog:
    field = SecretField()
    confirm = _("OK"), partial(given, field)
    dialog = Dialog(owner, title, words, field, STRETCH, confirm=confirm, stays_open=True)
    dialog.open()
    return dialog


class Shell(QMainWindow):
    changed = Signal(object)
    """The ledger was written to, with these `Changes`."""
    changed_by_phone = Signal()
    devices_changed = Signal()
    backup_wanted = Signal(bool)
    """With whether to say when it is done."""
    backed_up = Signal()
    check_wanted = Signal(bool, bool)
    """With whether to say when it is done, and whether to begin from the first entry."""
    check_moved = Signal()
    print_wanted = Signal(object, object, object)
    screen_wanted = Signal(str, object)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.banner = Banner()
        self.worker = Worker(self)
        self._confirmed_at: datetime | None = None
        self._depth = 0
        self.restore_from: Path | None = None
        """Set before closing, to come back with this backup in the ledger's place."""
        self.check: Checked | int | None = None
        """The ledger's last check, or how many percent of it are done."""
        self._gone: Dialog | None = None
        self.phones: PhoneLink | None = None
        """None until the shop turns its phones on."""

    def show_check(self, check: Checked | int | None) -> None:
        self.check = check
        self.check_moved.emit()

    def focus_screen(self) -> None:
        raise NotImplementedError

    def ask_to_open_day(self, owner: QWidget, then: Action) -> None:
        raise NotImplementedError

    def notify(self, text: str) -> None:
        self.banner.notice(text)

    def alarm(self, text: str, retry: Action | None = None) -> None:
        self.banner.alarm(text, retry)

    def warn(self, text: str) -> None:
        self.banner.warn(text)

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
        now, last = self.desk.state.now(), self._confirmed_at
        confirms = source.property("role") == "primary" or bool(source.property("confirms"))
        if confirms and last and abs(now - last) < BOUNCE:
            return
        if source.parent() is not self.banner:
            self.banner.forget_refusal()
        revision, askers = self.desk.revision, lineage(source)
        self._depth += 1
        try:
            self._run(action, askers, replace(self.desk.vouched, opens_day=True))
        finally:
            self._depth -= 1
            wrote = self.desk.revision != revision
            self._confirmed_at = self.desk.state.now() if confirms and wrote else None
        if wrote:
            self.changed.emit(self.desk.take_changes())

    def _run(self, action: Action, askers: list[QObject], actor: Actor) -> None:
        """An action that needs the PIN, a confirmation or the day opened is then run again."""
        try:
            with self.desk.vouching(actor):
                action()
        except CodeNeeded as needed:
            self._ask_for_code(needed, action, askers, actor)
        except PinNeeded as needed:
            self._ask_for_pin(needed.about, action, askers, actor)
        except DayNotOpened:
            self.ask_to_open_day(_owner(askers), partial(self._run, action, askers, actor))
        except Unconfirmed as warning:
            self._ask_to_confirm(warning, action, askers, actor)
        except LedgerGone as gone:
            self.report_gone(gone, _("What you just entered is not booked. Enter it again."))
        except Stale as stale:
            self.changed.emit(self.desk.take_changes())
            self.alarm(stale.cause())
        except Refusal as refusal:
            self._show_refusal(refusal, askers)

    def report_gone(self, gone: LedgerGone, loss: str = "") -> None:
        def carry_on() -> None:
            try:
                self.desk.upkeep.check_in_place()  # someone may have put it back
            except LedgerGone:
                self.restore_from = self.desk.upkeep.rescued
                self.close() if self.restore_from else self.alarm(gone.cause())

        self.alarm(gone.cause())
        if not (self._gone and isValid(self._gone) and self._gone.isVisible()):
            self._gone = Dialog(
                self,
                _("The ledger's file is gone"),
                label(gone.cause(), "error", wrap=True),
                label(loss, "heading", wrap=True),
                label(_("Put the file back, or carry on from the copy."), wrap=True),
                confirm=(_("Carry on"), carry_on),
                width=720,
            )
            self._gone.open()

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

    def _ask_to_confirm(
        self, warning: Unconfirmed, action: Action, askers: list[QObject], actor: Actor
    ) -> None:
        go_on = partial(self._run, action, askers, replace(actor, confirmed=True))
        ask_to_confirm(_owner(askers), warning, go_on)

    def _ask_for_code(
        self, needed: CodeNeeded, action: Action, askers: list[QObject], actor: Actor
    ) -> None:
        def go_on(code: SecretField) -> None:
            dialog.accept()
            self._run(action, askers, replace(actor, code=code.text()))

        words = label(needed.cause(), "error" if actor.code is not None else "", wrap=True)
        dialog = _ask_for_secret(_owner(askers), _("Clerk's code"), words, go_on)

    def _ask_for_pin(self, about: str, action: Action, askers: list[QObject], actor: Actor) -> None:
        def approve(pin: SecretField) -> None:
            typed = pin.text()
            pin.clear()
            try:
                manager = self.desk.with_pin(actor, typed)
            except PinNeeded as wrong:
                dialog.refuse(wrong)
            else:
                dialog.accept()
                self._run(action, askers, manager)

        words = label(
            "\n".join(filter(None, (about, _("This needs the manager's PIN.")))), wrap=True
        )
        dialog = _ask_for_secret(_owner(askers), _("Manager's PIN"), words, approve)


class Screen(QWidget):
    """One page of the window. It reads the ledger afresh whenever it is shown or that changes.

    It takes no focus from a click, or a tap on a button would take the caret out of its field.
    """

    follows_others = False
    """Whether it shows what other programs book. One that holds a form would lose it."""

    def __init__(self, shell: Shell, parent: QWidget | None = None) -> None:
        super().__init__(parent)  # given a parent later, everything in it is styled once more
        self.shell, self.desk = shell, shell.desk

    def refresh(self) -> None:
        raise NotImplementedError

    def apply(self, changes: Changes) -> None:
        self.refresh()

    def present(self, subject: object) -> None:
        """Show what another screen asked for."""

    def take_focus(self) -> None:
        self.setFocus()

    def handle_key(self, name: str) -> bool:
        """For keys that no button shows."""
        return False

    def unsaved(self) -> list[str]:
        """The names of what was edited here and is not yet in use."""
        return []

    def tick(self) -> None:
        """Time has passed."""
