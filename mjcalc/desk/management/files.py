"""Operations on a ledger's file while no desk has it open."""

from pathlib import Path

from mjcalc.ledger.file.backups import restorable
from mjcalc.ledger.file.faults import damaged
from mjcalc.ledger.file.opening import backup_folder, claim, default_path, is_lost
from mjcalc.ledger.file.restoring import check_backup, last_booked, restore

__all__ = [
    "backup_folder",
    "check_backup",
    "claim",
    "damaged",
    "default_path",
    "is_lost",
    "last_booked",
    "restorable",
    "restore",
]


def log_path(ledger: Path) -> Path:
    return ledger.with_name("mjcalc.log")
