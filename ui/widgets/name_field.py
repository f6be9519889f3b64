"""A field that names one person. Typing never makes a new customer."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QFocusEvent, QInputMethodEvent, QKeyEvent, QMouseEvent

from mjcalc.desk.core.who import Who
from mjcalc.desk.customers.kana import is_kana
from mjcalc.desk.desk import Desk
from mjcalc.desk.records import Person
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.ui.widgets.button import key_name
from mjcalc.ui.widgets.fields import TextField


class SpokenField(TextField):
    """A text field that remembers the kana that the IME converted, to offer them as a reading."""

    def __init__(self, text: str = "", hint: str = "") -> None:
        super().__init__(text, hint)
        self._kana = ""
        self._readings: dict[str, str] = {}

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if event.commitString():
            self._readings[event.commitString()], self._kana = self._kana, ""
        if is_kana(event.preeditString()):
            self._kana = event.preeditString()
        super().inputMethodEvent(event)

    @property
    def reading(self) -> str:
        """The text's reading in kana, or empty if any part of it is unknown."""
        text = self.text().strip()
        for written in sorted(self._readings, key=len, reverse=True):
            text = text.replace(written, self._readings[written] or written)
        return text if is_kana(text) else ""


class NameField(SpokenField):
    wants_suggestions = Signal()
    held = Signal()
    """Emitted when a newly registered customer has been put in the field."""

    def __init__(self, desk: Desk, guests: bool = True) -> None:
        hint = _("Name, reading or number (blank: guest)")
        super().__init__(hint=hint if guests else _("Name, reading or number"))
        self._desk = desk
        self.person: Person | None = None
        self.typing.connect(self._forget)

    def _forget(self) -> None:
        self.person = None

    def hold(self, person: Person | None) -> None:
        """Put a person in the field, or clear it with None."""
        self.person = person
        self.setText(person.shown if person else "")
        if self.hasFocus():
            self.selectAll()

    def meant(self) -> Person | None:
        """Return the person named, or None if blank. An unknown or ambiguous name is refused."""
        if self.person or not (name := self.text().strip()):
            return self.person
        found = self._desk.customers.meant_by(name)
        if len(found) > 1:
            raise Refusal("Several people are called {name}. Tap the one who is meant.", name=name)
        if not found:
            raise Refusal("Nobody is called “{name}”. Pick someone, or register them.", name=name)
        return found[0]

    def choice(self) -> Who:
        """Return who is named, as an action takes it. A blank field means a guest."""
        return Who.of(person) if (person := self.meant()) else Who()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self.person:  # so that typing replaces them
            self.selectAll()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if self.person:
            QTimer.singleShot(0, self, self.selectAll)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if key_name(event) == "Down":
            self.wants_suggestions.emit()
        else:
            super().keyPressEvent(event)
