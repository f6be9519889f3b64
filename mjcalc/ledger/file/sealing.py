"""What a row's seal is: a hash of the seal before it, its table's name and its values as JSON."""

import hashlib
import json
from collections.abc import Callable, Mapping
from functools import cache, lru_cache, partial
from json.encoder import encode_basestring_ascii
from operator import itemgetter
from typing import Any, NamedTuple

SEAL_BYTES = 12
_canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":"), default=repr).encode


def chained(previous: bytes, content: bytes) -> bytes:
    return hashlib.sha256(previous + content).digest()[:SEAL_BYTES]


def seal(previous: bytes, table: str, row: Mapping[str, Any]) -> bytes:
    """`row` leaves its nulls out, so that a column added later changes no old seal."""
    return chained(previous, f"{table}{_canonical(row)}".encode())


def insert_sql(table: str, *columns: str) -> str:
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"


class Shape(NamedTuple):
    """The same seal for all rows with these columns and types, without encoding each anew."""

    filled: Callable[[tuple[Any, ...]], tuple[Any, ...]]
    """Picks the values that are not null, by their columns' names."""
    texts: tuple[int, ...]
    template: str
    sql: str
    """Takes the filled values, and then the seal."""

    def sealed(self, previous: bytes, row: tuple[Any, ...]) -> tuple[bytes, tuple[Any, ...]]:
        """The row's seal, and the values for `sql`."""
        pick, texts, template, _sql = self
        quoted = list(filled := pick(row))
        for index in texts:
            quoted[index] = encode_basestring_ascii(quoted[index])
        head = chained(previous, (template % tuple(quoted)).encode())
        # sqlite3 binds a bytearray at once, but first looks for an adapter for bytes.
        return head, (*filled, bytearray(head))


@lru_cache(maxsize=128)
def shapes(table: str, columns: tuple[str, ...]) -> Callable[[tuple[type, ...]], Shape]:
    """By the types of a row's values."""
    return cache(partial(_shape, table, columns))


def _shape(table: str, columns: tuple[str, ...], types: tuple[type, ...]) -> Shape:
    kinds = {
        name: kind for name, kind in zip(columns, types, strict=True) if kind is not type(None)
    }
    if not all(issubclass(kind, int | str) for kind in kinds.values()):
        raise TypeError(f"the books hold only whole numbers and text: {kinds}")
    names = sorted(kinds)
    texts = tuple(index for index, name in enumerate(names) if issubclass(kinds[name], str))
    pairs = (f'"{name}":%{"s" if index in texts else "d"}' for index, name in enumerate(names))
    return Shape(
        itemgetter(*map(columns.index, names)),
        texts,
        f"{table}{{{','.join(pairs)}}}",
        insert_sql(table, *names, "seal"),
    )
