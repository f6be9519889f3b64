"""Working the real window without a screen, for the benchmarks. Times include the repaint."""

import os
import sys
from collections.abc import Callable
from datetime import datetime, time, timedelta
from functools import partial
from pathlib import Path
from random import Random
from time import perf_counter, sleep
from typing import TYPE_CHECKING

import psutil
from made_up_ledger import CUSTOMERS, LAST_DAY, REGULAR, customer, rule_sets
from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer, qInstallMessageHandler
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from mjcalc.desk.core.who import Who
from mjcalc.desk.desk import Desk
from mjcalc.desk.floor.actions.tables import Cancel, Start
from mjcalc.desk.games.actions.entering import Record
from mjcalc.desk.management.actions.setup import Preferences, Setup
from mjcalc.desk.management.queries import table_names
from mjcalc.game.simulation import random_game
from mjcalc.ledger.file.opening import open_ledger
from mjcalc.shop.calendar import JAPAN, Period
from mjcalc.shop.printing import Printing
from mjcalc.ui.app import warm_up
from mjcalc.ui.theme import apply_theme
from mjcalc.ui.window import MainWindow

if TYPE_CHECKING:
    from mjcalc.phones.server import Server

_KEYS = {
    "\n": Qt.Key.Key_Return,
    "<": Qt.Key.Key_Left,
    ">": Qt.Key.Key_Right,
    "\b": Qt.Key.Key_Backspace,
}


def start_qt() -> QApplication:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    qInstallMessageHandler(lambda *_message: None)  # off screen, Qt warns of each resize
    app = QApplication([])
    apply_theme(app)
    warm_up()
    return app


class Parlor:
    """A window on the evening after the ledger's last day, with every table playing.

    A quarter of the tables are entered hand by hand, and are in their last hand.
    """

    def __init__(self, path: Path, tables: int = 12) -> None:
        self._now = datetime.combine(LAST_DAY + timedelta(days=1), time(18), JAPAN)
        self._dice = Random(1)
        self.pause = 0.0
        """Between keys. A key is then timed from when it was due, even if the window was busy."""
        self.desk = desk = Desk(open_ledger(path), lambda: self._now)
        if tables != len(desk.shop.tables):
            desk.do(Setup(shop={"tables": table_names(tables)}))
        for index, table in enumerate(desk.shop.tables):
            profile = rule_sets()[index % len(rule_sets())]
            guests = tuple(Who() for _seat in profile.seats)
            game = desk.do(Start(table=table, profile=profile.id, players=guests)).game
            for event in random_game(profile, self._dice).events[:-1] if index % 4 == 1 else ():
                desk.do(Record(game=game, event=event))
        self.window = MainWindow(desk)
        self.window.show()

    def _timed(self, action: Callable[[], object]) -> float:
        self._now += timedelta(seconds=1)
        started = perf_counter() + self.pause
        if self.pause:
            self.idle(self.pause)
        started = min(started, perf_counter())
        action()
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        return perf_counter() - started

    def _press(self, keys: str) -> float:
        """Returns how long the last one took."""

        def press(key: str) -> None:
            target = self.window.windowHandle()
            code, text = (_KEYS[key], "") if key in _KEYS else (0, key)
            QApplication.sendEvent(
                target, QKeyEvent(QEvent.Type.KeyPress, code, Qt.KeyboardModifier.NoModifier, text)
            )

        return [self._timed(partial(press, key)) for key in keys][-1]

    def _open(self, screen: str, subject: object = None) -> float:
        return self._timed(lambda: self.window.open_screen(screen, subject))

    def play_a_game(self) -> tuple[float, float]:
        """How long it took to confirm a hand, and to settle and start the next game at once."""
        self._open("table", self.desk.shop.tables[0])
        hand = self._press("sd3\n")
        settlement = self._press("450\n350\n\n\n")
        return hand, settlement

    def settle_then_start(self, table: int = 0) -> tuple[float, float]:
        """How long it took to settle, and then to start the next game, as two steps."""
        self._open("table", name := self.desk.shop.tables[table])
        self._press("450\n350\n\n")
        game = self.desk.tables.get(name).game
        seconds = self._press("b"), self._press("\n")
        assert self.desk.tables.get(name).game != game
        return seconds

    def change_players(self) -> None:
        (status,) = self.desk.tables.statuses(self.desk.shop.tables[:1])
        assert status.game
        self.desk.do(Cancel(game=status.game.uid))
        guests = tuple(Who() for _seat in status.players)
        self.desk.do(Start(table=status.name, profile=status.game.profile.id, players=guests))

    def find_a_customer(self) -> float:
        """The last key of a number, or of the start or end of a name or reading."""
        self._open("customers")
        sought = customer(self._dice.randrange(CUSTOMERS))
        text = self._dice.choice(
            [sought.number, sought.name[:2], sought.name[2:], sought.reading[:3]]
        )
        seconds = self._press(text)
        self._press("\b" * len(text))
        return seconds

    def show_a_day(self) -> float:
        self._open("daily", LAST_DAY - timedelta(days=self._dice.randrange(5)))
        return self._press("<")

    def show_a_sheet(self) -> float:
        self._open("sheet", LAST_DAY - timedelta(days=self._dice.randrange(5)))
        return self._press("<")

    def do_each_job(self) -> tuple[float, ...]:
        games = (*self.play_a_game(), *self.settle_then_start())
        return *games, self.find_a_customer(), self.show_a_day(), self.show_a_sheet()

    def show_a_month(self) -> float:
        self._open("reports", Period(LAST_DAY, LAST_DAY))
        return self._open("reports", Period.month_of(LAST_DAY))

    def show_the_regular(self) -> float:
        self._open("floor")
        return self._open(
            "customers", self.desk.customers.search(customer(REGULAR).number, 1)[0].id
        )

    def serve_phones(self) -> "Server":
        self.desk.do(Setup(shop={"phones": {"on": True, "port": 0}}))
        self.window.changed.emit(self.desk.take_changes())
        assert self.window.phones and self.window.phones.server
        return self.window.phones.server

    def idle(self, seconds: float) -> None:
        """As between two of a clerk's jobs."""
        loop = QEventLoop()
        timer = QTimer(loop, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(loop.quit)
        timer.start(round(1000 * seconds))
        loop.exec()

    def begin_backup(self) -> None:
        self.window.caretaker.back_up()

    def await_backup(self) -> None:
        while self.window.caretaker.worker.pending:
            sleep(0.1)
            QApplication.processEvents()

    def close(self) -> None:
        self.window.close()
        self.window.finish_work()
        self.desk.ledger.close()


def print_memory(path: Path) -> None:
    """Megabytes after 100 games and after 1,000, each with its slip saved as a PDF."""
    _app, parlor = start_qt(), Parlor(path)
    parlor.desk.do(Preferences(printing=Printing(route="pdf", slip_on_settle=True)))
    for game in range(1, 1001):
        parlor.play_a_game()
        if game % 10 == 0:
            parlor.change_players()
        if game in (100, 1000):
            print(psutil.Process().memory_info().rss / 1e6)
    assert parlor.desk.papers.day(parlor.desk.state.today()).totals.games == 1000
    parlor.close()


if __name__ == "__main__":
    print_memory(Path(sys.argv[1]))
