"""Input fields, and the on-screen pad that types into them."""

from collections.abc import Callable, Iterable, Mapping
from datetime import time
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QValidator, QWheelEvent
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QLineEdit,
    QSizePolicy,
    QStyledItemDelegate,
    QWidget,
)

from mjcalc.desk.core.typed import plain_digits, whole_number
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.ui.widgets.button import ENTER, Button, key_name, pop_menu
from mjcalc.ui.widgets.composing import ComposingField, WithoutIme
from mjcalc.ui.widgets.handlers import Handler, attempt
from mjcalc.ui.widgets.layout import grid


def is_shortcut(event: QKeyEvent) -> bool:
    """Whether the key belongs to the screen: Ctrl with a character, unless that edits text."""
    held, _plus, key = key_name(event).partition("+")
    return held == "Ctrl" and len(key) == 1 and key not in "ACVXYZ"


def is_letter(event: QKeyEvent) -> bool:
    """Whether the key is a letter, which a field for digits leaves to the screen as a shortcut."""
    name = key_name(event)
    return len(name) == 1 and name.isascii() and name.isalpha()


class TextField(ComposingField):
    entered = Signal()
    focused = Signal()

    def __init__(self, text: str = "", hint: str = "") -> None:
        super().__init__(text)
        self.setPlaceholderText(hint)
        self.keeps_enter = False

    def value(self) -> Any:
        return self.text()

    def on_enter(self, handler: Any) -> None:
        """Make Enter run `handler`, in place of the screen's main button."""
        self.keeps_enter = True
        self.entered.connect(lambda: attempt(self, handler))

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.keeps_enter and key_name(event) == ENTER:
            if not event.isAutoRepeat():
                self.entered.emit()
        elif is_shortcut(event):
            event.ignore()
        else:
            super().keyPressEvent(event)


class LatinField(WithoutIme, TextField):
    """A text field with the IME off, for text that is never Japanese."""


class _Digits(QValidator):
    """Turns whatever an IME or the clipboard gives into plain digits."""

    def __init__(self, parent: QWidget, signed: bool) -> None:
        super().__init__(parent)
        self._signed = signed

    def validate(self, text: str, position: int) -> object:
        plain = plain_digits(text).replace(",", "").strip()
        digits = plain.replace("-", "") if self._signed else plain
        if digits and not (digits.isascii() and digits.isdigit() and len(digits) <= 12):
            return QValidator.State.Invalid, text, position
        # The minus key flips the sign wherever the caret is, as on a calculator.
        tidy = "-" * (plain.count("-") % 2) + digits
        return QValidator.State.Acceptable, tidy, position if tidy == text else len(tidy)


class NumberField(LatinField):
    def __init__(
        self, value: int | None = None, hint: str = "", signed: bool = False, width: int = 0
    ) -> None:
        super().__init__("" if value is None else str(value), hint)
        self.setValidator(_Digits(self, signed))
        self.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        if width:
            self.setFixedWidth(width)

    def value(self) -> int | None:
        return whole_number(self.text().removesuffix("-"))  # a minus sign alone is no number yet

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        QTimer.singleShot(0, self, self.selectAll)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_letter(event):
            event.ignore()
        else:
            super().keyPressEvent(event)


class SecretField(NumberField):
    def __init__(self, width: int = 0) -> None:
        super().__init__(width=width)
        self.setEchoMode(QLineEdit.EchoMode.Password)


class TimeField(NumberField):
    """A time of day as digits alone, such as 1830, so that the number pad can type it."""

    def __init__(self, clock_time: str = "") -> None:
        super().__init__(hint="1830")
        self.setText(clock_time.replace(":", ""))
        self.selectAll()

    def time(self) -> time:
        hour, minute = divmod(self.value() or 0, 100)
        if len(self.text()) < 3 or hour > 23 or minute > 59:
            raise Refusal("Type the time as 1830 for 18:30.")
        return time(hour, minute)


class Check(QCheckBox):
    def __init__(self, text: str, checked: bool = False) -> None:
        super().__init__(text.replace("&", "&&"))
        self.setChecked(checked)

    def hitButton(self, place: QPoint) -> bool:
        """Accept a tap anywhere in the check box's row, which suits a finger."""
        return self.rect().contains(place)

    def value(self) -> bool:
        return self.isChecked()


