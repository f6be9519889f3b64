"""Opening a ledger: refusing what is not ours, and upgrading what is older."""

import sqlite3
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout
from platformdirs import user_data_path

from mjcalc.ledger.file import schema
from mjcalc.ledger.file.faults import damaged, storage_faults
from mjcalc.ledger.file.store import Ledger
from mjcalc.refusal import StorageRefusal

BUSY_SECONDS = 2
_APPLIED = "_sqlite_migrations"


def default_path() -> Path:
    return user_data_path("mjcalc", appauthor=False) / "ledger.sqlite"


def backup_folder(path: Path) -> Path:
    return path.with_name(f"{path.stem}-backups")


def open_ledger(path: Path, create: bool = False) -> Ledger:
    with storage_faults(path):
        if create:
            path.parent.mkdir(parents=True, exist_ok=True)
        elif not path.is_file():
            raise StorageRefusal("There is no ledger at {path}.", path=path)
        ledger = Ledger(sqlite3.connect(path, BUSY_SECONDS), path)
        try:
            _prepare(ledger, create)
        except BaseException:
            ledger.close()
            raise
    return ledger


def check_format(ledger: Ledger) -> int:
    """Refuse another program's database, or a newer version's ledger. Returns its version."""
    if ledger.value("PRAGMA application_id") != schema.APPLICATION_ID:
        raise damaged(ledger.path)
    applied: int = ledger.value(f"SELECT count(*) FROM {_APPLIED}")
    if max(applied, ledger.value("PRAGMA user_version")) > schema.VERSION:
        raise StorageRefusal("{path} is from a newer mjcalc. Please upgrade.", path=ledger.path)
    return applied


def check_pages(ledger: Ledger, blame: Path | None = None) -> None:
    if ledger.value("PRAGMA quick_check(1)") != "ok":
        raise damaged(blame or ledger.path)


def _prepare(ledger: Ledger, create: bool) -> None:
    tables = ledger.column("SELECT name FROM sqlite_schema WHERE type = 'table'")
    is_new = create and set(tables) <= {_APPLIED}
    version = 0 if is_new else check_format(ledger)
    for pragma in (
        "journal_mode = WAL",
        "synchronous = FULL",  # a commit returns only once it is on the disk
        "fullfsync = ON",
        "foreign_keys = ON",
        "secure_delete = ON",  # so that an anonymised name is gone from the file too
        "journal_size_limit = 16777216",
    ):
        ledger.rows(f"PRAGMA {pragma}")
    if version < schema.VERSION:
        from mjcalc.ledger.file.migrations import migrations  # late, as is Ledger.db

        if not is_new:
            first = migrations.pending(ledger.db)[0]
            copy_ledger(ledger, backup_folder(ledger.path) / f"before-{first.name}.sqlite")
        migrations.apply(ledger.db)


def copy_ledger(ledger: Ledger, target: Path) -> None:
    """Write a checked, self-contained copy. `target` appears whole or not at all."""
    partial = target.with_name(f"{target.name}.partial")
    with storage_faults(target):
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.unlink(missing_ok=True)
        try:
            with Ledger(sqlite3.connect(partial), target) as copy:
                ledger.connection.backup(copy.connection)
                copy.value("PRAGMA journal_mode = DELETE")
                check_pages(copy, ledger.path)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def claim(path: Path) -> BaseFileLock:
    """Hold the ledger for one window. The system lets go if the process is killed."""
    with storage_faults(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(f"{path.resolve()}.lock", timeout=0)
        try:
            lock.acquire()
        except Timeout:
            raise StorageRefusal("This ledger is already open in another mjcalc window.") from None
    return lock
