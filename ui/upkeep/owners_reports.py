"""Writing each close's day report into the owner's folder, again and again until it is there."""

from concurrent.futures import Future
from datetime import datetime, timedelta
from functools import partial

from mjcalc.documents.files.saving import report_path
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.ui.background import Worker
from mjcalc.ui.printing.pdf import write_pdf
from mjcalc.ui.shell import Shell

_RETRY_AFTER = timedelta(minutes=1)


class OwnersReports:
    def __init__(self, shell: Shell, worker: Worker) -> None:
        self._shell, self._worker = shell, worker
        self._sending: set[int] = set()
        self._failed_at: datetime | None = None
        self._warning = ""

    def tick(self) -> None:
        now = self._shell.desk.state.now()
        if not self._failed_at or abs(now - self._failed_at) >= _RETRY_AFTER:
            self.send()

    def send(self) -> None:
        desk = self._shell.desk
        for close, report in desk.papers.owners_copies().items():
            if close not in self._sending:
                self._sending.add(close)
                path = report_path(desk.shop.report_folder, report)
                self._worker.submit(
                    partial(write_pdf, report, path, "a4"), partial(self._sent, close)
                )

    def _sent(self, close: int, outcome: "Future[None]") -> None:
        shell = self._shell
        self._sending.discard(close)
        try:
            outcome.result()
            shell.desk.upkeep.note_report_sent(close)
        except Refusal as refusal:
            self._failed_at = shell.desk.state.now()
            if not self._warning:
                words = _("The owner's day report is not saved yet, and will be tried again.")
                self._warning = f"{words} {refusal}"
                shell.warn(self._warning)
        else:
            if self._warning:
                shell.banner.withdraw(self._warning)
            self._failed_at, self._warning = None, ""
