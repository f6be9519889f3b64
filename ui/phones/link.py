"""Runs the phones' server as the settings say, and books its actions on the window's thread."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from mjcalc.desk.desk import Desk
from mjcalc.documents.model import Document
from mjcalc.phones.host import LONGEST_WAIT_SECONDS, T
from mjcalc.phones.server import Server
from mjcalc.refusal import Refusal
from mjcalc.shop.settings import Serving
from mjcalc.ui.printing.spool import Spool
from mjcalc.ui.shell import Shell


class PhoneLink(QObject):
    """The server's `Host` in the window. `book` and `print` are called on server threads."""

    _asked = Signal(object, object)
    _to_print = Signal(object, object)

    def __init__(self, shell: Shell, spool: Spool) -> None:
        super().__init__(shell)
        self._shell, self._spool = shell, spool
        self.server: Server | None = None
        self.fault = ""
        self._serving = Serving()
        self._waiting: set[Future[Any]] = set()
        self._is_stopping = False
        self._asked.connect(self._run, Qt.ConnectionType.QueuedConnection)
        self._to_print.connect(self._print, Qt.ConnectionType.QueuedConnection)

    def follow_settings(self) -> None:
        """Start or stop the server as set. A failed start is retried: Wi-Fi may come up late."""
        desk = self._shell.desk
        if (wanted := desk.shop.phones) != self._serving:
            self.stop()
            self._serving, self.fault = wanted, ""
        if wanted.on and self.server is None:
            try:
                self.server = Server(
                    self, desk.path, desk.state.now, wanted.address or "127.0.0.1", wanted.port
                )
                self.fault = ""
            except Refusal as refusal:
                if not self.fault:
                    self._shell.warn(refusal.cause())
                self.fault = refusal.cause()

    def stop(self) -> None:
        if self.server:
            self._is_stopping = True
            for future in list(self._waiting):
                future.cancel()
            self.server.stop()
            self.server, self._is_stopping = None, False

    def book(self, job: Callable[[Desk], T]) -> T:
        future: Future[T] = Future()
        self._waiting.add(future)
        try:
            if self._is_stopping:
                raise TimeoutError
            self._asked.emit(job, future)
            return future.result(LONGEST_WAIT_SECONDS)
        except CancelledError:
            raise TimeoutError from None
        finally:
            future.cancel()
            self._waiting.discard(future)

    def _run(self, job: Callable[[Desk], object], future: "Future[object]") -> None:
        if not future.set_running_or_notify_cancel():
            return
        try:
            future.set_result(job(self._shell.desk))
        except Exception as error:
            future.set_exception(error)
        else:
            self._shell.changed_by_phone.emit()

    def print(self, document: Document) -> "Future[str]":
        outcome: Future[str] = Future()
        self._to_print.emit(document, outcome)
        return outcome

    def _print(self, document: Document, outcome: "Future[str]") -> None:
        self._spool.send(document, outcome=outcome)
