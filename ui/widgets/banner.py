"""Messages that do not interrupt: a notice fades, and a fault stays until it is dealt with."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from mjcalc.i18n import _
from mjcalc.ui.widgets.actions import Action
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.layout import label, row, set_role

NOTICE_MS = 4000
_WIDTH = 560


class Banner(QFrame):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.message = label(wrap=True)
        self._retries: list[Action] = []
        self._fault = ""
        self._warnings: list[str] = []
        self._shows_warning = False
        self._again = Button(_("Try again"), self._try_again, "Ctrl+R")
        self._close = Button(_("Close"), self._dismiss, "F12")
        self.setLayout(row((self.message, 1), self._again, self._close, margin=10))
        self._timer = QTimer(self, singleShot=True, interval=NOTICE_MS)
        self._timer.timeout.connect(self.clear)
        self.hide()

    @property
    def is_refusal(self) -> bool:
        """A refusal is about one action, so the next action clears it."""
        lasts = self._shows_warning or not self._again.isHidden()
        return not self.isHidden() and self.property("role") == "alarm" and not lasts

    def notice(self, text: str) -> None:
        self._present(text, "notice")
        self._timer.start()

    def alarm(self, text: str, retry: Action | None = None) -> None:
        """What can be tried again is kept until it is, whatever is said meanwhile."""
        self._timer.stop()
        if retry:
            self._retries.append(retry)
            count = len(self._retries)
            text = self._fault = text + (
                _(" Jobs waiting: {count}.").format(count=count) if count > 1 else ""
            )
        self._present(text, "alarm", retry is not None)

    def warn(self, text: str) -> None:
        """Kept until it is closed, whatever is said meanwhile."""
        self._timer.stop()
        self._warnings = [*(each for each in self._warnings if each != text), text]
        self.clear()

    def clear(self) -> None:
        if self._warnings:
            self._present(self._warnings[-1], "alarm")
            self._shows_warning = True
        elif self._retries:
            self._present(self._fault, "alarm", can_retry=True)
        else:
            self.hide()

    def place(self) -> None:
        if parent := self.parentWidget():
            height = max(self.heightForWidth(_WIDTH), 44)
            self.setGeometry(10, parent.height() - height - 8, _WIDTH, height)

    def _present(self, text: str, role: str, can_retry: bool = False) -> None:
        self._shows_warning = False
        self.message.setText(text)
        self._again.setVisible(can_retry)
        self._close.setVisible(role == "alarm")
        # A notice lets taps through, so that it never holds up the next entry.
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, role == "notice")
        set_role(self, role)
        self.show()
        self.place()
        self.raise_()

    def _dismiss(self) -> None:
        if self._shows_warning:
            self._warnings.pop()
        elif not self._again.isHidden():
            self._retries = []
        self.clear()

    def _try_again(self) -> None:
        retries, self._retries = self._retries, []
        self.clear()
        for retry in retries:
            retry()