class Picker(QComboBox):
    """A drop-down of (value, label) pairs. Values stay in Python, as Qt makes tuples lists."""

    def __init__(self, choices: Iterable[tuple[Any, str]] = (), value: object = None) -> None:
        super().__init__()
        self.by_key = False
        """Whether a key is making the current pick. More may follow, so the focus should stay."""
        self.setItemDelegate(QStyledItemDelegate(self))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.offer(choices, value)

    def offer(self, choices: Iterable[tuple[Any, str]], value: object) -> None:
        listed = list(choices)
        self._values = [held for held, _text in listed]
        self.clear()
        self.addItems([text for _held, text in listed])
        self.pick(value)

    def pick(self, value: object) -> None:
        if value in self._values:
            self.setCurrentIndex(self._values.index(value))

    def value(self) -> Any:
        return self._values[self.currentIndex()] if self._values else None

    def on_pick(self, handler: Any) -> None:
        self.activated.connect(lambda _index: attempt(self, handler))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_shortcut(event):
            event.ignore()
            return
        self.by_key = True
        super().keyPressEvent(event)
        self.by_key = False

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a page must not change a setting


class KeyedPicker(Button):
    """A menu button with a shortcut key, for a choice that Tab would take long to reach."""

    def __init__(self, key: str, picked: Handler) -> None:
        super().__init__("", self._open, key)
        self._picked = picked
        self._choices: dict[Any, str] = {}
        self._value: Any = None

    def offer(self, choices: Mapping[Any, str], value: object = None) -> None:
        self._choices = dict(choices)
        self._value = value if value in choices else next(iter(choices))
        self.setText(f"{choices[self._value][:14]} ▼")

    def value(self) -> Any:
        return self._value

    def _open(self) -> None:
        entries = [(text, partial(self._pick, value)) for value, text in self._choices.items()]
        pop_menu(self, entries, list(self._choices).index(self._value))

    def _pick(self, value: object) -> None:
        self.offer(self._choices, value)
        self._picked()


Field = TextField | Check | Picker


def on_change(field: Field, changed: Callable[[], object]) -> None:
    signal = (
        field.textChanged
        if isinstance(field, TextField)
        else field.toggled
        if isinstance(field, Check)
        else field.activated
    )
    signal.connect(lambda _value: changed())


class NumberPad(QWidget):
    """An on-screen number pad. It sends real key presses, so a tap and a key do the same."""

    def __init__(self, large: bool = False, decimal: bool = False) -> None:
        """Make a pad of a fixed width, or with `large` one that fills the room that it is given.

        With `decimal`, a point takes the place of the sign.
        """
        super().__init__()
        keys = {digit: (Qt.Key(ord(digit)), digit) for digit in "0123456789"}
        keys |= {"±": (Qt.Key.Key_Minus, "-"), ".": (Qt.Key.Key_Period, ".")}
        keys["←"] = Qt.Key.Key_Backspace, ""
        faces = "789456123±0←" if large else "789←456±1230"
        buttons = [
            Button(face, partial(self._send, *keys[face]), role="digit")
            for face in (faces.replace("±", ".") if decimal else faces)
        ]
        self.onward = Button(_("Next"), self._next, role="small")
        for button in (*buttons, self.onward):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        if large:
            layout = grid(buttons, 3, 4)
            layout.addWidget(self.onward, 4, 0, 1, 3)
            self.setMaximumHeight(400)
        else:
            layout = grid(buttons[:-1], 4, 4)
            layout.addWidget(buttons[-1], 3, 0, 1, 3)
            layout.addWidget(self.onward, 2, 3, 2, 1)
            self.setFixedWidth(212)
            self.setMaximumHeight(240)
        self.setLayout(layout)

    def _send(self, key: Qt.Key, text: str) -> None:
        if isinstance(field := self.window().focusWidget(), QLineEdit):
            QApplication.sendEvent(
                field, QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, text)
            )

    def _next(self) -> None:
        field = self.window().focusWidget()
        if isinstance(field, TextField) and field.keeps_enter:
            field.entered.emit()
        else:
            self.window().focusNextChild()
