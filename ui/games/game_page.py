"""The base class of the pages that a `GameView` switches between."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

if TYPE_CHECKING:
    from mjcalc.ui.games.game_view import GameView


class GamePage(QWidget):
    def __init__(self, view: "GameView") -> None:
        super().__init__(view.pages)
        self.view, self.shell, self.desk = view, view.shell, view.desk

    def begin(self) -> None:
        """Forget all that was drafted, since the view now shows another game."""

    def refresh(self) -> None:
        raise NotImplementedError

    def take_focus(self) -> None:
        self.setFocus()

    def handle_key(self, name: str) -> bool:
        return False

    def hasHeightForWidth(self) -> bool:
        return False  # or its stack, which it fills anyway, would measure every hidden page's words
