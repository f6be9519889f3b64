"""The manager's screen, which leads to all that is not the desk's routine."""

from functools import partial

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPaintEvent

from mjcalc.i18n import N_, _
from mjcalc.ui.shell import Screen, Shell
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.handlers import Handler
from mjcalc.ui.widgets.icons import draw_icon
from mjcalc.ui.widgets.layout import STRETCH, column, grid, label
from mjcalc.ui.widgets.painted import draw_text

PLACES = {
    "reports": ("F5", "bars", N_("Reports"), N_("Sales, rankings, books and the owner's list")),
    "customers": ("F6", "person", N_("Customers"), N_("Each player's page, and moving in")),
    "calculator": ("F7", "calculator", N_("Calculator"), N_("A hand's value, outside any game")),
    "rules": ("F8", "book", N_("Rules"), N_("The house rules, and their wall sheet")),
    "settings": ("F9", "sliders", N_("Settings"), N_("Prices, staff, printing and backups")),
    "competitions": ("Ctrl+T", "flag", N_("Competitions"), N_("Tournaments, leagues and races")),
}
"""Each screen under this one, with its key, icon, title and summary."""


class _Tile(Button):
    def __init__(self, key: str, icon: str, title: str, about: str, handler: Handler) -> None:
        super().__init__("", handler, key, "destination")
        self._icon, self._about = icon, about
        self.setAccessibleName(title)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            draw_icon(painter, self._icon, QRect(14, 0, 56, self.height()), "felt", 36)
            line = QRect(80, self.height() // 2 - 30, self.width() - 92, 32)
            draw_text(painter, line, self.accessibleName(), 22, bold=True)
            draw_text(painter, line.translated(0, 30), self._about, 14, "muted")


class ManagementScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        tiles = [
            _Tile(key, icon, _(title), _(about), partial(shell.go, name))
            for name, (key, icon, title, about) in PLACES.items()
        ]
        self.setLayout(
            column(label(_("Manage"), "title"), grid(tiles, 2, 10), STRETCH, gap=12, margin=14)
        )

    def refresh(self) -> None:
        """Do nothing, as the screen shows nothing of the ledger."""
