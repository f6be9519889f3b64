"""Checked copies of the ledger: making, rotating and restoring them."""

import filecmp
import hashlib
import os
import platform
import re
import shutil
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from uuid import uuid4

from mjcalc.ledger.file.faults import STORAGE_ERRORS, storage_faults
from mjcalc.ledger.file.opening import (
    backup_folder,
    check_format,
    check_pages,
    copy_ledger,
)
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.people import people
from mjcalc.ledger.shop.terms import latest_shop
from mjcalc.ledger.upgrades.origin import origin_of
from mjcalc.refusal import StorageRefusal
from mjcalc.shop.calendar import JAPAN

KEPT_LATEST = 3
KEPT_DAYS = 7
KEPT_MONTHS = 6

# The serial number orders backups, because a clock can be set back.
_ROTATED = re.compile(r"(\d{6})-(\d{8}-\d{6})\.sqlite")
_TIME = "%Y%m%d-%H%M%S"


@dataclass(frozen=True, order=True)
class Backup:
    serial: int
    made: datetime
    path: Path


def list_backups(folder: Path) -> list[Backup]:
    """Returns the rotating backups in a folder, newest first."""
    found = []
    for path in folder.glob("*.sqlite"):
        if name := _ROTATED.fullmatch(path.name):
            with suppress(ValueError):
                found.append(
                    Backup(
                        int(name[1]), datetime.strptime(name[2], _TIME).replace(tzinfo=JAPAN), path
                    )
                )
    return sorted(found, reverse=True)


def _next_path(folder: Path, now: datetime) -> Path:
    serial = max((backup.serial for backup in list_backups(folder)), default=0) + 1
    return folder / f"{serial:06}-{now.astimezone(JAPAN):{_TIME}}.sqlite"


def _rotate(folder: Path) -> None:
    """Deletes all backups but the latest, each recent day's last and each recent month's first."""
    backups = list_backups(folder)
    lasts = {backup.made.date(): backup for backup in reversed(backups)}
    firsts = {f"{backup.made:%Y%m}": backup for backup in backups}
    kept = {
        *backups[:KEPT_LATEST],
        *sorted(lasts.values())[-KEPT_DAYS:],
        *list(firsts.values())[:KEPT_MONTHS],
    }
    for path in (
        *(backup.path for backup in backups if backup not in kept),
        *folder.glob("[0-9]*.partial*"),
    ):
        with suppress(OSError):  # in use elsewhere: it goes next time
            path.unlink()


def back_up(ledger: Ledger, now: datetime) -> Path:
    folder = backup_folder(ledger.path)
    target = _next_path(folder, now)
    copy_ledger(ledger, target)
    _rotate(folder)
    forget_in_kept_copies(ledger)
    return target


def forget_in_kept_copies(ledger: Ledger) -> list[Path]:
    """Erases anonymised people from the copies that never rotate out. Returns those that failed."""
    folder, failed = backup_folder(ledger.path), []
    copies = [*folder.glob("replaced-*.sqlite"), *folder.glob("before-*.sqlite")]
    uids = people.anonymised_uids(ledger) if copies else []
    for path in copies if uids else ():
        try:
            with Ledger(sqlite3.connect(path), path) as copy, copy.connection:
                copy.value("PRAGMA secure_delete = ON")
                people.erase(copy, uids)
        except (*STORAGE_ERRORS, StorageRefusal):
            failed.append(path)
    return failed


def _copy_file(source: Path, target: Path) -> None:
    """Copies a file so that `target` appears whole and on the disk, or not at all."""
    partial = target.with_name(f"{target.name}.partial")
    with storage_faults(target):
        try:
            with source.open("rb") as original, partial.open("wb") as copy:
                shutil.copyfileobj(original, copy)
                copy.flush()
                os.fsync(copy.fileno())
            if not filecmp.cmp(source, partial, shallow=False):
                raise StorageRefusal("The copy at {path} came out different.", path=target)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def _own_folder(ledger: Ledger) -> str:
    """Returns this ledger's own folder name within a second backup folder.

    Shops may share a USB stick, and one may have begun from a copy of the other's ledger.
    """
    identity = f"{origin_of(ledger).ledger_id} {platform.node()} {ledger.path.resolve()}"
    shop = re.sub(r"\W", "", latest_shop(ledger).name)[:20]
    return f"mjcalc-{shop}-{hashlib.sha256(identity.encode(errors='replace')).hexdigest()[:8]}"


def copy_elsewhere(ledger: Ledger, backup: Path, place: Path, now: datetime) -> Path:
    """Copies a backup into `place`, which is never created: it may be an unplugged USB stick."""
    folder = place / _own_folder(ledger)
    with storage_faults(folder):
        if not place.is_dir():
            raise StorageRefusal("The second backup folder, {path}, is not there.", path=place)
        folder.mkdir(exist_ok=True)
    target = _next_path(folder, now)
    _copy_file(backup, target)
    _rotate(folder)
    return target


def _check_is_file(path: Path) -> None:
    with storage_faults(path):
        if not path.is_file():
            raise StorageRefusal("There is no ledger at {path}.", path=path)
        if _log_of(path).exists():
            raise StorageRefusal("{path} is in use or was not closed. Choose a backup.", path=path)


def check_backup(path: Path) -> None:
    _check_is_file(path)
    with storage_faults(path), Ledger(sqlite3.connect(path), path) as backup:
        check_format(backup)
        check_pages(backup)


def last_booked(backup: Path) -> datetime | None:
    """Returns when the last entry or step of a game in a backup was booked."""
    _check_is_file(backup)
    with storage_faults(backup), Ledger(sqlite3.connect(backup), backup) as copy:
        check_format(copy)
        at = copy.value(
            """SELECT at FROM (
                SELECT * FROM (SELECT id, at FROM journal ORDER BY id DESC LIMIT 1)
                UNION ALL SELECT * FROM (SELECT id, at FROM step ORDER BY id DESC LIMIT 1)
            ) ORDER BY id DESC LIMIT 1"""
        )
    return datetime.fromisoformat(at) if at else None


def _log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def restore(backup: Path, path: Path, now: datetime) -> Path | None:
    """Replaces the ledger with a backup, and returns where the old file is kept.

    The caller must hold the ledger's claim, and have closed the ledger.
    """
    check_backup(backup)
    kept = None
    with storage_faults(path):
        folder = backup_folder(path)
        folder.mkdir(parents=True, exist_ok=True)
        if path.exists():
            with suppress(*STORAGE_ERRORS), closing(sqlite3.connect(path)) as old:
                old.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # folds a sound ledger's log in
            kept = folder / f"replaced-{now.astimezone(JAPAN):{_TIME}}-{uuid4().hex[:4]}.sqlite"
            _copy_file(path, kept)
        staged = path.with_name(f"{path.name}.restored")
        _copy_file(backup, staged)
        if kept and _log_of(path).exists():
            _log_of(path).replace(_log_of(kept))
        _log_of(path).unlink(missing_ok=True)  # it would be replayed into the restored file
        path.with_name(f"{path.name}-shm").unlink(missing_ok=True)
        staged.replace(path)
    return kept
