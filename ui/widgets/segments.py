"""A choice among a few things, all in sight as buttons."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Self

from PySide6.QtWidgets import QWidget

from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.layout import discard, grid, narrow


class Segments(QWidget):
    """Buttons of which one is chosen. They share the width, in rows of at most `across`."""

    def __init__(self, picked: Callable[[Any], object] = id, across: int = 4) -> None:
        super().__init__()
        self._picked, self._across = picked, across
        self._choices: dict[Any, str] = {}
        self._value: Any = None
        self.buttons: dict[Any, Button] = {}
        self._grid = grid([], 0, 3)
        self.setLayout(self._grid)

    def offer(self, choices: Mapping[Any, str], value: object) -> Self:
        if choices != self._choices:
            self._choices = dict(choices)
            for old in self.buttons.values():
                self._grid.removeWidget(old)
                discard(old)
            self.buttons = {
                each: narrow(Button(text, partial(self._pick, each), role="segment"))
                for each, text in choices.items()
            }
            rows = -(-len(choices) // self._across)
            for index, button in enumerate(self.buttons.values()):
                self._grid.addWidget(button, *divmod(index, -(-len(choices) // rows)))
                button.show()
        self._show(value)
        return self

    def value(self) -> Any:
        return self._value

    def _show(self, value: object) -> None:
        self._value = value
        for each, button in self.buttons.items():
            button.choose(each == value)

    def _pick(self, value: object) -> None:
        self._show(value)
        self._picked(value)
