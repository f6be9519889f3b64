"""A touch-sized button that shows its key, and the dispatch of keys to such buttons."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QMenu, QPushButton, QWidget

from mjcalc.desk.core.typed import plain_digits
from mjcalc.ui import theme
from mjcalc.ui.widgets.actions import Action, attempt

ENTER = "Enter"
SLIP_PIXELS = 16
"""How far a finger may move during a tap. Any further is a swipe."""
_KEY_FACES = {"Left": "←", "Right": "→"}
_KEY_NAMES = {"Return": ENTER, "Backspace": "BS"}


class Button(QPushButton):
    """A button that runs `action` on a tap or on `key`. `role` selects its style."""

    def __init__(self, text: str, action: Action, key: str = "", role: str = "") -> None:
        super().__init__()
        self.key = key
        self.action = action
        self._pressed_at = QPoint()
        self.setText(text)
        self.setProperty("role", role)
        if len(text) == 1 or (len(text) == 2 and role == "small"):
            self.setMinimumWidth(44)
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a tap leaves the caret where it was
        self.clicked.connect(self._run)

    def _run(self) -> None:
        attempt(self, self.action)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = self.mapToGlobal(QPoint())
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if (self.mapToGlobal(QPoint()) - self._pressed_at).manhattanLength() > SLIP_PIXELS:
            self.setDown(False)  # it stayed under a finger that scrolled its list
        super().mouseReleaseEvent(event)

    def setText(self, text: str) -> None:
        super().setText(text.replace("&", "&&"))

    def nextCheckState(self) -> None:
        """Ignore Qt's toggle on a click: only `choose` sets whether the button is checked."""

    def choose(self, chosen: bool) -> None:
        self.setCheckable(True)
        self.setChecked(chosen)

    def set_key(self, key: str) -> None:
        if key != self.key:
            self.key = key
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.key and self.isEnabled():
            role = self.property("role")
            on_dark = role == "primary" or self.isChecked() != (role == "nav")
            with QPainter(self) as painter:
                painter.setFont(theme.font(10 if self.height() > 40 else 9))
                painter.setPen(theme.colour("mint" if on_dark else "muted"))
                painter.drawText(
                    self.rect().adjusted(0, 0, -5, 0),
                    Qt.AlignmentFlag.AlignRight,
                    _KEY_FACES.get(self.key, self.key),
                )


def add_choice(menu: QMenu, text: str, action: Action) -> None:
    asker = menu.parent()
    assert asker
    item = menu.addAction(text.replace("&", "&&"))
    item.triggered.connect(lambda _checked=False: attempt(asker, action))


def pop_menu(under: QWidget, choices: Sequence[tuple[str, Action]], first: int = 0) -> None:
    menu = QMenu(under)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for text, action in choices:
        add_choice(menu, text, action)
    menu.popup(under.mapToGlobal(under.rect().bottomLeft()))
    menu.setActiveAction(menu.actions()[first])


def key_name(event: QKeyEvent) -> str:
    """Return a key's name, such as "A", "3", "Enter" or "Ctrl+Z".

    A full-width character counts as its plain form, and a kana as the key that typed it.
    """
    control = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
    text = plain_digits(event.text()).strip()
    if (
        not control
        and text
        and text.isprintable()
        and (text.isascii() or event.key() not in range(33, 127))
    ):
        return text.upper()
    name = QKeySequence(event.key()).toString()
    return ("Ctrl+" if control else "") + _KEY_NAMES.get(name, name)


def press_key(root: QWidget, event: QKeyEvent) -> bool:
    """Click the visible button for this key, and return whether one was. A held key acts once."""
    name = key_name(event)
    if not name or (event.isAutoRepeat() and name != "BS"):
        return False
    focused = QApplication.focusWidget()
    if name == ENTER and isinstance(focused, Button):
        focused.click()
        return True
    for button in root.findChildren(Button):
        if (
            button.key == name
            and button.isVisible()
            and button.isEnabled()
            and button.window() is root.window()
        ):
            button.click()
            return True
    return False
