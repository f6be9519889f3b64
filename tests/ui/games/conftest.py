import pytest
from PySide6.QtWidgets import QLabel, QWidget

from mjcalc.ui.games.player_card import PlayerCard


def _words(card):
    shown = [part for part in card.findChildren(QWidget) if part.isVisible()]
    shown.sort(key=lambda part: part.mapTo(card, part.rect().center()).y())
    parts = [
        part.text() if isinstance(part, QLabel) else part.accessibleDescription() for part in shown
    ]
    return " ".join(" ".join(parts).replace("\u2060", "").split())


@pytest.fixture
def cards():
    """Reads each player's card from top to bottom, by name."""
    return lambda clerk: {
        card.name.accessibleName(): _words(card) for card in clerk.visible(PlayerCard)
    }
