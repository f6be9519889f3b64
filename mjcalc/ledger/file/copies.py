"""Where the app keeps copies of a ledger, and erasing anonymised people from all of them."""

import glob
import hashlib
import platform
import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from mjcalc.ledger.file.faults import STORAGE_ERRORS, storage_faults
from mjcalc.ledger.file.opening import backup_folder
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.people import people
from mjcalc.ledger.shop.terms import latest_shop, values_ever_set
from mjcalc.ledger.upgrades.identity import former_second_folder, ledger_id
from mjcalc.refusal import StorageRefusal


def own_folder(ledger: Ledger) -> str:
    """Returns this ledger's own folder name within a second backup folder.

    Shops may share a USB stick, and one may have begun from a copy of the other's ledger.
    """
    identity = f"{ledger_id(ledger)} {platform.node()} {ledger.path.resolve()}"
    shop = re.sub(r"\W", "", latest_shop(ledger).name)[:20]
    return f"mjcalc-{shop}-{hashlib.sha256(identity.encode(errors='replace')).hexdigest()[:8]}"


@contextmanager
def writing_copies(path: Path, wait_seconds: int = -1) -> Iterator[None]:
    """Holds the turn to write a ledger's copies. Any `.partial` file is then a dead one."""
    with storage_faults(path), FileLock(f"{path.resolve()}.copy-lock", wait_seconds):
        yield


def remove_unfinished(path: Path) -> None:
    """Deletes what a killed restore left beside the ledger."""
    for left in path.parent.glob(f"{glob.escape(path.name)}.restored*"):
        with suppress(OSError):
            left.unlink()


def _erase_from(folder: Path, uids: list[str]) -> Iterator[Path]:
    for path in sorted(folder.glob("*.sqlite")) if uids else ():
        try:
            with Ledger(sqlite3.connect(path), path) as copy, copy.connection:
                copy.value("PRAGMA secure_delete = ON")
                people.erase(copy, uids)
        except (*STORAGE_ERRORS, StorageRefusal):
            yield path


def forget_in(ledger: Ledger, folder: Path) -> list[Path]:
    """Erases anonymised people from a folder's copies, and deletes its unfinished ones.

    The caller is `writing_copies`. Returns the copies that could not be changed.
    """
    for unfinished in folder.glob("*.partial*"):
        with suppress(OSError):
            unfinished.unlink()
    return list(_erase_from(folder, people.anonymised_uids(ledger)))


def folders_at(ledger: Ledger, place: Path) -> list[Path]:
    """Returns this ledger's folders in a second folder, also those of a former name or format."""
    code = own_folder(ledger).rpartition("-")[2]
    try:
        return [*place.glob(f"mjcalc-*-{code}"), *place.glob(former_second_folder(ledger))]
    except OSError:
        return []


def forget_in_copies(ledger: Ledger) -> list[Path]:
    """Erases anonymised people from every copy within reach. Returns those that failed."""
    folders = [backup_folder(ledger.path)]
    for place in filter(None, values_ever_set(ledger, "second_backup_folder")):
        folders += folders_at(ledger, Path(place))
    with suppress(StorageRefusal), writing_copies(ledger.path, wait_seconds=0):
        remove_unfinished(ledger.path)
        return [failed for folder in folders for failed in forget_in(ledger, folder)]
    # A copy is being made, and its maker will see to that one.
    uids = people.anonymised_uids(ledger)
    return [failed for folder in folders for failed in _erase_from(folder, uids)]
