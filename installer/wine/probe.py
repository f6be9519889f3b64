"""Stands in for the window's code in an installation, to try what no command reaches."""

import json
import pkgutil
import sys
import time
import traceback
from importlib import import_module
from multiprocessing.spawn import get_executable
from pathlib import Path

from PySide6.QtCore import QLibraryInfo, QTranslator
from PySide6.QtGui import QIcon, QImage
from PySide6.QtWidgets import QApplication

import mjcalc
from mjcalc.desk.checking import Check
from mjcalc.desk.desk import open_desk
from mjcalc.desk.files import default_path
from mjcalc.desk.pin import _hashed
from mjcalc.ui.printing.escpos import raster_job
from mjcalc.ui.theme import RESOURCES


def check_in_background() -> bool:
    check = Check(default_path(), whole=True)
    while (checked := check.poll()) is None:
        time.sleep(0.1)
    return not checked.has_faults


def slip_for_a_printer() -> bytes:
    with open_desk(default_path()) as desk:
        return raster_job(desk.papers.slip_by_id("g"), "80mm", "tm-t88")


def observe() -> dict[str, object]:
    app = QApplication(["mjcalc"])
    for module in pkgutil.walk_packages(mjcalc.__path__, "mjcalc."):
        import_module(module.name)
    translations = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    return {
        "works": {
            "the ledger's check": check_in_background(),
            "ESC/POS": b"\x1dv0" in slip_for_a_printer(),
            "PINs": bool(_hashed("1234", "00", 16)),
            "SVG icons": not QIcon(str(RESOURCES / "icon.svg")).pixmap(32).isNull(),
            "SVG images": not QImage(str(RESOURCES / "icon.svg")).isNull(),
            "ICO images": not QImage(str(RESOURCES / "icon.ico")).isNull(),
            "Qt in Japanese": QTranslator(app).load("qtbase_ja", translations),
        },
        "spawns": get_executable(),
        "module_path": sys.path,
    }


def main() -> None:
    try:
        seen = observe()
    except Exception:  # or the launcher would wait on its message box
        seen = {"error": traceback.format_exc()}
    Path(sys.argv[1]).write_text(json.dumps(seen))
