"""The clerk at the desk goes first: Python runs one thread at a time."""

import sys
from collections.abc import Callable
from functools import partial
from threading import Event
from time import monotonic

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QGuiApplication, QWindow
from PySide6.QtWidgets import QWidget

_INPUT = (QEvent.Type.KeyPress, QEvent.Type.MouseButtonRelease)
_UNTIL_PAINTED_MS = 6
_LONGEST_SECONDS = 0.1
_TURN_SECONDS = 0.0005  # the window waits this long for its turn after each call into Qt


class RightOfWay(QObject):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._idle, self._pressed_at = Event(), 0.0
        self._idle.set()
        sys.setswitchinterval(_TURN_SECONDS)
        self._done = QTimer(self, singleShot=True, interval=_UNTIL_PAINTED_MS)
        self._done.timeout.connect(self._idle.set)
        self._handled = QTimer(self, singleShot=True, interval=0)
        self._handled.timeout.connect(self._done.start)
        self._watch(window.windowHandle())
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.focusWindowChanged.connect(self._watch)

    def _watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _INPUT:
            self._pressed_at = monotonic()
            self._idle.clear()
            self._done.stop()
            self._handled.start()
        return False

    def after_input(self, job: Callable[[], object], since: float | None = None) -> None:
        """On the window's thread: runs it once the answer to a key or a tap is painted."""
        since = since or monotonic()
        if self._idle.is_set() or monotonic() - since > _LONGEST_SECONDS:
            job()
        else:
            QTimer.singleShot(_UNTIL_PAINTED_MS, self, partial(self.after_input, job, since))

    def give_way(self) -> None:
        """On another thread: waits while the window answers a key or a tap."""
        if not self._idle.is_set():
            self._idle.wait(self._pressed_at + _LONGEST_SECONDS - monotonic())
