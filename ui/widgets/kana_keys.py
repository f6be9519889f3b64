"""Keys for finding a name by its first kana: one tap picks a row (あかさたな), another a kana."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from mjcalc.desk.customers.kana import OTHER, ROWS
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.layout import grid, keeping_room, narrow


class KanaKeys(QWidget):
    """The kana keys. They take no focus, since a clerk with a keyboard types the name instead."""

    def __init__(
        self, home: str, columns: int, changed: Callable[[], object], *after: Button
    ) -> None:
        super().__init__()
        self.initials = ""
        """The chosen row's kana, or one of them. It is empty while the `home` key is chosen."""
        self._row, self._changed = "", changed
        self._rows = {
            row: Button(row[:1] or home, partial(self._choose_row, row), role="small")
            for row in ("", *ROWS, OTHER)
        }
        self._kana = [
            keeping_room(Button("", partial(self._choose_kana, place), role="small"))
            for place in range(len(ROWS[0]))
        ]
        keys = [*self._rows.values(), *self._kana, *after]
        for key in keys:
            narrow(key).setFocusPolicy(Qt.FocusPolicy.NoFocus)
            key.setMinimumWidth(36)
        layout = grid(keys, columns, 3)
        for key in after[-1:]:  # at the right edge, or it would float among hidden keys
            layout.addWidget(key, layout.rowCount() - 1, columns - 1)
        self.setLayout(layout)
        self.reset()

    def reset(self) -> None:
        self._row = self.initials = ""
        self._show()

    def _choose_row(self, row: str) -> None:
        self._row = self.initials = row
        self._show()
        self._changed()

    def _choose_kana(self, place: int) -> None:
        self.initials = self._row if self.initials == self._row[place] else self._row[place]
        self._show()
        self._changed()

    def _show(self) -> None:
        for row, key in self._rows.items():
            key.choose(row == self._row)
        for place, key in enumerate(self._kana):
            kana = self._row[place : place + 1] if len(self._row) > 1 else ""
            key.setText(kana)
            key.choose(kana == self.initials)
            key.setVisible(bool(kana))
