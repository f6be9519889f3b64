"""The app's look: its palette, its font, its style sheet, and sizes that follow the window."""

from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import NamedTuple

from pylopdf_fonts_jp import sans_path
from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPalette
from PySide6.QtWidgets import QApplication

RESOURCES = Path(str(files("mjcalc.resources")))
PALETTE = {
    "ink": "#1d2622",
    "muted": "#5d6a63",
    "faint": "#98a19b",
    "paper": "#f3f1ea",
    "card": "#ffffff",
    "line": "#dedbd0",
    "edge": "#bfc2b8",
    "felt": "#17624a",
    "deep": "#12382d",
    "mint": "#e2f0e9",
    "cream": "#fff8e3",
    "butter": "#fdeebf",
    "rose": "#fbe2de",
    "sand": "#e8e6dc",
    "gold": "#d99a2b",
    "amber": "#94600a",
    "red": "#b8322a",
    "blue": "#1f5fa8",
}

SMALLEST_WINDOW = QSize(1024, 540)
_ROOMY_WINDOW = QSize(1200, 680)
_TITLE_BAR = QSize(0, 24)


class Sizes(NamedTuple):
    """Sizes in logical pixels.

    A low window gets smaller ones. It is low where Windows scales the screen up, so targets stay
    as large to a finger.
    """

    tap: int = 44
    main_button: int = 52
    rail: int = 76
    message: int = 46
    message_type: int = 15
    seat: int = 108
    title_type: int = 22
    figure_type: int = 28
    preview_type: int = 17
    row: int = 36
    tile: int = 59
    preview: int = 78
    padding: int = 12
    main_padding: int = 36
    score_type: int = 44
    card_head: int = 44


_LOW = Sizes(36, 40, 60, 38, 13, 64, 19, 22, 15, 27, 44, 66, score_type=28, card_head=32)
sizes = Sizes()
shows_keys = False
"""Whether buttons show their keys: while Alt is held, or always by a setting."""


@cache
def colour(name: str) -> QColor:
    return QColor(PALETTE.get(name, name))


@cache
def font_family() -> str:
    """Load the shipped Japanese font, and return its family. Without one, text turns to boxes."""
    return QFontDatabase.applicationFontFamilies(
        QFontDatabase.addApplicationFont(str(sans_path()))
    )[0]


@cache
def font(size: int, bold: bool = False) -> QFont:
    """Return the app's font at a pixel size. It is cached, so copy it before changing it."""
    chosen = QFont(font_family())
    chosen.setPixelSize(size)
    chosen.setBold(bold)
    return chosen


def apply_theme(app: QApplication) -> None:
    app.setStyle("Fusion")
    app.setPalette(
        QPalette(colour("card"), colour("paper"))
    )  # whatever the system's dark mode says
    app.setFont(font(15))
    app.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
    fit_to(app.primaryScreen().availableSize() - _TITLE_BAR)


def fit_to(window: QSize) -> None:
    """Restyle the whole app, if a window of this size needs other sizes."""
    global sizes
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    wanted = _LOW if window.height() < _ROOMY_WINDOW.height() else Sizes()
    if window.width() < _ROOMY_WINDOW.width():
        wanted = wanted._replace(
            figure_type=_LOW.figure_type,
            padding=7,
            main_padding=22,
            rail=_LOW.rail,
            score_type=_LOW.score_type,
        )
    if wanted != sizes or not app.styleSheet():
        sizes = wanted
        app.setStyleSheet(_style_sheet(sizes))


def _style_sheet(sizes: Sizes) -> str:
    """Fill in the style sheet. There, `$tap_2` means the size `tap` less 2 pixels of border."""
    pixels = {
        name + f"_{less}" * bool(less): f"{size - less}px"
        for name, size in sizes._asdict().items()
        for less in (0, 2, 4, 6)
    }
    sheet = Template((RESOURCES / "style.qss").read_text("utf-8").split("\n", 1)[1])
    return sheet.substitute(PALETTE | pixels, folder=RESOURCES.as_posix())


def show_keys(shown: bool) -> None:
    global shows_keys
    if shown != shows_keys:
        shows_keys = shown
        for window in QApplication.topLevelWidgets():
            window.update()
