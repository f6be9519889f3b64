"""Looking after the ledger: its backups, and the clock that stamps it."""

from datetime import datetime, timedelta
from pathlib import Path

from mjcalc.desk.shift import Shift
from mjcalc.ledger.file import backups
from mjcalc.ledger.file.backups import Backup
from mjcalc.ledger.file.opening import backup_folder
from mjcalc.ledger.money import journal

_CLOCK_SLACK = timedelta(minutes=10)


class Upkeep:
    def __init__(self, shift: Shift) -> None:
        self._shift = shift
        self._ledger = shift.ledger

    @property
    def folder(self) -> Path:
        return backup_folder(self._ledger.path)

    def backups(self) -> list[Backup]:
        return backups.list_backups(self.folder)

    def is_backup_due(self) -> bool:
        day = self._shift.business_day
        return not (made := self.backups()) or day(made[0].made) != day(self._shift.now())

    def back_up(self) -> Path:
        now = self._shift.now()
        backup = backups.back_up(self._ledger, now)
        if second := self._shift.shop.second_backup_folder:
            backups.copy_elsewhere(backup, Path(second), now)
        return backup

    def clock_is_behind(self) -> datetime | None:
        """The time of the last payment at this desk, if the clock now says it is still to come."""
        last = journal.last_taken_at(self._ledger)
        return last if last and last - self._shift.now() > _CLOCK_SLACK else None
