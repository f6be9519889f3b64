"""Work the demo shop at random, by pointer and keys, and then verify its ledger."""

import argparse
import os
import sys
import traceback
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, chdir, contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import sleep
from unittest.mock import patch

import hands
from misfits import misfits
from PySide6.QtCore import QPoint, QSize, qInstallMessageHandler
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QHeaderView,
    QLineEdit,
    QWidget,
)

from mjcalc.desk.demo import fill_demo
from mjcalc.desk.desk import Desk, open_desk
from mjcalc.i18n import set_language
from mjcalc.ledger.file.verify import verify
from mjcalc.refusal import Refusal
from mjcalc.shop.calendar import JAPAN
from mjcalc.ui.theme import SMALLEST_WINDOW, apply_theme
from mjcalc.ui.widgets.charts import BarChart
from mjcalc.ui.window import MainWindow

_KEYS = [
    *"asdfqwerjghnoymlcpbxkt0123456789+-/",
    *("Return", "Return", "Return", "Return", "Esc", "Tab", "Tab", "Space", "Backspace", "Del"),
    *("Up", "Down", "Left", "Right", "PgDown", "Ctrl+Z", "Ctrl+Y", "F11", "F12"),
]
_WORDS = ["1", "250", "300", "450", "1000", "32400", "-15", "９８７", "さ", "佐藤", "<b>&", "=1+1"]
# Where money moves, it stays longest.
_SCREENS = [
    "Ctrl+T",
    *(f"F{number}" for number in (*[1] * 8, *[2] * 5, 3, 4, 4, *range(1, 11))),
    *(f"Ctrl+{number}" for number in range(5)),
]
_TARGETS = (QAbstractButton, QLineEdit, QComboBox, QAbstractItemView, BarChart)
# Whatever it types into the settings, nothing leaves the machine or opens another program.
_OUTSIDE = (
    "mjcalc.ui.printing.escpos.send_to_network",
    "mjcalc.ui.printing.system.send_to_spooler",
    "mjcalc.ui.printing.system.send_raw",
    "mjcalc.ui.management.settings.about_page.QDesktopServices",
)


class Monkey:
    def __init__(self, seed: int) -> None:
        self._dice = Random(seed)
        self.now = datetime(2026, 12, 24, 20, tzinfo=JAPAN)
        self.trail: deque[str] = deque(maxlen=12)
        self.faults: dict[str, str] = {}
        """Each with the steps that led to it."""

    def note(self, fault: str) -> None:
        self.faults.setdefault(fault, " | ".join(self.trail))

    def step(self, window: MainWindow) -> None:
        dice, top = self._dice, hands.front(window)
        self.now += timedelta(seconds=dice.choice((0.1, 1, 1, 1, 5, 60)))
        luck = dice.random()
        if isinstance(top, QFileDialog):
            top.reject()
        elif popup := QApplication.activePopupWidget():
            self.trail.append("in a popup")
            hands.tap(popup, self._somewhere(popup))
        elif luck < 0.004:
            self.now += timedelta(hours=dice.randint(1, 9))
            window.tick()
        elif luck < 0.04:
            self._press(window, dice.choice(_SCREENS))
        elif luck < 0.3:
            self._press(window, dice.choice(_KEYS))
        elif luck < 0.4:
            self._type(window, dice.choice(_WORDS))
        else:
            self._tap(top)
        self._catch_up(window)

    def _catch_up(self, window: MainWindow) -> None:
        hands.catch_up(window)
        while window.worker.pending:  # or the steps would depend on the machine's speed
            sleep(0.01)
            hands.catch_up(window)
        window.show()  # a restore closes it
        for misfit in misfits(window):
            self.note(misfit)

    def _press(self, window: MainWindow, key: str) -> None:
        self.trail.append(f"key {key}")
        hands.press(window, key)

    def _type(self, window: MainWindow, word: str) -> None:
        self.trail.append(f"type {word}")
        if hands.ime_is_on() and self._dice.random() < 0.5:
            hands.ime_says(composing=word)
            return
        for character in word:
            hands.type_character(window, character)

    def _somewhere(self, widget: QWidget) -> QPoint:
        return QPoint(self._dice.randrange(widget.width()), self._dice.randrange(widget.height()))

    def _tap(self, top: QWidget) -> None:
        targets = [
            widget
            for widget in top.findChildren(QWidget)
            if isinstance(widget, _TARGETS)
            and not isinstance(widget, QHeaderView)
            and widget.isVisible()
            and widget.isEnabled()
            and widget.property("role") != "nav"
        ]
        weights = [8 if each.property("role") in ("primary", "seat") else 1 for each in targets]
        (target,) = self._dice.choices(targets, weights)
        text = target.text() if isinstance(target, QAbstractButton) else type(target).__name__
        self.trail.append(f"tap {text or target.accessibleName()}")
        hands.tap(target, self._somewhere(target))


@contextmanager
def _watched(note: Callable[[str], None]) -> Iterator[None]:
    def unexpected(_kind: object, error: BaseException, _trace: object) -> None:
        if not isinstance(error, Refusal):
            note("".join(traceback.format_exception(error)))

    with ExitStack() as stack:
        stack.enter_context(patch.object(sys, "excepthook", unexpected))
        for name in _OUTSIDE:
            stack.enter_context(patch(name))
        yield


def _actions(desk: Desk) -> Counter[str]:
    return Counter(desk.ledger.column("SELECT kind FROM action"))


def run(folder: Path, seed: int, steps: int, size: QSize) -> tuple[dict[str, str], Counter[str]]:
    """Returns what went wrong, and the actions that it booked."""
    monkey = Monkey(seed)
    with (
        chdir(folder),
        _watched(monkey.note),
        open_desk(folder / "demo.sqlite", lambda: monkey.now, create=True) as desk,
    ):
        fill_demo(desk, days=2)
        before, window = _actions(desk), MainWindow(desk)
        window.resize(size)
        window.show()
        hands.catch_up(window)
        for _step in range(steps):
            monkey.step(window)
        for dialog in window.findChildren(QDialog):
            dialog.close()
        window.close()
        window.finish_work()
        hands.catch_up(window)
        window.deleteLater()
        for finding in verify(desk.ledger):
            monkey.note(finding.message)
        return monkey.faults, _actions(desk) - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10, help="how many shops")
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--steps", type=int, default=3000, help="in each")
    options = parser.parse_args()
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    qInstallMessageHandler(lambda *_message: None)  # off screen, Qt warns of each resize
    app = QApplication([])
    apply_theme(app)
    set_language("ja")
    failed, booked = 0, Counter[str]()
    for seed in range(options.first_seed, options.first_seed + options.seeds):
        with TemporaryDirectory() as folder:
            size = SMALLEST_WINDOW if seed % 2 else QSize(1366, 700)
            faults, actions = run(Path(folder), seed, options.steps, size)
        failed, booked = failed + len(faults), booked + actions
        for fault, trail in faults.items():
            print(f"seed {seed}: {fault}\n    after {trail}", flush=True)
    steps = options.seeds * options.steps
    print(f"{steps:,} steps, {booked.total():,} actions of {len(booked)} kinds, {failed} faults")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
