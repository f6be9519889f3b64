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
from mjcalc.ui.shell import Shell, log
from mjcalc.ui.upkeep.notices import last_backup_notice
from mjcalc.ui.upkeep.owners_reports import OwnersReports

_RETRY_AFTER = timedelta(hours=1)
_POLL_MS = 200
IDLE_MS = 1000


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
        self.owners_reports = OwnersReports(shell, self.worker)
        self._second_seen = ""
        """The second backup folder, if it was there at the last look."""
        self._idle = QTimer(shell, interval=IDLE_MS)
        self._idle.timeout.connect(shell.desk.upkeep.fold_when_idle)
        self._idle.start()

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
        if desk.shop.second_backup_folder and not self.worker.pending:
            self._look_for_second_folder()
        self.owners_reports.tick()

    def _look_for_second_folder(self) -> None:
        """Bring the second folder up to date whenever it appears, as a USB stick does."""
        desk = self._shell.desk
        second = desk.shop.second_backup_folder

        def job() -> None:
            seen, self._second_seen = self._second_seen, second if Path(second).is_dir() else ""
            if self._second_seen not in (seen, ""):
                with open_desk(desk.path, desk.state.now) as own:
                    own.upkeep.catch_up_second_folder()

        def report(outcome: "Future[None]") -> None:
            try:
                outcome.result()
            except (Refusal, OSError) as fault:
                self._shell.warn(f"{_('The backup is made, but not its second copy')}: {fault}")

        self.worker.submit(job, report)

    def stop(self) -> None:
        self._idle.stop()
        self.stop_check()

    def back_up_at_the_end(self) -> None:
        """Finish any backup under way, and back up whatever it lacks, before the process ends."""
        upkeep = self._shell.desk.upkeep
        try:
            upkeep.check_in_place()
            if self.worker.pending or not upkeep.is_all_backed_up():
                with last_backup_notice():
                    self.worker.finish()
                    if not upkeep.is_all_backed_up():
                        upkeep.copy_elsewhere(upkeep.back_up())
        except Refusal as refusal:  # the next start makes up for it
            log.warning("The backup on quitting failed: %s", refusal)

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
