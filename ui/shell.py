"""The contract between the window and its screens, and how every button's handler is run."""

import logging
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QPoint, Signal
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
from mjcalc.ui.widgets.banner import Banner
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.dialog import Dialog, ask_to_confirm
from mjcalc.ui.widgets.fields import SecretField
from mjcalc.ui.widgets.handlers import Handler, lineage
from mjcalc.ui.widgets.layout import STRETCH, label

if TYPE_CHECKING:
    from mjcalc.ui.phones.link import PhoneLink

# A second Enter or tap this soon after a confirmation is the same press, bouncing.
BOUNCE = timedelta(milliseconds=500)
log = logging.getLogger("mjcalc")


def _owner(askers: list[QObject]) -> QWidget:
    """Return the nearest of `askers` that is still a live widget, to be a dialog's parent."""
    return next(asker for asker in askers if isinstance(asker, QWidget) and isValid(asker))


def _ask_for_secret(
    owner: QWidget,
    title: str,
    words: QWidget,
    given: Callable[[SecretField], object],
    *others: Button,
) -> Dialog:
    field = SecretField()
    confirm = _("OK"), partial(given, field)
    dialog = Dialog(
        owner, title, words, field, STRETCH, confirm=confirm, others=others, stays_open=True
    )
    dialog.open()
    return dialog


class Shell(QMainWindow):
    """The window as screens see it: the desk, messages, printing, and moving between screens."""

    changed = Signal(object)
    """Emitted with the `Changes` after the ledger was written to."""
    changed_by_phone = Signal()
    devices_changed = Signal()
    backup_wanted = Signal(bool)
    """Requests a backup. The argument is whether to announce its success."""
    backed_up = Signal()
    check_wanted = Signal(bool, bool)
    """Requests a check. The arguments: whether to announce success, and whether to check it all."""
    check_moved = Signal()
    print_wanted = Signal(object, object, object)
    went = Signal()
    """Emitted after `go` has opened a screen."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.banner = Banner()
        self.worker = Worker(self)
        self._confirmed_at: datetime | None = None
        self._last_tap: tuple[Button, QPoint, datetime] | None = None
        self._depth = 0
        self.last_settled: int | None = None
        """The game that was settled last in this window, which the floor offers to correct."""
        self.restore_from: Path | None = None
        """The backup to restore. If it is set when the window closes, the desk reopens on it."""
        self.check: Checked | int | None = None
        """The last check's outcome, or the percentage done while a check runs."""
        self._gone: Dialog | None = None
        self.phones: PhoneLink | None = None
        """The link to the phones' server, or None until the shop turns its phones on."""

    def show_check(self, check: Checked | int | None) -> None:
        self.check = check
        self.check_moved.emit()

    def open_screen(self, name: str, subject: object = None) -> None:
        raise NotImplementedError

    def focus_screen(self) -> None:
        raise NotImplementedError

    def ask_to_open_day(self, owner: QWidget, then: Handler) -> None:
        raise NotImplementedError

    def ask_to_reset_pin(self) -> None:
        raise NotImplementedError

    def go_back(self) -> None:
        """Return from a table or the calculator to the screen that opened it."""
        raise NotImplementedError

    def notify(self, text: str) -> None:
        """Show a notice that fades by itself."""
        self.banner.notice(text)

    def alarm(self, text: str, retry: Handler | None = None) -> None:
        """Show an error until the next press, or with `retry` until it is retried or closed."""
        self.banner.alarm(text, retry)

    def warn(self, text: str) -> None:
        """Show a warning that stays until it is closed."""
        self.banner.warn(text)

    def print(
        self, document: Document, paper: Paper | None = None, printing: Printing | None = None
    ) -> None:
        self.print_wanted.emit(document, paper, printing)

    def go(self, screen: str, subject: object = None) -> None:
        """Open a screen by its name, and pass `subject` to its `present`."""
        self.open_screen(screen, subject)  # not by a signal, which would swallow a refusal
        self.went.emit()

    def perform(self, handler: Handler, source: QObject) -> None:
        """Run what a widget asked for, show any refusal, and announce what changed.

        A confirming press is dropped if it comes within `BOUNCE` of one that booked something.
        """
        if self._depth:  # one handler set off another, as the number pad does
            handler()
            return
        now, last = self.desk.state.now(), self._confirmed_at
        confirms = source.property("role") == "primary" or bool(source.property("confirms"))
        if confirms and last and abs(now - last) < BOUNCE:
            return
        if isinstance(source, Button) and self._fell_through(source, now):
            return
        if source.parent() is not self.banner:
            self.banner.forget_refusal()
        revision, askers = self.desk.revision, lineage(source)
        self._depth += 1
        try:
            self._run(handler, askers, replace(self.desk.vouched, opens_day=True))
        finally:
            self._depth -= 1
            wrote = self.desk.revision != revision
            self._confirmed_at = self.desk.state.now() if confirms and wrote else None
        if wrote:
            self.changed.emit(self.desk.take_changes())

    def _fell_through(self, button: Button, now: datetime) -> bool:
        """Whether a tap is the second of a double tap, on a button that has just come there."""
        if button.tapped_at is None:
            return False
        if self._last_tap:
            earlier, place, then = self._last_tap
            is_covered = button.rect().contains(button.mapFromGlobal(place))
            if earlier is not button and is_covered and abs(now - then) < BOUNCE:
                return True
        self._last_tap = button, button.tapped_at, now
        return False

    def _run(self, handler: Handler, askers: list[QObject], actor: Actor) -> None:
        """Run a handler. If it needs a PIN, code, confirmation or open day, ask and rerun it."""
        try:
            with self.desk.vouching(actor):
                handler()
        except CodeNeeded as needed:
            self._ask_for_code(needed, handler, askers, actor)
        except PinNeeded as needed:
            self._ask_for_pin(needed.about, handler, askers, actor)
        except DayNotOpened:
            self.ask_to_open_day(_owner(askers), partial(self._run, handler, askers, actor))
        except Unconfirmed as warning:
            self._ask_to_confirm(warning, handler, askers, actor)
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
        if self._gone is None or self._gone.is_done:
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
        """Note that the clerk has typed, so that the next Enter is not taken for a bounce."""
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
        """Show a refusal in the nearest visible widget that has `refuse`, or else in the banner."""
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
        self, warning: Unconfirmed, handler: Handler, askers: list[QObject], actor: Actor
    ) -> None:
        go_on = partial(self._run, handler, askers, replace(actor, confirmed=True))
        ask_to_confirm(_owner(askers), warning, go_on)

    def _ask_for_code(
        self, needed: CodeNeeded, handler: Handler, askers: list[QObject], actor: Actor
    ) -> None:
        def go_on(code: SecretField) -> None:
            dialog.accept()
            self._run(handler, askers, replace(actor, code=code.text()))

        words = label(needed.cause(), "error" if actor.code is not None else "", wrap=True)
        dialog = _ask_for_secret(_owner(askers), _("Clerk's code"), words, go_on)

    def _ask_for_pin(
        self, about: str, handler: Handler, askers: list[QObject], actor: Actor
    ) -> None:
        def approve(pin: SecretField) -> None:
            typed = pin.text()
            pin.clear()
            try:
                manager = self.desk.with_pin(actor, typed)
            except PinNeeded as wrong:
                dialog.refuse(wrong)
            else:
                dialog.accept()
                self._run(handler, askers, manager)

        words = label(
            "\n".join(filter(None, (about, _("This needs the manager's PIN.")))), wrap=True
        )
        forgotten = Button(_("Forgotten…"), lambda: dialog.closing(self.ask_to_reset_pin)())
        dialog = _ask_for_secret(_owner(askers), _("Manager's PIN"), words, approve, forgotten)


