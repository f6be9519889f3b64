"""The window's print queue: jobs go out in order, in the background, and can be sent again."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QTimer

from mjcalc.documents.model import Document
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.shop.printing import Paper, Printing
from mjcalc.ui.background import Worker
from mjcalc.ui.printing.delivery import Delivered, deliver, not_printed, open_drawer, tell
from mjcalc.ui.printing.faults import MayHavePrinted, Unreachable
from mjcalc.ui.shell import Shell

_T = TypeVar("_T")
PULSE_LASTS_MS = 10_000
"""How long a drawer pulse may stay queued. Later, it would open the drawer with nobody there."""


class Spool:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self.worker = Worker(shell)
        self._faults: list[Refusal] = []
        """The network printer's failures since the queue was last empty."""

    @property
    def pdf_folder(self) -> Path:
        return self._shell.desk.path.parent / "printouts"

    def send(
        self,
        document: Document,
        paper: Paper | None = None,
        printing: Printing | None = None,
        outcome: "Future[str] | None" = None,
    ) -> None:
        """Queue a document. How that went is shown in the window, and also told to `outcome`."""
        desk = self._shell.desk
        settings = printing or desk.shop.printing
        on = paper or settings.paper
        job = partial(deliver, document, on, settings, self.pdf_folder, desk.state.now())
        report = partial(self._report, document, paper, printing, outcome or Future())
        self._submit(job, report, on != "a4")

    def open_drawer(self) -> None:
        def report(outcome: "Future[Callable[[], None] | None]") -> None:
            try:
                withdraw = outcome.result()
            except (Refusal, OSError) as error:  # no retry: that would open it off the record
                self._shell.banner.alarm_too(_("The drawer did not open."), str(error))
                return
            if withdraw:
                later = partial(self.worker.submit, withdraw, Future.result)
                QTimer.singleShot(PULSE_LASTS_MS, self._shell, later)

        if (printing := self._shell.desk.shop.printing).has_drawer:
            self._submit(partial(open_drawer, printing), report, on_roll=True)

    def _submit(
        self, job: Callable[[], _T], done: Callable[["Future[_T]"], object], on_roll: bool
    ) -> None:
        """Queue a job. A roll job behind one that fails fails too, without its own timeout."""
        if not self.worker.pending:
            self._faults.clear()
        known = len(self._faults)

        def run() -> _T:
            if on_roll and (since := self._faults[known:]):
                raise Refusal(since[-1].template, **since[-1].details)
            try:
                return job()
            except (Unreachable, MayHavePrinted) as fault:
                self._faults.append(fault)
                raise

        self.worker.submit(run, done)

    def _report(
        self,
        document: Document,
        paper: Paper | None,
        printing: Printing | None,
        outcome: "Future[str]",
        job: Future[Delivered],
    ) -> None:
        try:
            words, is_held = job.result()
        except (Refusal, OSError) as fault:
            failure = not_printed(document, fault)
            copy = document.as_reprint() if isinstance(fault, MayHavePrinted) else document
            again = None if document.is_secret else partial(self.send, copy, paper, printing)
            self._shell.alarm(failure.cause(), again)
            outcome.set_exception(failure)
        else:
            (self._shell.alarm if is_held else self._shell.notify)(words)
            tell(outcome, job.result())
