"""Seals: each row's hash of the previous seal, its table's name and its values as JSON."""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Mapping
from functools import cache
from json.encoder import encode_basestring_ascii
from operator import index, itemgetter
from typing import Any

SEAL_BYTES = 12
_canonical = json.JSONEncoder(
    sort_keys=True, separators=(",", ":"), default=repr, check_circular=False
).encode


def chained(previous: bytes, content: bytes) -> bytes:
    return hashlib.sha256(previous + content).digest()[:SEAL_BYTES]


def seal(previous: bytes, table: str, row: Mapping[str, Any]) -> bytes:
    """Returns the seal of a row as stored, less its nulls: a new column changes no old seal."""
    return chained(previous, f"{table}{_canonical(row)}".encode())


@cache
def insert_sql(table: str, *columns: str) -> str:
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"


@cache
def _layout(table: str, *columns: str) -> tuple[Callable[[Any], tuple[Any, ...]], str, str]:
    """Returns how to pick a row's values in order, the text that `seal` hashes, and the SQL."""
    names = sorted(columns)
    text = ",".join(f'"{name}":%s' for name in names)
    return itemgetter(*names), f"{table}{{{text}}}", insert_sql(table, *names, "seal")


def append_row(
    connection: sqlite3.Connection, head: bytes, table: str, id_: int, columns: Mapping[str, object]
) -> bytes:
    """Inserts a row after the one sealed as `head`, and returns its own seal.

    That is what `seal` gives, filled into a template because an import seals millions of rows.
    """
    row = {name: value for name, value in columns.items() if value is not None}
    row["id"] = id_
    pick, template, sql = _layout(table, *row)
    values = pick(row)
    written = [encode_basestring_ascii(v) if isinstance(v, str) else index(v) for v in values]
    own = chained(head, (template % tuple(written)).encode())
    connection.execute(sql, (*values, bytearray(own)))  # bytes would be slower to bind
    return own
