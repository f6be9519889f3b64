"""The window's automatic upkeep: backups, checks, and watching the ledger's file and the clock."""

from concurrent.futures import Future
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer

from mjcalc.desk.desk import open_desk
from mjcalc.desk.management.checking import Check
from mjcalc.documents.figures import shown
from mjcalc.i18n import _
from mjcalc.refusal import LedgerGone, Refusal
from mjcalc.ui.background import Worker
from mjcalc.ui.shell import Shell

_RETRY_AFTER = timedelta(hours=1)
_POLL_MS = 200


class Caretaker:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self.worker = Worker(shell)
        self.checking: Check | None = None
        self._tried_at: datetime | None = None
        self._clock_was_behind = False
        self._announce_check = False
        self._poll = QTimer(shell, interval=_POLL_MS)
        self._poll.timeout.connect(self._follow_check)

    def tick(self) -> None:
        desk = self._shell.desk
        try:
            desk.upkeep.check_in_place()
        except LedgerGone as gone:
            self._shell.report_gone(gone)
            return
        last = desk.upkeep.clock_is_behind()
        if last and not self._clock_was_behind:
            self._shell.warn(
                _("The clock is behind the last entry, made at {time}. Check it.").format(
                    time=shown(last)
                )
            )
        self._clock_was_behind = last is not None
        rested = not self._tried_at or abs(desk.state.now() - self._tried_at) > _RETRY_AFTER
        if rested and desk.upkeep.is_backup_due():
            self.back_up()

    def back_up(self, announce: bool = False, made: Path | None = None) -> None:
        """Make a backup in the background, and copy it to the second folder.

        `made` is a backup from an earlier try, which then only needs copying.
        """
        path, clock = self._shell.desk.path, self._shell.desk.state.now
        self._tried_at = clock()

        def job() -> None:
            nonlocal made
            with open_desk(path, clock) as desk:
                if not (made and made.exists()):
                    made = desk.upkeep.back_up()
                desk.upkeep.copy_elsewhere(made)

        def report(outcome: "Future[None]") -> None:
            self._shell.backed_up.emit()
            try:
                outcome.result()
            except Refusal as refusal:
                failed = _("The backup is made, but not its second copy") if made else _("Backup")
                self._shell.alarm(f"{failed}: {refusal}", partial(self.back_up, True, made))
            else:
                if announce:
                    self._shell.notify(_("The backup is made and checked."))

        self.worker.submit(job, report)

    def check(self, announce: bool, whole: bool) -> None:
        """Start checking the ledger: all of it if `whole`, else since the last checked close."""
        self.stop_check()
        self.checking, self._announce_check = Check(self._shell.desk.path, whole), announce
        self._shell.show_check(0)
        self._poll.start()

    def stop_check(self) -> None:
        self._poll.stop()
        if self.checking:
            self.checking.stop()
        self.checking = None

    def _follow_check(self) -> None:
        shell, check = self._shell, self.checking
        assert check
        try:
            checked = check.poll()
        except Refusal as refusal:
            checked = None
            shell.alarm(refusal.cause())
        else:
            if checked is None:
                shell.show_check(check.percent)
                return
        self._poll.stop()
        self.checking = None
        shell.show_check(checked)
        if checked and checked.has_faults:
            shell.warn(_("The ledger's check found faults. See Backup under Settings."))
        elif checked and self._announce_check:
            shell.notify(_("The ledger is sound."))
