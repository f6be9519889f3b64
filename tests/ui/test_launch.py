import subprocess
import sys

from support import set_shop

SHOWN_THEN_REPORT = """
import os, sys
from mjcalc.ui.launch import load
run = load()
from PySide6.QtWidgets import QApplication
def report(app):
    print(*(window.windowTitle() for window in app.topLevelWidgets() if window.isVisible()))
    slow = {"jinja2", "openpyxl", "sqlite_utils"}
    print(*sorted(slow & set(sys.modules)), flush=True)
    os._exit(0)
QApplication.exec = report
run()
"""


def test_the_window_opens_without_the_libraries_that_are_slow_to_load(desk):
    set_shop(desk, name="Test parlor")
    command = [sys.executable, "-Xutf8", "-c", SHOWN_THEN_REPORT, "--db", desk.ledger.path]
    title, slow = subprocess.check_output(command, timeout=60).decode(errors="replace").splitlines()
    assert title.startswith("Test parlor")
    assert slow == ""
