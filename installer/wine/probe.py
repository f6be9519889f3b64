"""Stands in for the window's code in an installation, to try what no command reaches."""

import json
import pkgutil
import sys
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from multiprocessing.spawn import get_executable
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from PySide6.QtCore import QLibraryInfo, QTranslator
from PySide6.QtGui import QIcon, QImage
from PySide6.QtWidgets import QApplication

import mjcalc
from mjcalc.desk.core.pin import _hashed
from mjcalc.desk.desk import open_desk
from mjcalc.desk.management.actions.setup import Setup
from mjcalc.desk.management.checking import Check
from mjcalc.desk.management.files import default_path
from mjcalc.phones.addresses import own_addresses
from mjcalc.phones.pairing import Invitation
from mjcalc.ui.phones.pairing_dialog import qr_picture
from mjcalc.ui.printing.escpos import raster_job
from mjcalc.ui.theme import RESOURCES
from mjcalc.ui.window import MainWindow


def check_in_background() -> bool:
    check = Check(default_path(), whole=True)
    while (checked := check.poll()) is None:
        time.sleep(0.1)
    return not checked.has_faults


def slip_for_a_printer() -> bytes:
    with open_desk(default_path()) as desk:
        return raster_job(desk.papers.slip_by_id("g"), "80mm", "tm-t88")


def phone_through_the_window() -> bool:
    """Pairs, reads the page and books an action, twice over, as the server is turned off and on."""
    with open_desk(default_path()) as desk, ThreadPoolExecutor(1) as pool:
        window, answers = MainWindow(desk), []
        for on in (True, False, True, False):
            desk.do(Setup(shop={"phones": {"on": on, "address": "127.0.0.1", "port": 0}}))
            window.changed.emit(desk.take_changes())
            if server := window.phones and window.phones.server:
                done = pool.submit(
                    _as_a_phone, server.invite(Invitation("phone", None))[1], server.url
                )
                while not done.done():
                    QApplication.processEvents()
                answers.append(done.result())
        return answers == [True, True]


def _as_a_phone(invitation: str, url: str) -> bool:
    phone = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    _asking, page, script = map(phone.open, (invitation, f"{url}/?pair", f"{url}/pages/phone.js"))
    wait = b'{"do": "wait", "person": "", "profile": "%s", "confirmed": true}'
    rules = json.load(phone.open(f"{url}/api/floor"))["rule_sets"][0]["id"]
    booked = json.load(phone.open(f"{url}/api/act", wait % rules.encode()))
    is_script = script.headers.get_content_type() == "text/javascript"
    return b"phone.js" in page.read() and is_script and booked.get("ok") is True


def observe() -> dict[str, object]:
    app = QApplication(["mjcalc"])
    for module in pkgutil.walk_packages(mjcalc.__path__, "mjcalc."):
        import_module(module.name)
    translations = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    return {
        "works": {
            "the ledger's check": check_in_background(),
            "ESC/POS": b"\x1dv0" in slip_for_a_printer(),
            "phones": phone_through_the_window(),
            "addresses": "127.0.0.1" in own_addresses(),
            "QR codes": not qr_picture("http://127.0.0.1/").isNull(),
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
