"""A touch-sized button that shows its key, and the dispatch of keys to such buttons."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QMenu, QPushButton, QWidget

from mjcalc.desk.core.typed import plain_digits
from mjcalc.ui import theme
from mjcalc.ui.widgets.handlers import Handler, attempt
from mjcalc.ui.widgets.icons import draw_icon

ENTER = "Enter"
SLIP_PIXELS = 16
"""How far a finger may move during a tap. Any further is a swipe."""
_KEY_FACES = {"Left": "←", "Right": "→"}
_KEY_NAMES = {"Return": ENTER, "Backspace": "BS"}


class Button(QPushButton):
    """A button that runs `handler` on a tap or on `key`. `role` selects its style."""

    def __init__(self, text: str, handler: Handler, key: str = "", role: str = "") -> None:
        super().__init__()
        self.key = key
        self.setObjectName(key)  # so that Qt can find it by its key
        self.handler = handler
        self._pressed_at = QPoint()
        self.tapped_at: QPoint | None = None
        """Where on the screen the tap is that is being handled, or None for a key."""
        self.setText(text)
        self.setProperty("role", role)
        if len(text) == 1 or (len(text) == 2 and role == "small"):
            self.setMinimumWidth(44)
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a tap leaves the caret where it was
        self.clicked.connect(self._run)

    def _run(self) -> None:
        attempt(self, self.handler)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = self.mapToGlobal(QPoint())
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if (self.mapToGlobal(QPoint()) - self._pressed_at).manhattanLength() > SLIP_PIXELS:
            self.setDown(False)  # it stayed under a finger that scrolled its list
        self.tapped_at = event.globalPosition().toPoint()
        super().mouseReleaseEvent(event)
        self.tapped_at = None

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
            self.setObjectName(key)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if theme.shows_keys:
            with QPainter(self) as painter:
                self.paint_key(painter)

    def paint_key(self, painter: QPainter) -> None:
        if theme.shows_keys and self.key and self.isEnabled():
            face = _KEY_FACES.get(self.key, self.key)
            painter.setFont(theme.font(11, bold=True))
            box = QRect(0, 1, painter.fontMetrics().horizontalAdvance(face) + 6, 14)
            box.moveRight(self.width() - 3)
            painter.fillRect(box, theme.colour("gold"))
            painter.setPen(theme.colour("ink"))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, face)


class IconButton(Button):
    """A square button with an icon. `name` says what it does, as its tip and accessible name."""

    def __init__(self, icon: str, name: str, handler: Handler, key: str = "") -> None:
        super().__init__("", handler, key, "icon")
        self._icon = icon
        self.setAccessibleName(name)
        self.setToolTip(name)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            draw_icon(painter, self._icon, self.rect(), "ink" if self.isEnabled() else "faint", 22)
            self.paint_key(painter)


def add_choice(menu: QMenu, text: str, handler: Handler) -> None:
    asker = menu.parent()
    assert asker
    item = menu.addAction(text.replace("&", "&&"))
    item.triggered.connect(lambda _checked=False: attempt(asker, handler))


def pop_menu(under: QWidget, choices: Sequence[tuple[str, Handler]], first: int = 0) -> None:
    menu = QMenu(under)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for text, handler in choices:
        add_choice(menu, text, handler)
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
    if event.key() == Qt.Key.Key_Alt:
        theme.show_keys(True)
    if not name or (event.isAutoRepeat() and name != "BS"):
        return False
    focused = QApplication.focusWidget()
    if name == ENTER and isinstance(focused, Button):
        focused.click()
        return True
    for button in root.findChildren(Button, name):
        if button.isVisible() and button.isEnabled() and button.window() is root.window():
            button.click()
            return True
    return False
