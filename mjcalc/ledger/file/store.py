"""An open ledger: its transactions, its queries, and the hash chain of its sealed rows.

To book a row is to append it to one of `schema.SEALED_TABLES`. Those tables only grow, and share
one sequence of ids, so comparing any two ids tells which row came first. Each row's seal hashes the
seal before it, and the table `chain` holds the last id and seal. `verify` can therefore detect a
row that was altered or removed outside the app.

The other tables hold names, working state and derived lists. `insert` and `write` change them.
"""

import json
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from datetime import UTC, date, datetime
from functools import cached_property, lru_cache, partial, wraps
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from filelock import BaseFileLock, FileLock, Timeout

from mjcalc.ledger.file.faults import STORAGE_ERRORS, damaged, storage_faults, storage_refusal
from mjcalc.ledger.file.sealing import append_row, insert_sql
from mjcalc.refusal import LedgerGone, StorageRefusal
from mjcalc.shop.calendar import Stamp

if TYPE_CHECKING:
    from sqlite_utils import Database

Row = sqlite3.Row
BUSY_SECONDS = 2
WRITES_TAKE_TURNS = sqlite3.sqlite_version_info < (3, 51, 3)
"""Older SQLite can corrupt a file if one connection checkpoints just as another writes."""
_T = TypeVar("_T")
compact = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


@lru_cache(maxsize=8)
def instant_text(instant: datetime) -> str:
    return instant.astimezone(UTC).isoformat(timespec="seconds")


@lru_cache(maxsize=256)
def stamp_from(at: str, day: str, staff: int | None, action: int | None = None) -> Stamp:
    return Stamp(datetime.fromisoformat(at), date.fromisoformat(day), staff, action)


def stamp_of(row: Row) -> Stamp:
    return stamp_from(row["at"], row["day"], row["staff"])


def _batched(cursor: sqlite3.Cursor) -> Iterator[Any]:
    return chain.from_iterable(iter(partial(cursor.fetchmany, 500), []))


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_dev, found.st_ino


