"""Seals: each row's hash of the previous seal, its table's name and its values as JSON."""

import hashlib
import json
import sqlite3
from collections.abc import Mapping
from functools import cache
from typing import Any

SEAL_BYTES = 12
_canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":"), default=repr).encode


def chained(previous: bytes, content: bytes) -> bytes:
    return hashlib.sha256(previous + content).digest()[:SEAL_BYTES]


def seal(previous: bytes, table: str, row: Mapping[str, Any]) -> bytes:
    """Returns a row's seal. `row` must omit nulls, so that a new column changes no old seal."""
    stored = {name: int(value) if type(value) is bool else value for name, value in row.items()}
    return chained(previous, f"{table}{_canonical(stored)}".encode())


@cache
def insert_sql(table: str, *columns: str) -> str:
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"


def append_row(
    connection: sqlite3.Connection, head: bytes, table: str, id_: int, columns: Mapping[str, object]
) -> bytes:
    """Inserts a row after the one sealed as `head`, and returns its own seal."""
    row = {name: value for name, value in columns.items() if value is not None}
    row["id"] = id_
    own = seal(head, table, row)
    connection.execute(insert_sql(table, *row, "seal"), (*row.values(), own))
    return own
