"""One palette, one font, one style sheet."""

from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Template

from pylopdf_fonts_jp import sans_path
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
    "gold": "#d99a2b",
    "amber": "#94600a",
    "red": "#b8322a",
    "blue": "#1f5fa8",
}


@cache
def colour(name: str) -> QColor:
    return QColor(PALETTE.get(name, name))


@cache
def font_family() -> str:
    """Shipped with the app: without a Japanese font, text silently turns to boxes."""
    return QFontDatabase.applicationFontFamilies(
        QFontDatabase.addApplicationFont(str(sans_path()))
    )[0]


@cache
def font(size: int, bold: bool = False) -> QFont:
    """Shared, as colours are: copy one before changing it."""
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
    sheet = Template((RESOURCES / "style.qss").read_text("utf-8").split("\n", 1)[1])
    app.setStyleSheet(sheet.substitute(PALETTE, folder=RESOURCES.as_posix()))
