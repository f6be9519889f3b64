"""The keys that open a table, from the floor or from another table."""

from collections.abc import Sequence


def table_by_key(key: str, tables: Sequence[str]) -> str | None:
    return {f"Ctrl+{number}": name for number, name in enumerate(tables[:9], 1)}.get(key)
