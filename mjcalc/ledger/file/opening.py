"""Opening, claiming and copying a ledger. Foreign files are refused, and older formats upgraded."""

import sqlite3
import stat
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from filelock import BaseFileLock, FileLock, Timeout
from platformdirs import user_data_path

from mjcalc.disk import put_in_place
from mjcalc.i18n import N_
from mjcalc.ledger.file import schema
from mjcalc.ledger.file.faults import damaged, storage_faults
from mjcalc.ledger.file.store import BUSY_SECONDS, Ledger
from mjcalc.refusal import StorageRefusal

Percent = Callable[[int], object]
_PAGES_A_STEP = 2000
_OPERATIONS_A_STEP = 2_000_000
_APPLIED = "_sqlite_migrations"
_ANOTHER_WINDOW = N_("This ledger is already open in another mjcalc window.")
_OLDER_WINDOW = N_("An older mjcalc has this ledger open. Close its window, then try again.")


def default_path() -> Path:
    return user_data_path("mjcalc", appauthor=False) / "ledger.sqlite"


def backup_folder(path: Path) -> Path:
    return path.with_name(f"{path.stem}-backups")


def is_lost(path: Path) -> bool:
    """Whether the ledger is missing or empty although it has backups.

    Starting afresh unasked would, in time, rotate the real books out of the backups.
    """
    has_backups = any(backup_folder(path).glob("*.sqlite"))
    return has_backups and not (path.exists() and path.stat().st_size)


def open_ledger(
    path: Path,
    create: bool = False,
    claimed: bool = False,
    any_thread: bool = False,
    upgrading: Percent = int,
    anew: bool = False,
    is_copy: bool = False,
) -> Ledger:
    """Opens a ledger, upgrading it if its format is older.

    `claimed` says that the caller holds the ledger's claim, and `any_thread` that threads take
    turns with it. `upgrading` is called with the percentage done, and only during an upgrade.
    `anew` lets `create` replace a lost ledger. With `is_copy`, an upgrade keeps no backup.
    """
    with storage_faults(path):
        if create and not anew and is_lost(path):
            raise StorageRefusal(
                "{path} is missing or empty, but it has backups. Restore one.", path=path
            )
        if create:
            path.parent.mkdir(parents=True, exist_ok=True)
        elif not path.is_file():
            raise StorageRefusal("There is no ledger at {path}.", path=path)
        _make_log_writable(path)
        ledger = Ledger(sqlite3.connect(path, BUSY_SECONDS, check_same_thread=not any_thread), path)
        try:
            _prepare(ledger, create, claimed, upgrading, is_copy)
            ledger.watch_files()
        except BaseException:
            ledger.close()
            raise
    return ledger


def open_as_it_is(path: Path) -> Ledger:
    """Opens a ledger or backup read-only, in whichever format it has."""
    if not path.is_file():
        raise StorageRefusal("There is no ledger at {path}.", path=path)
    # With no write-ahead log, nobody has the file open, and mode=ro would leave an empty log.
    mode = "mode=ro" if Path(f"{path.resolve()}-wal").exists() else "immutable=1"
    with storage_faults(path):
        connection = sqlite3.connect(
            f"file:{quote(str(path.resolve()))}?{mode}", BUSY_SECONDS, uri=True
        )
    return Ledger(connection, path)


@contextmanager
def open_untouched(path: Path) -> Iterator[Ledger]:
    """Opens a ledger or backup read-only. An older format is upgraded in a temporary copy."""
    with open_as_it_is(path) as ledger:
        if check_format(ledger) == schema.VERSION:
            yield ledger
            return
        with TemporaryDirectory(prefix="mjcalc-") as folder:
            copy_ledger(ledger, copy := Path(folder, "copy.sqlite"))
            with open_ledger(copy, is_copy=True) as upgraded:
                yield upgraded


def _make_log_writable(path: Path) -> None:
    """Makes the -wal and -shm files writable again if the ledger is.

    SQLite gives them the ledger's mode, and leaves them behind while the ledger is read-only.
    """
    for suffix in ("-wal", "-shm"):
        with suppress(OSError):  # not there, or not ours: opening then says what is wrong
            log = path.with_name(path.name + suffix)
            log.chmod(log.stat().st_mode | path.stat().st_mode & stat.S_IWUSR)


