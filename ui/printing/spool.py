"""The shop's printer: jobs go out in order, in the background, and can be sent again."""

from concurrent.futures import Future
from functools import partial
from pathlib import Path

from mjcalc.documents.model import Document
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.till.shop import Paper, Printing
from mjcalc.ui.background import Worker
from mjcalc.ui.shell import Shell


class Spool:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self.worker = Worker(shell)

    @property
    def pdf_folder(self) -> Path:
        return self._shell.desk.path.parent / "printouts"

    def send(
        self, document: Document, paper: Paper | None = None, printing: Printing | None = None
    ) -> None:
        from mjcalc.ui.printing.delivery import deliver  # late: the desk starts without it

        desk = self._shell.desk
        settings = printing or desk.shop.printing
        job = partial(
            deliver, document, paper or settings.paper, settings, self.pdf_folder, desk.shift.now()
        )
        self.worker.submit(
            job,
            partial(self._report, document.title, partial(self.send, document, paper, printing)),
        )

    def _report(self, title: str, again: partial[None], outcome: "Future[str]") -> None:
        try:
            self._shell.notify(outcome.result())
        except (Refusal, OSError) as error:
            self._shell.alarm(
                _("{title} was not printed. {cause}").format(title=title, cause=error), again
            )
