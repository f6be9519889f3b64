"""Support for a Japanese IME: it is off where keys are shortcuts, and elsewhere loses no text."""

from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QInputMethodEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

# PySide crashes on a class with two Qt bases, so only the type checker sees this one.
if TYPE_CHECKING:
    _Widget = QWidget
else:
    _Widget = object


class WithoutIme(_Widget):
    """A mixin that turns the IME off, as Qt's hints and attributes do not. List it first."""

    def inputMethodQuery(self, query: Qt.InputMethodQuery, *argument: Any) -> Any:
        if query == Qt.InputMethodQuery.ImEnabled:
            return False
        return super().inputMethodQuery(query, *argument)


class KeepsComposing(_Widget):
    """A mixin that keeps track of the text that the IME is still composing. List it first."""

    _composing = ""
    _dropped = ""
    """Text that the IME just dropped: on Esc, but also before Qt moves the focus."""

    if TYPE_CHECKING:

        def text(self) -> str: ...

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        before, self._composing = self._composing, event.preeditString()
        super().inputMethodEvent(event)
        if event.commitString() or self._composing:
            self._dropped = ""
        elif before:
            self._dropped = before
            QTimer.singleShot(0, self, self._forget_dropped)

    def _forget_dropped(self) -> None:
        self._dropped = ""

    def commit(self) -> bool:
        """Commit the text being composed. Return whether the action that was pressed may go on."""
        # Some IMEs commit when asked, some when reset, and some drop the text.
        if composing := self._composing or self._dropped:
            before = self.text()
            QGuiApplication.inputMethod().commit()
            QGuiApplication.inputMethod().reset()
            if self.text() == before:
                committed = QInputMethodEvent()
                committed.setCommitString(composing)
                self.inputMethodEvent(committed)
        return True

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusAboutToChange:
            self.commit()
        return super().event(event)


class ComposingField(KeepsComposing, QLineEdit):
    """A line edit that also tells what is typed while the IME is still composing it."""

    typing = Signal()
    """Emitted when the user changes `typed`."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.textEdited.connect(self.typing)

    @property
    def typed(self) -> str:
        """The field's text, including what the IME is still composing, which `text` lacks."""
        at = self.cursorPosition()
        return self.text()[:at] + self._composing + self.text()[at:]

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        before = self._composing
        super().inputMethodEvent(event)
        if self._composing != before:
            self.typing.emit()


def commit_composing() -> bool:
    """Commit the focused field's text. Return whether the action that was pressed may go on."""
    field = QApplication.focusWidget()
    return field.commit() if isinstance(field, KeepsComposing) else True