def check_format(ledger: Ledger) -> int:
    """Returns the ledger's format, refusing another program's database or a newer format."""
    if ledger.value("PRAGMA application_id") != schema.APPLICATION_ID:
        raise damaged(ledger.path)
    if ledger.path.stat().st_size % ledger.value("PRAGMA page_size"):
        raise damaged(ledger.path)
    applied: int = ledger.value(f"SELECT count(*) FROM {_APPLIED}")
    if max(applied, ledger.value("PRAGMA user_version")) > schema.VERSION:
        raise StorageRefusal("{path} is from a newer mjcalc. Please upgrade.", path=ledger.path)
    return applied


def check_pages(ledger: Ledger, blame: Path | None = None) -> None:
    if ledger.value("PRAGMA quick_check(1)") != "ok":
        raise damaged(blame or ledger.path)


def _prepare(
    ledger: Ledger, create: bool, claimed: bool, upgrading: Percent, is_copy: bool
) -> None:
    tables = ledger.column("SELECT name FROM sqlite_schema WHERE type = 'table'")
    is_new = create and set(tables) <= {_APPLIED}
    version = 0 if is_new else check_format(ledger)
    for pragma in (
        "journal_mode = WAL",
        "synchronous = FULL",  # a commit returns only once it is on the disk
        "fullfsync = ON",
        "foreign_keys = ON",
        "secure_delete = ON",  # so that an anonymised name is gone from the file too
        "cache_size = -8192",
        "journal_size_limit = 16777216",
    ):
        ledger.rows(f"PRAGMA {pragma}")
    if version < schema.VERSION:
        _migrate(ledger, not (is_new or is_copy), claimed, int if is_new else upgrading)
    ledger.chain_tip()


def _migrate(ledger: Ledger, is_in_use: bool, claimed: bool, progress: Percent) -> None:
    from mjcalc.ledger.upgrades.migrations import migrations  # slow to load

    with ExitStack() as held:
        if is_in_use:
            if not claimed:  # an older window would go on writing in the old way
                held.callback(claim(ledger.path, _OLDER_WINDOW).release)
            progress(0)
            before = backup_folder(ledger.path) / f"before-{migrations.pending(ledger.db)[0].name}"
            copy_ledger(
                ledger, before.with_suffix(".sqlite"), lambda done: progress(done * 6 // 10)
            )
        held.enter_context(ledger.turn_to_write())
        with _reporting(ledger, lambda done: progress(60 + done * 4 // 10)), ledger.db.atomic():
            try:
                migrations.apply(ledger.db)
            except (ValueError, LookupError, TypeError, AttributeError) as error:
                raise damaged(ledger.path) from error
    progress(100)


@contextmanager
def _reporting(ledger: Ledger, progress: Percent) -> Iterator[None]:
    """Reports the progress of the SQL run inside, estimated from the file's size and below 100."""
    steps, expected = count(1), ledger.value("PRAGMA page_count") // 3000 + 1

    def report() -> None:
        step = next(steps)
        progress(100 * step // (step + expected))

    ledger.connection.set_progress_handler(report, _OPERATIONS_A_STEP)
    try:
        yield
    finally:
        ledger.connection.set_progress_handler(None, 0)


def copy_ledger(ledger: Ledger, target: Path, progress: Percent | None = None) -> None:
    """Writes a checked, self-contained copy. `target` appears whole or not at all."""
    partial = target.with_name(f"{target.name}.partial")
    with storage_faults(target):
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.unlink(missing_ok=True)
        try:
            with Ledger(sqlite3.connect(partial), target) as copy:
                # A copy made in steps restarts at each write, so only an upgrade uses steps.
                said, pages = (progress, _PAGES_A_STEP) if progress else (int, -1)
                ledger.connection.backup(
                    copy.connection,
                    pages=pages,
                    progress=lambda _status, left, total: said(30 - 30 * left // max(total, 1)),
                )
                copy.value("PRAGMA journal_mode = DELETE")
                with _reporting(copy, lambda done: said(30 + done * 7 // 10)):
                    check_pages(copy, ledger.path)
            put_in_place(partial, target)
        finally:
            with suppress(OSError):
                partial.unlink()


def claim(path: Path, if_taken: str = _ANOTHER_WINDOW, wait_seconds: int = 0) -> BaseFileLock:
    """Locks the ledger for one window. The system releases the lock if the process is killed."""
    with storage_faults(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(f"{path.resolve()}.lock", timeout=wait_seconds)
        try:
            lock.acquire()
        except Timeout:
            raise StorageRefusal(if_taken) from None
    return lock
