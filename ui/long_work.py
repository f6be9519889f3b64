"""A dialog for slow work, which runs in the background, shows progress and can be cancelled."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Event
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar

from mjcalc.desk.desk import Desk, open_desk
from mjcalc.i18n import _
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.actions import attempt
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.dialog import Dialog

_Result = TypeVar("_Result")


class Cancelled(Exception):
    pass


class Progress:
    """A job's progress, which the window reads. A call adds steps, and may raise `Cancelled`."""

    def __init__(self) -> None:
        self.done = self.total = 0
        self.cancelled = Event()

    def expect(self, total: int) -> None:
        self.done, self.total = 0, total

    def __call__(self, steps: int) -> None:
        self.done += steps
        if self.cancelled.is_set():
            raise Cancelled


class LongWork(Dialog, Generic[_Result]):
    """Runs `job` behind a progress bar, and passes its result to `then`. It opens by itself.

    The job gets a desk of its own, since a connection belongs to one thread.
    """

    def __init__(
        self,
        shell: Shell,
        title: str,
        job: Callable[[Desk, Progress], _Result],
        then: Callable[[_Result], object],
    ) -> None:
        progress, self._bar = Progress(), QProgressBar()
        super().__init__(shell, title, self._bar)
        for button in self.findChildren(Button):
            button.setText(_("Cancel"))
        self.rejected.connect(progress.cancelled.set)
        timer = QTimer(self, interval=100)
        timer.timeout.connect(lambda: self._show(progress))
        timer.start()
        self._show(progress)
        path, clock = shell.desk.path, shell.desk.state.now

        def run() -> _Result:
            with open_desk(path, clock) as desk:
                desk.upkeep.interrupt_when(progress.cancelled.is_set)
                return job(desk, progress)

        def finish(outcome: "Future[Any]") -> None:
            if not progress.cancelled.is_set():
                self.accept()
                attempt(shell, lambda: then(outcome.result()))

        shell.worker.submit(run, finish)
        self.open()

    def _show(self, progress: Progress) -> None:
        self._bar.setMaximum(progress.total)
        self._bar.setValue(min(progress.done, progress.total))
