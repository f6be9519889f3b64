"""Looking after the ledger's file: its backups, its checks, and the clock that stamps it."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from mjcalc.desk.core.state import DeskState
from mjcalc.ledger import action_log
from mjcalc.ledger.file import backups
from mjcalc.ledger.file.backups import Backup
from mjcalc.ledger.file.checks.finding import UNREADABLE
from mjcalc.ledger.file.faults import damaged
from mjcalc.ledger.file.opening import backup_folder
from mjcalc.ledger.floor import seating
from mjcalc.ledger.money import tickets
from mjcalc.ledger.people.cautions import load_cautions
from mjcalc.ledger.shop.devices import load_devices
from mjcalc.ledger.shop.reminders import note_report_sent
from mjcalc.ledger.shop.secrets import latest_codes, latest_pins
from mjcalc.ledger.shop.terms import terms_at
from mjcalc.refusal import LedgerGone, StorageRefusal

_CLOCK_SLACK = timedelta(minutes=10)


class Upkeep:
    def __init__(self, state: DeskState) -> None:
        self._state = state
        self._ledger = state.ledger
        self.rescued: Path | None = None
        """The copy that was saved when the ledger went missing."""
        self._rescued_edition: object = None
        self._seen_edition: object = None
        self._is_folded = False

    def check_settings(self) -> None:
        """Refuses the ledger as damaged if what every screen needs cannot be read."""
        try:
            terms_at(self._ledger, self._state.now())
            for load in (
                tickets.unclaimed,
                latest_pins,
                latest_codes,
                load_devices,
                load_cautions,
                seating.load_tables,
            ):
                load(self._ledger)
        except StorageRefusal:
            raise
        except UNREADABLE as error:
            raise damaged(self._ledger.path) from error

    def interrupt_when(self, cancelled: Callable[[], bool]) -> None:
        self._ledger.interrupt_when(cancelled)

    @property
    def folder(self) -> Path:
        return backup_folder(self._ledger.path)

    def backups(self) -> list[Backup]:
        return backups.list_backups(self.folder)

    def is_backup_due(self) -> bool:
        day = self._state.business_day
        return not (made := self.backups()) or day(made[0].made) != day(self._state.now())

    def is_all_backed_up(self) -> bool:
        return any(backups.holds_all(each.path, self._ledger) for each in self.backups()[:1])

    def catch_up_second_folder(self) -> None:
        backups.catch_up(
            self._ledger, Path(self._state.shop.second_backup_folder), self._state.now()
        )

    def fold_when_idle(self) -> None:
        """Makes the ledger's one file whole, if nothing was booked since the last call."""
        with suppress(StorageRefusal):  # the next action says what is wrong
            if (edition := self._ledger.edition()) != self._seen_edition:
                self._seen_edition, self._is_folded = edition, False
            elif not self._is_folded:
                self._is_folded = self._ledger.fold_log()

    def note_report_sent(self, close: int) -> None:
        with self._ledger.transaction():
            note_report_sent(self._ledger, close)

    def back_up(self) -> Path:
        return backups.back_up(self._ledger, self._state.now())

    def copy_elsewhere(self, backup: Path, place: Path | None = None) -> Path | None:
        """Copies a backup to `place`, or else to the shop's second backup folder if it has one."""
        if not (second := place or self._state.shop.second_backup_folder):
            return None
        return backups.copy_elsewhere(self._ledger, backup, Path(second), self._state.now())

    def check_in_place(self) -> None:
        try:
            self._ledger.check_in_place()
        except LedgerGone as gone:
            raise self.rescue(gone) from None

    def rescue(self, gone: LedgerGone) -> LedgerGone:
        """Backs up a vanished ledger through its open connection. Returns what to tell staff."""
        try:
            edition = self._ledger.edition()  # the file may have come back, and gone again
            if not (self.rescued and self.rescued.exists() and edition == self._rescued_edition):
                self.rescued = None
                self.rescued, self._rescued_edition = self.back_up(), edition
        except StorageRefusal as failure:
            return LedgerGone(
                "{cause} No copy could be saved: {failure}", cause=gone, failure=failure
            )
        return LedgerGone("{cause} Every entry so far is in {copy}", cause=gone, copy=self.rescued)

    def clock_is_behind(self) -> datetime | None:
        """Returns the time of the last action at the desk, if the clock is now well before it."""
        last = action_log.last_stamp(self._ledger)
        return last.at if last and last.at - self._state.now() > _CLOCK_SLACK else None
