"""What a manager has seen of a scrolling page, so that the guide confirms nothing unseen."""

from collections.abc import Collection

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QScrollArea, QWidget

from mjcalc.ui.widgets.layout import finish_layout

_MARGIN = 8
"""The empty edge of a card, which need not come into view."""
_OVERLAP = 60
"""How much stays in view when scrolling through a card that is taller than the page."""


class Sightings:
    """A record of how much of each watched card, from its top down, has been in view."""

    def __init__(self, area: QScrollArea) -> None:
        self._area, self._bar = area, area.verticalScrollBar()
        self._cards: Collection[QWidget] = ()
        self._seen: dict[QWidget, int] = {}
        self._position = 0
        self._bar.valueChanged.connect(self._scrolled)

    def watch(self, cards: Collection[QWidget]) -> None:
        """Starts over at the top of a new page. The page may go on adding and removing cards."""
        self._cards = ()
        self._bar.setValue(0)
        self._cards, self._seen = cards, {}

    def first_unseen(self) -> QWidget | None:
        """Returns the first card that is neither in view now nor has wholly been."""
        return next(
            (card for card in self._shown() if self._depth(card) < card.height() - _MARGIN), None
        )

    def scroll_on(self) -> bool:
        """Scrolls to what has not been seen yet, and returns whether there was any."""
        finish_layout()  # a quick second press may come before the page is laid out
        if (card := self.first_unseen()) is None:
            return False
        fits = card.height() <= self._area.viewport().height()
        start = 0 if fits else max(0, self._depth(card) - _OVERLAP)
        self._bar.setValue(self._top(card) + start)
        return True

    def _scrolled(self, position: int) -> None:
        """Notes what was in view before the page moved."""
        self._seen |= {card: self._depth(card) for card in self._shown()}
        self._position = position

    def _shown(self) -> list[QWidget]:
        return [card for card in self._cards if not card.isHidden()]

    def _top(self, card: QWidget) -> int:
        page = self._area.widget()
        assert page is not None
        return card.mapTo(page, QPoint()).y()

    def _depth(self, card: QWidget) -> int:
        seen, view_top = self._seen.get(card, 0), self._position - self._top(card)
        if view_top > seen + _MARGIN:
            return seen
        return max(seen, min(card.height(), view_top + self._area.viewport().height()))
