"""Operations on a ledger's file while no desk has it open."""

from pathlib import Path

from mjcalc.ledger.file.backups import Backup, check_backup, last_booked, list_backups, restore
from mjcalc.ledger.file.faults import damaged
from mjcalc.ledger.file.opening import backup_folder, claim, default_path

__all__ = [
    "backup_folder",
    "check_backup",
    "claim",
    "damaged",
    "default_path",
    "last_booked",
    "restore",
]


def backups_of(path: Path) -> list[Backup]:
    return list_backups(backup_folder(path))


def log_path(ledger: Path) -> Path:
    return ledger.with_name("mjcalc.log")


def is_lost(path: Path) -> bool:
    """Whether the ledger is missing or empty although it has backups.

    Starting afresh unasked would, in time, rotate the real books out of the backups.
    """
    return not (path.exists() and path.stat().st_size) and bool(backups_of(path))
