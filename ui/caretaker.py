"""What the window looks after by itself: a backup each day and at each close, and the clock."""

from concurrent.futures import Future
from datetime import datetime, timedelta

from mjcalc.desk.desk import Desk
from mjcalc.documents.figures import shown
from mjcalc.i18n import _
from mjcalc.ledger.file.opening import open_ledger
from mjcalc.refusal import Refusal
from mjcalc.ui.background import Worker
from mjcalc.ui.shell import Shell

_RETRY_AFTER = timedelta(hours=1)


class Caretaker:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self.worker = Worker(shell)
        self._tried_at: datetime | None = None
        self._clock_was_behind = False

    def tick(self) -> None:
        desk = self._shell.desk
        last = desk.upkeep.clock_is_behind()
        if last and not self._clock_was_behind:
            self._shell.alarm(
                _("The clock is behind the last entry, made at {time}. Check it.").format(
                    time=shown(last)
                )
            )
        self._clock_was_behind = last is not None
        rested = not self._tried_at or abs(desk.shift.now() - self._tried_at) > _RETRY_AFTER
        if rested and desk.upkeep.is_backup_due():
            self.back_up()

    def back_up(self, announce: bool = False) -> None:
        path, clock = self._shell.desk.ledger.path, self._shell.desk.shift.now
        self._tried_at = clock()

        def job() -> None:
            with open_ledger(path) as ledger:
                Desk(ledger, clock).upkeep.back_up()

        def report(outcome: "Future[None]") -> None:
            try:
                outcome.result()
            except Refusal as refusal:
                self._shell.alarm(f"{_('Backup')}: {refusal}", lambda: self.back_up(announce=True))
            else:
                if announce:
                    self._shell.notify(_("The backup is made and checked."))
                self._shell.backed_up.emit()

        self.worker.submit(job, report)
