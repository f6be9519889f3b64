"""The shop's printer: jobs go out in order, in the background, and can be sent again."""

from concurrent.futures import Future
from datetime import datetime
from functools import partial
from pathlib import Path

from mjcalc.documents.model import Document
from mjcalc.i18n import _
from mjcalc.ledger.shop import JAPAN, Paper, Printing
from mjcalc.refusal import Refusal
from mjcalc.ui.background import Worker
from mjcalc.ui.printing.escpos import send_raster
from mjcalc.ui.printing.pdf import write_pdf
from mjcalc.ui.printing.system import send_to_spooler
from mjcalc.ui.shell import Shell


def _deliver(
    document: Document, paper: Paper, printing: Printing, folder: Path, now: datetime
) -> str:
    """Returns what can honestly be said: a printer that took a job may still not print it."""
    if printing.route == "pdf":
        path = folder / f"{now.astimezone(JAPAN):%Y%m%d-%H%M%S}-{document.file_name}.pdf"
        folder.mkdir(exist_ok=True)
        write_pdf(document, path, paper)
        return _("Saved as {path}").format(path=path)
    if printing.route == "escpos" and paper != "a4":
        send_raster(document, paper, printing.host, printing.port)
    else:
        # A report on A4 goes to the office printer, when the desk's own holds a roll.
        send_to_spooler(document, paper, printing.printer if paper == printing.paper else "")
    return _("Sent to the printer: {title}").format(title=document.title)


class Spool:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self.worker = Worker(shell)

    @property
    def pdf_folder(self) -> Path:
        return self._shell.desk.ledger.path.parent / "printouts"

    def send(
        self, document: Document, paper: Paper | None = None, printing: Printing | None = None
    ) -> None:
        desk = self._shell.desk
        settings = printing or desk.shop.printing
        job = partial(
            _deliver, document, paper or settings.paper, settings, self.pdf_folder, desk.shift.now()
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