class Ledger:
    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self.connection = connection
        self.path = path
        self.commits = 0
        self._tip: tuple[int, bytes] | None = None
        self.cache: dict[object, tuple[object, Any]] = {}
        """The results that `kept_until_booked` has cached, by reading function."""
        self._files: dict[Path, tuple[int, int] | None] = {}

    @cached_property
    def db(self) -> "Database":
        from sqlite_utils import Database  # slow to load, and not needed for the reads at start-up

        return Database(self.connection, execute_plugins=False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def close(self) -> None:
        if self.commits:  # SQLite would leave that to the last connection, which may stay for days
            with suppress(StorageRefusal, sqlite3.ProgrammingError):
                self.fold_log()
        self.connection.close()

    @cached_property
    def _turn_lock(self) -> BaseFileLock:
        return FileLock(f"{self.path.resolve()}.write-lock", BUSY_SECONDS, thread_local=False)

    def turn_to_write(self) -> AbstractContextManager[object]:
        """Returns the lock that keeps all other writes and checkpoints out, where one is needed."""
        return self._turn_lock.acquire(poll_interval=0.005) if WRITES_TAKE_TURNS else nullcontext()

    def watch_files(self) -> None:
        """Notes which files the ledger and its log are, for `check_in_place` to compare with."""
        log = self.path.resolve().with_name(f"{self.path.resolve().name}-wal")
        self._files = {path: found for path in (self.path, log) if (found := _identity(path))}

    def check_in_place(self) -> None:
        if any(_identity(path) != found for path, found in self._files.items()):
            raise LedgerGone(
                "{path} was removed or renamed while it was open, so nothing more is saved.",
                path=self.path,
            )

    def interrupt_when(self, cancelled: Callable[[], bool]) -> None:
        """Makes any query fail, even midway, once `cancelled` returns true."""
        self.connection.set_progress_handler(cancelled, 100_000)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Runs a block as all or nothing. Blocks nest, and the outermost commits to the disk."""
        outer = self._tip
        try:
            with storage_faults(self.path), self.turn_to_write(), self.db.atomic():
                if outer is None:
                    # Writing first takes the lock, so no other process can move the chain.
                    self.write("UPDATE chain SET last_id = last_id")
                    self._tip = self.chain_tip()
                yield
                if outer is None and self._tip:
                    self.check_in_place()
                    self.write("UPDATE chain SET last_id = ?, head = ?", *self._tip)
        except BaseException:
            self._tip = outer
            raise
        if outer is None:
            self._tip = None
            self.commits += 1

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Makes all reads in a block see one state of the ledger, whatever others write."""
        with storage_faults(self.path), self.db.atomic():
            yield

    def empty_log(self) -> None:
        """Empties the write-ahead log, which would otherwise still hold what was just erased."""
        with suppress(Timeout), self.turn_to_write():
            self.value("PRAGMA wal_checkpoint(TRUNCATE)")

    def fold_log(self) -> bool:
        """Copies the write-ahead log into the ledger's file. Returns whether that is now whole."""
        with storage_faults(self.path), self.turn_to_write():
            is_busy, frames, copied = self.rows("PRAGMA wal_checkpoint(PASSIVE)")[0]
        return not is_busy and frames == copied

    def edition(self) -> tuple[int, int]:
        """Returns a value that changes with each commit, by this connection or another."""
        return self.commits, self.value("PRAGMA data_version")

    def chain_tip(self) -> tuple[int, bytes]:
        if not (row := self.one("SELECT last_id, head FROM chain")):
            raise damaged(self.path)
        return row[0], row[1]

    def book(self, table: str, stamp: Stamp | None, **columns: object) -> int:
        """Adds a sealed row, inside a transaction, and returns its id."""
        assert self._tip, "booking needs a transaction"
        row_id, head = self._tip[0] + 1, self._tip[1]
        if stamp:
            columns.update(at=instant_text(stamp.at), day=stamp.day.isoformat(), staff=stamp.staff)
        self._tip = row_id, append_row(self.connection, head, table, row_id, columns)
        return row_id

    def insert(self, table: str, row: Mapping[str, object]) -> int:
        # Table.insert looks the schema up on every call, which is too slow for an import.
        return self.connection.execute(insert_sql(table, *row), tuple(row.values())).lastrowid or 0

    def write(self, sql: str, *values: object) -> None:
        self.connection.execute(sql, values)

    def _query(self, sql: str, values: tuple[object, ...], named: bool = True) -> sqlite3.Cursor:
        cursor = self.connection.cursor()
        cursor.row_factory = Row if named else None
        return cursor.execute(sql, [v.isoformat() if type(v) is date else v for v in values])

    def stream(self, sql: str, *values: object) -> Iterator[Row]:
        with storage_faults(self.path):
            yield from _batched(self._query(sql, values))

    def tuples(self, sql: str, *values: object) -> Iterator[Any]:
        """Streams rows as plain tuples, which are quicker to make than `Row`s."""
        with storage_faults(self.path):
            yield from _batched(self._query(sql, values, named=False))

    def rows(self, sql: str, *values: object) -> list[Row]:
        try:
            return self._query(sql, values).fetchall()
        except STORAGE_ERRORS as error:
            raise storage_refusal(error, self.path) from error

    def one(self, sql: str, *values: object) -> Row | None:
        return next(iter(self.rows(sql, *values)), None)

    def value(self, sql: str, *values: object) -> Any:
        rows = self.rows(sql, *values)
        return rows[0][0] if rows else None

    def column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in self.rows(sql, *values)]


def kept_until_booked(*tables: str) -> Callable[[Callable[[Ledger], _T]], Callable[[Ledger], _T]]:
    """Caches a reading function's result until one of these sealed tables has a new row."""
    last_seals = ", ".join(f"(SELECT seal FROM {each} ORDER BY id DESC LIMIT 1)" for each in tables)

    def keeping(read: Callable[[Ledger], _T]) -> Callable[[Ledger], _T]:
        @wraps(read)
        def kept(ledger: Ledger) -> _T:
            seals = tuple(ledger.rows(f"SELECT {last_seals}")[0])
            if read not in ledger.cache or ledger.cache[read][0] != seals:
                ledger.cache[read] = seals, read(ledger)
            value: _T = ledger.cache[read][1]
            return value

        return kept

    return keeping
