"""A dialog for slow work, which runs in the background, shows progress and can be cancelled."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Event
from typing import Generic, TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar

from mjcalc.desk.desk import Desk, open_desk
from mjcalc.i18n import _
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.dialog import Dialog
from mjcalc.ui.widgets.handlers import attempt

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


def run_behind(
    shell: Shell,
    job: Callable[[Desk, Progress], _Result],
    finish: Callable[["Future[_Result]"], object],
) -> Progress:
    """Start `job` in the background. `finish` gets its outcome, unless it was cancelled.

    The job gets a desk of its own, since a connection belongs to one thread.
    """
    progress, path, clock = Progress(), shell.desk.path, shell.desk.state.now

    def run() -> _Result:
        with open_desk(path, clock) as desk:
            desk.upkeep.interrupt_when(progress.cancelled.is_set)
            return job(desk, progress)

    shell.worker.submit(run, lambda outcome: progress.cancelled.is_set() or finish(outcome))
    return progress


class ProgressBar(QProgressBar):
    def __init__(self) -> None:
        super().__init__()
        self.progress = Progress()
        timer = QTimer(self, interval=100)
        timer.timeout.connect(self._follow)
        timer.start()
        self._follow()

    def _follow(self) -> None:
        self.setMaximum(self.progress.total)
        self.setValue(min(self.progress.done, self.progress.total))

    def cancel(self) -> None:
        self.progress.cancelled.set()


class LongWork(Dialog, Generic[_Result]):
    """Runs `job` behind a progress bar, and passes its result to `then`. It opens by itself."""

    def __init__(
        self,
        shell: Shell,
        title: str,
        job: Callable[[Desk, Progress], _Result],
        then: Callable[[_Result], object],
    ) -> None:
        bar = ProgressBar()
        super().__init__(shell, title, bar)
        for button in self.findChildren(Button):
            button.setText(_("Cancel"))
        self.rejected.connect(bar.cancel)

        def finish(outcome: "Future[_Result]") -> None:
            self.accept()
            attempt(shell, lambda: then(outcome.result()))

        bar.progress = run_behind(shell, job, finish)
        self.open()
