"""A background thread for work that must not hold up the window."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from PySide6.QtCore import QObject, Qt, QThreadPool, Signal


class Worker(QObject):
    """Runs jobs one at a time, and reports each on the window's own thread."""

    _finished = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        # Not a Python thread: laying out text needs one of Qt's.
        self._pool = QThreadPool(self, maxThreadCount=1)
        self.pending = 0
        self._finished.connect(self._report, Qt.ConnectionType.QueuedConnection)

    def submit(self, job: Callable[[], Any], done: Callable[["Future[Any]"], object]) -> None:
        """Queue `job`. Afterwards `done` gets its result or its error, as a finished future."""

        def run() -> None:
            future: Future[Any] = Future()
            try:
                future.set_result(job())
            except Exception as error:
                future.set_exception(error)
            self._finished.emit(done, future)

        self.pending += 1
        self._pool.start(run)

    def _report(self, done: Callable[["Future[Any]"], object], future: "Future[Any]") -> None:
        self.pending -= 1
        done(future)

    def finish(self) -> None:
        self._pool.waitForDone()