def back_button(shell: Shell, key: str = "Esc") -> Button:
    return Button(_("‹ Back"), shell.go_back, key)


class Screen(QWidget):
    """One page of the window. It reads the ledger afresh when it is shown or the ledger changes.

    It takes no focus from a click, or a tap on a button would take the caret out of its field.
    """

    follows_others = False
    """Whether it refreshes when phones or other programs book. A form would lose what was typed."""

    def __init__(self, shell: Shell, parent: QWidget | None = None) -> None:
        super().__init__(parent)  # given a parent later, everything in it is styled once more
        self.shell, self.desk = shell, shell.desk

    def hasHeightForWidth(self) -> bool:
        return False  # or its stack, which it fills anyway, would measure every hidden page's words

    def refresh(self) -> None:
        raise NotImplementedError

    def apply(self, changes: Changes) -> None:
        self.refresh()

    def present(self, subject: object) -> None:
        """Take the subject that another screen passed to `Shell.go`, before the refresh."""

    def take_focus(self) -> None:
        self.setFocus()

    def handle_key(self, name: str) -> bool:
        """Handle a key that no button shows, and return whether it was used."""
        return False

    def unsaved(self) -> list[str]:
        """Return the names of what was edited here and is not yet saved."""
        return []

    def tick(self) -> None:
        """Update whatever depends on the clock. The window calls this at each of its ticks."""
