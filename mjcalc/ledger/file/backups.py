"""Checked copies of the ledger: making, listing and rotating them."""

import hashlib
import heapq
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from uuid import uuid4

from mjcalc.disk import digest_on_device, put_in_place
from mjcalc.ledger.file.copies import folders_at, forget_in, own_folder, writing_copies
from mjcalc.ledger.file.faults import storage_faults
from mjcalc.ledger.file.opening import (
    backup_folder,
    copy_ledger,
    open_as_it_is,
)
from mjcalc.ledger.file.store import Ledger
from mjcalc.refusal import StorageRefusal
from mjcalc.shop.calendar import JAPAN

KEPT_LATEST = 3
KEPT_DAYS = 7
KEPT_MONTHS = 6

# The serial number orders backups, because a clock can be set back.
_ROTATED = re.compile(r"(\d{6})-(\d{8}-\d{6})\.sqlite")
_REPLACED = re.compile(r"replaced()-(\d{8}-\d{6})-\w+\.sqlite")
_TIME = "%Y%m%d-%H%M%S"


@dataclass(frozen=True, order=True)
class Backup:
    serial: int
    made: datetime
    path: Path

    @property
    def is_replaced(self) -> bool:
        """Whether this is a ledger that a restore replaced. Those never rotate out."""
        return not self.serial


def _listed(folder: Path, pattern: re.Pattern[str]) -> list[Backup]:
    found = []
    for path in folder.glob("*.sqlite"):
        if name := pattern.fullmatch(path.name):
            with suppress(ValueError):
                made = datetime.strptime(name[2], _TIME).replace(tzinfo=JAPAN)
                found.append(Backup(int(name[1] or 0), made, path))
    return sorted(found, reverse=True)


def list_backups(folder: Path) -> list[Backup]:
    """Returns the rotating backups in a folder, newest first."""
    return _listed(folder, _ROTATED)


def restorable(path: Path) -> list[Backup]:
    """Returns a ledger's backups, with the ledgers that restores replaced, newest first."""
    lists = (_listed(backup_folder(path), pattern) for pattern in (_REPLACED, _ROTATED))
    return list(heapq.merge(*lists, key=lambda backup: backup.made, reverse=True))


def replaced_path(path: Path, now: datetime) -> Path:
    name = f"replaced-{now.astimezone(JAPAN):{_TIME}}-{uuid4().hex[:4]}.sqlite"
    return backup_folder(path) / name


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
    for path in (backup.path for backup in backups if backup not in kept):
        with suppress(OSError):  # in use elsewhere: it goes next time
            path.unlink()


def back_up(ledger: Ledger, now: datetime) -> Path:
    folder = backup_folder(ledger.path)
    with writing_copies(ledger.path):
        target = _next_path(folder, now)
        copy_ledger(ledger, target)
        _rotate(folder)
        forget_in(ledger, folder)
    return target


def holds_all(backup: Path, ledger: Ledger) -> bool:
    """Whether a backup has every entry of a ledger, and no other."""
    with suppress(StorageRefusal), open_as_it_is(backup) as copy:
        return copy.chain_tip() == ledger.chain_tip()
    return False


def copy_file(source: Path, target: Path) -> None:
    """Copies a file so that `target` appears whole and on the disk, or not at all."""
    partial, written = target.with_name(f"{target.name}.partial"), hashlib.sha256()
    with storage_faults(target):
        try:
            with source.open("rb") as original, partial.open("wb") as copy:
                while block := original.read(1024 * 1024):
                    written.update(block)
                    copy.write(block)
                copy.flush()
                os.fsync(copy.fileno())
            if digest_on_device(partial) != written.digest():
                raise StorageRefusal("The copy at {path} came out different.", path=target)
            put_in_place(partial, target)
        finally:
            with suppress(OSError):
                partial.unlink()


def copy_elsewhere(ledger: Ledger, backup: Path, place: Path, now: datetime) -> Path:
    """Copies a backup into `place`, which is never created: it may be an unplugged USB stick."""
    folder = place / own_folder(ledger)
    with storage_faults(folder):
        if not place.is_dir():
            raise StorageRefusal("The second backup folder, {path}, is not there.", path=place)
        folder.mkdir(exist_ok=True)
    with writing_copies(ledger.path):
        target = _next_path(folder, now)
        copy_file(backup, target)
        _rotate(folder)
        forget_in(ledger, folder)
    return target


def catch_up(ledger: Ledger, place: Path, now: datetime) -> None:
    """Gives a second folder that was away the latest backup, and the erasures that it missed."""
    folder = place / own_folder(ledger)
    for latest in list_backups(backup_folder(ledger.path))[:1]:
        with open_as_it_is(latest.path) as newest:
            is_there = any(holds_all(each.path, newest) for each in list_backups(folder)[:1])
        if not is_there:
            copy_elsewhere(ledger, latest.path, place, now)
    with writing_copies(ledger.path):
        for each in folders_at(ledger, place):
            forget_in(ledger, each)
