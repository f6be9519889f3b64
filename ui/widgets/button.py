"""A touch-sized button that shows its key, and the dispatch of keys to such buttons."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QMenu, QPushButton, QWidget

from mjcalc.desk.typed import plain_digits
from mjcalc.ui import theme
from mjcalc.ui.widgets.actions import Action, attempt

ENTER = "Enter"
_KEY_FACES = {"Left": "←", "Right": "→"}
_KEY_NAMES = {"Return": ENTER, "Backspace": "BS"}


class Button(QPushButton):
    def __init__(self, text: str, action: Action, key: str = "", role: str = "") -> None:
        super().__init__()
        self.key = key
        self.action = action
        self.setText(text)
        self.setProperty("role", role)
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a tap leaves the caret where it was
        self.clicked.connect(self._run)

    def _run(self) -> None:
        attempt(self, self.action)

    def setText(self, text: str) -> None:
        super().setText(text.replace("&", "&&"))

    def nextCheckState(self) -> None:
        """The screen decides what is chosen; a click alone does not."""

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
                painter.setFont(theme.font(10))
                painter.setPen(theme.colour("mint" if on_dark else "muted"))
                painter.drawText(
                    self.rect().adjusted(0, 1, -5, 0),
                    Qt.AlignmentFlag.AlignRight,
                    _KEY_FACES.get(self.key, self.key),
                )


def pop_menu(under: QWidget, choices: Sequence[tuple[str, Action]]) -> None:
    menu = QMenu(under)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for text, action in choices:
        menu.addAction(text.replace("&", "&&")).triggered.connect(
            lambda _checked=False, action=action: attempt(under, action)
        )
    menu.popup(under.mapToGlobal(under.rect().bottomLeft()))
    menu.setActiveAction(menu.actions()[0])


def key_name(event: QKeyEvent) -> str:
    """Such as "A", "3", "Enter" or "Ctrl+Z". Full-width characters count as plain ones."""
    control = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
    if not control and event.text().strip() and event.text().isprintable():
        return plain_digits(event.text()).upper()
    name = QKeySequence(event.key()).toString()
    return ("Ctrl+" if control else "") + _KEY_NAMES.get(name, name)


def press_key(root: QWidget, event: QKeyEvent) -> bool:
    """Click the visible button that shows this key. A key held down acts once."""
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
