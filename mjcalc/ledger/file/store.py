"""An open ledger: transactions, queries, and the hash chain that every booked row joins."""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from mjcalc.ledger.file.faults import damaged, storage_faults

if TYPE_CHECKING:
    from sqlite_utils import Database

Row = sqlite3.Row
_SEAL_BYTES = 12
_canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":"), default=repr).encode


def instant_text(instant: datetime) -> str:
    return instant.astimezone(UTC).isoformat(timespec="seconds")


@dataclass(frozen=True)
class Stamp:
    """When an entry was made, the business day it counts for, and who made it."""

    at: datetime
    day: date
    staff: int | None = None

    @classmethod
    def of(cls, row: Row) -> Self:
        return cls(datetime.fromisoformat(row["at"]), date.fromisoformat(row["day"]), row["staff"])


def seal(previous: bytes, table: str, row: Mapping[str, Any]) -> bytes:
    """Nulls are left out, so that a column added later changes no old seal."""
    content = _canonical({key: value for key, value in row.items() if value is not None})
    return hashlib.sha256(previous + f"{table}{content}".encode()).digest()[:_SEAL_BYTES]


class Ledger:
    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self.connection = connection
        self.path = path
        self.commits = 0
        self._tip: tuple[int, bytes] | None = None

    @cached_property
    def db(self) -> "Database":
        from sqlite_utils import Database  # late: it is slow to load, and a start only reads

        return Database(self.connection, execute_plugins=False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.connection.close()

    def interrupt_when(self, cancelled: Callable[[], bool]) -> None:
        """Even in the middle of a query, which then fails."""
        self.connection.set_progress_handler(cancelled, 100_000)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, and on the disk when the outermost one ends."""
        outer = self._tip
        try:
            with storage_faults(self.path), self.db.atomic():
                if outer is None:
                    # Writing first takes the lock, so no other process can move the chain.
                    self.write("UPDATE chain SET last_id = last_id")
                    self._tip = self.chain_tip()
                yield
                if outer is None and self._tip:
                    self.write("UPDATE chain SET last_id = ?, head = ?", *self._tip)
        except BaseException:
            self._tip = outer
            raise
        if outer is None:
            self._tip = None
            self.commits += 1

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Reads that see one state of the ledger, whatever others write meanwhile."""
        with storage_faults(self.path), self.db.atomic():
            yield

    def edition(self) -> tuple[int, int]:
        """Changes with each commit, whether this connection or another made it."""
        return self.commits, self.value("PRAGMA data_version")

    def chain_tip(self) -> tuple[int, bytes]:
        if not (row := self.one("SELECT last_id, head FROM chain")):
            raise damaged(self.path)
        return row[0], row[1]

    def book(self, table: str, stamp: Stamp | None, **columns: object) -> int:
        """Add a row to the books, inside a transaction, and return its id."""
        assert self._tip, "booking needs a transaction"
        row = {key: int(value) if type(value) is bool else value for key, value in columns.items()}
        row["id"] = row_id = self._tip[0] + 1
        if stamp:
            row.update(at=instant_text(stamp.at), day=stamp.day.isoformat(), staff=stamp.staff)
        row["seal"] = head = seal(self._tip[1], table, row)
        self.insert(table, row)
        self._tip = (row_id, head)
        return row_id

    def insert(self, table: str, row: Mapping[str, object]) -> int:
        # Table.insert looks the schema up on every call, which is too slow for an import.
        sql = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        return self.connection.execute(sql, tuple(row.values())).lastrowid or 0

    def write(self, sql: str, *values: object) -> None:
        self.connection.execute(sql, values)

    def _query(self, sql: str, values: tuple[object, ...]) -> sqlite3.Cursor:
        cursor = self.connection.cursor()
        cursor.row_factory = Row
        return cursor.execute(sql, [v.isoformat() if type(v) is date else v for v in values])

    def stream(self, sql: str, *values: object) -> Iterator[Row]:
        with storage_faults(self.path):
            cursor = self._query(sql, values)
            while batch := cursor.fetchmany(500):
                yield from batch

    def rows(self, sql: str, *values: object) -> list[Row]:
        with storage_faults(self.path):
            return self._query(sql, values).fetchall()

    def one(self, sql: str, *values: object) -> Row | None:
        return next(iter(self.rows(sql, *values)), None)

    def value(self, sql: str, *values: object) -> Any:
        row = self.one(sql, *values)
        return row[0] if row else None

    def column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in self.rows(sql, *values)]

    def setting_json(self, key: str) -> str:
        return self.value("SELECT body FROM setting WHERE key = ?", key) or "null"

    def setting(self, key: str) -> Any:
        return json.loads(self.setting_json(key))

    def save_setting(self, key: str, value: object) -> None:
        with self.transaction():
            self.write("INSERT OR REPLACE INTO setting VALUES (?, ?)", key, json.dumps(value))
