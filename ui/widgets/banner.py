"""The window's message bar. It has room of its own, so a message covers and moves nothing."""

from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from mjcalc.i18n import _
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.dialog import Dialog
from mjcalc.ui.widgets.handlers import Handler
from mjcalc.ui.widgets.layout import label, row, set_role

NOTICE_MS = 4000


@dataclass(frozen=True)
class _Message:
    kind: Literal["notice", "refusal", "warning", "failed jobs"]
    """A notice fades, a refusal lasts until the next press, and the rest until dealt with."""
    text: str


class Banner(QFrame):
    appeared = Signal()
    """Emitted when a message appears, changes or goes."""

    def __init__(self) -> None:
        super().__init__()
        self.message = label(wrap=True)
        self.message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._passing: _Message | None = None
        self._lasting: list[_Message] = []
        self._retries: list[Handler] = []
        self._whole = Button(_("Read all"), self._show_whole, "Ctrl+M", "small")
        self._again = Button(_("Try again"), self._try_again, "Ctrl+R", "small")
        self._close = Button(_("Close"), self._dismiss, "F12", "small")
        self._row = row((self.message, 1), self._whole, self._again, self._close, gap=4)
        self._row.setContentsMargins(12, 0, 4, 0)
        for button in (self._whole, self._again, self._close):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.setProperty("keyed", True)
        self.setLayout(self._row)
        self._timer = QTimer(self, singleShot=True, interval=NOTICE_MS)
        self._timer.timeout.connect(lambda: self._pass(None))
        self.hide()

    @property
    def _shown(self) -> _Message | None:
        return self._passing or next(reversed(self._lasting), None)

    def notice(self, text: str) -> None:
        self._pass(_Message("notice", text))
        self._timer.start()

    def alarm(self, text: str, retry: Handler | None = None) -> None:
        if retry is None:
            self._pass(_Message("refusal", text))
            return
        self._retries.append(retry)
        if (count := len(self._retries)) > 1:
            text += _(" Jobs waiting: {count}.").format(count=count)
        self._lasting = [each for each in self._lasting if each.kind != "failed jobs"]
        self._keep(_Message("failed jobs", text))

    def alarm_too(self, text: str, cause: str) -> None:
        """Show an alarm, joined to any about failed jobs so as not to hide their "Try again"."""
        failed = next((each for each in self._lasting if each.kind == "failed jobs"), None)
        if failed is None:
            self.alarm(f"{text} {cause}")
        else:
            self._lasting.remove(failed)
            self._keep(_Message("failed jobs", f"{text} {failed.text.removeprefix(f'{text} ')}"))

    def warn(self, text: str) -> None:
        self._keep(_Message("warning", text))

    def withdraw(self, text: str) -> None:
        """Remove a warning whose cause is gone."""
        self._lasting = [each for each in self._lasting if each != _Message("warning", text)]
        self._pass(None)

    def forget_refusal(self) -> None:
        if self._passing and self._passing.kind == "refusal":
            self._pass(None)

    def _keep(self, message: _Message) -> None:
        self._lasting = [*(each for each in self._lasting if each != message), message]
        self._pass(None)

    def _pass(self, message: _Message | None) -> None:
        """Set the short-lived message, or clear it with None, and show whichever is now on top."""
        self._timer.stop()
        self._passing = message
        if shown := self._shown:
            self.message.setText(shown.text)
            self._again.setVisible(shown.kind == "failed jobs")
            self._close.setVisible(shown.kind != "notice")
            set_role(self, "notice" if shown.kind == "notice" else "alarm")
            self._fit()
        self.setVisible(shown is not None)
        self.appeared.emit()

    def _fit(self) -> None:
        """Show the start of a message too long for the bar, with a button to read it all."""
        buttons = (each for each in (self._again, self._close) if not each.isHidden())
        room = self.width() - 16 - sum(each.sizeHint().width() + 4 for each in buttons)
        is_cut = self.message.heightForWidth(room) > self.height()
        self._whole.setVisible(is_cut)
        self.message.setAlignment(
            Qt.AlignmentFlag.AlignTop if is_cut else Qt.AlignmentFlag.AlignVCenter
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Later, as showing the button resizes the bar, and Qt cannot hide what it is still showing.
        QTimer.singleShot(0, self, self._fit)

    def _show_whole(self) -> None:
        Dialog(self, _("Message"), label(self.message.text(), wrap=True), width=720).open()

    def _dismiss(self) -> None:
        if not self._passing and self._lasting.pop().kind == "failed jobs":
            self._retries = []
        self._pass(None)

    def _try_again(self) -> None:
        retries = self._retries
        self._dismiss()
        for retry in retries:
            retry()
