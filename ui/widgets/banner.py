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
        self._retry: Action | None = None
        self._again = Button(_("Try again"), self._try_again)
        self._close = Button(_("Close"), self.hide)
        self.setLayout(row((self.message, 1), self._again, self._close, margin=10))
        self._timer = QTimer(self, singleShot=True, interval=NOTICE_MS)
        self._timer.timeout.connect(self.hide)
        self.hide()

    @property
    def is_refusal(self) -> bool:
        """A refusal is about one action, so the next action clears it."""
        return not self.isHidden() and self.property("role") == "alarm" and self._retry is None

    def notice(self, text: str) -> None:
        self._present(text, "notice", None)
        self._timer.start()

    def alarm(self, text: str, retry: Action | None = None) -> None:
        self._timer.stop()
        self._present(text, "alarm", retry)

    def place(self) -> None:
        if parent := self.parentWidget():
            height = max(self.heightForWidth(_WIDTH), 44)
            self.setGeometry(10, parent.height() - height - 8, _WIDTH, height)

    def _present(self, text: str, role: str, retry: Action | None) -> None:
        self._retry = retry
        self.message.setText(text)
        self._again.setVisible(retry is not None)
        self._close.setVisible(role == "alarm")
        # A notice lets taps through, so that it never holds up the next entry.
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, role == "notice")
        set_role(self, role)
        self.show()
        self.place()
        self.raise_()

    def _try_again(self) -> None:
        self.hide()
        if self._retry:
            self._retry()
