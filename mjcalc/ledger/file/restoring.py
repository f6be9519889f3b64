"""Putting a backup in the ledger's place."""

import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from mjcalc.disk import put_in_place
from mjcalc.ledger.file.backups import copy_file, replaced_path
from mjcalc.ledger.file.carrying_over import book_restore
from mjcalc.ledger.file.copies import remove_unfinished, writing_copies
from mjcalc.ledger.file.faults import STORAGE_ERRORS, storage_faults
from mjcalc.ledger.file.opening import check_format, check_pages, open_as_it_is, open_ledger
from mjcalc.ledger.file.store import Ledger
from mjcalc.refusal import StorageRefusal


def _log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def _open_backup(path: Path) -> Ledger:
    with storage_faults(path):
        if _log_of(path).exists():
            raise StorageRefusal("{path} is in use or was not closed. Choose a backup.", path=path)
        return open_as_it_is(path)


def check_backup(path: Path) -> None:
    with _open_backup(path) as backup:
        check_format(backup)
        check_pages(backup)


def last_booked(backup: Path) -> datetime | None:
    """Returns when the last entry or step of a game in a backup was booked."""
    with _open_backup(backup) as copy:
        check_format(copy)
        at = copy.value(
            """SELECT at FROM (
                SELECT * FROM (SELECT id, at FROM journal ORDER BY id DESC LIMIT 1)
                UNION ALL SELECT * FROM (SELECT id, at FROM step ORDER BY id DESC LIMIT 1)
            ) ORDER BY id DESC LIMIT 1"""
        )
    return datetime.fromisoformat(at) if at else None


def _keep_replaced(path: Path, now: datetime) -> Path:
    with suppress(*STORAGE_ERRORS), closing(sqlite3.connect(path)) as old:
        old.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # folds a sound ledger's log in
    kept = replaced_path(path, now)
    kept.parent.mkdir(parents=True, exist_ok=True)
    copy_file(path, kept)
    return kept


def restore(backup: Path, path: Path, now: datetime) -> Path | None:
    """Replaces the ledger with a backup, and returns where the old file is kept.

    The caller must hold the ledger's claim, and have closed the ledger.
    """
    check_backup(backup)
    staged = path.with_name(f"{path.name}.restored")
    with storage_faults(path), writing_copies(path):
        remove_unfinished(path)
        try:
            kept = _keep_replaced(path, now) if path.exists() and path.stat().st_size else None
            copy_file(backup, staged)
            with open_ledger(staged, is_copy=True) as restored:
                book_restore(restored, path, now)
            if kept and _log_of(path).exists():
                _log_of(path).replace(_log_of(kept))
            _log_of(path).unlink(missing_ok=True)  # it would be replayed into the restored file
            path.with_name(f"{path.name}-shm").unlink(missing_ok=True)
            put_in_place(staged, path)
        finally:
            remove_unfinished(path)
    return kept
