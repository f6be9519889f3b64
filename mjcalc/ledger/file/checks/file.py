"""Checks of the file's pages, its schema, and the chain of seals."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from functools import cache

from mjcalc.i18n import _
from mjcalc.ledger.file.checks.finding import Finding, Progress
from mjcalc.ledger.file.schema import SEALED_TABLES
from mjcalc.ledger.file.sealing import chained, seal
from mjcalc.ledger.file.store import Ledger

_SCHEMA = (
    "SELECT name, type, sql FROM sqlite_schema WHERE sql NOT NULL AND tbl_name NOT LIKE '%sqlite%'"
)
ROWS_A_STEP = 1000


def check_pages(ledger: Ledger) -> Iterator[Finding]:
    for message in ledger.column("PRAGMA integrity_check(5)"):
        if message != "ok":
            yield Finding(_("The file is damaged: {error}").format(error=message))


def check_references(ledger: Ledger) -> Iterator[Finding]:
    for row in ledger.stream("PRAGMA foreign_key_check"):
        yield Finding(
            _("{table} {id} refers to a {missing} that is not there.").format(
                table=row[0], id=row[1], missing=row[2]
            )
        )


def _schema(connection: sqlite3.Connection) -> dict[str, tuple[str, str]]:
    return {name: (kind, "".join(sql.split())) for name, kind, sql in connection.execute(_SCHEMA)}


@cache
def _wanted_schema() -> dict[str, tuple[str, str]]:
    from sqlite_utils import Database  # imported here, as both are slow to load

    from mjcalc.ledger.upgrades.migrations import migrations

    with closing(sqlite3.connect(":memory:")) as connection:
        migrations.apply(Database(connection, execute_plugins=False))
        return _schema(connection)


def can_be_read(ledger: Ledger) -> bool:
    """Whether every table and index that the other checks name is as it should be."""
    found = _schema(ledger.connection)
    return all(
        found.get(name) == wanted
        for name, wanted in _wanted_schema().items()
        if wanted[0] != "trigger"
    )


def check_schema(ledger: Ledger) -> Iterator[Finding]:
    """Checks the schema, since a tool that rebuilds a table drops its append-only triggers."""
    found, wanted = _schema(ledger.connection), _wanted_schema()
    for name in sorted(found.keys() | wanted.keys()):
        if name not in wanted:
            added = _("{name} was added to the schema outside the app.").format(name=name)
            yield Finding(added, is_fault=found[name][0] == "trigger")
        elif found.get(name) != wanted[name]:
            yield Finding(_("{name} is missing from the schema, or altered.").format(name=name))


def _sealed_text(ledger: Ledger, table: str) -> str:
    """Returns SQL for the text that `seal` hashes, except that non-ASCII is left unescaped."""
    columns = sorted(
        (name, kind, not_null or key)
        for _n, name, kind, not_null, _default, key in ledger.rows(f"PRAGMA table_info({table})")
        if name != "seal"
    )
    template, values = "", []
    for name, kind, required in columns:
        before, after = "," * (name > "id") + f'"{name}":', "," * (name < "id")
        value = f"json_quote({name})" if kind == "TEXT" else name
        if required:
            template += f"{before}%{'s' if kind == 'TEXT' else 'd'}{after}"
            values.append(value)
        else:
            template += "%s"
            values.append(f"CASE WHEN {name} NOT NULL THEN '{before}' || {value} || '{after}' END")
    return f"CAST(printf('{table}{{{template}}}', {', '.join(values)}) AS BLOB)"


def _is_sealed(ledger: Ledger, table: str, row_id: int, previous: bytes) -> bool:
    row = dict(ledger.rows(f"SELECT * FROM {table} WHERE id = ?", row_id)[0])
    stated = row.pop("seal")
    filled = {key: value for key, value in row.items() if value is not None}
    return bool(stated == seal(previous, table, filled))


def check_chain(ledger: Ledger, after: tuple[int, bytes], progress: Progress) -> Iterator[Finding]:
    """Checks that no sealed row was altered or removed.

    For speed, SQLite builds each row's text. Only a row that then fails is checked with `seal`.
    """
    last_id, head = after
    removed = _("Entries {first} to {last} were removed outside the app.")
    rows = " UNION ALL ".join(
        f"SELECT id, {index}, {_sealed_text(ledger, table)}, seal FROM {table} WHERE id > ?1"
        for index, table in enumerate(SEALED_TABLES)
    )
    for row_id, table, text, stated in ledger.tuples(f"{rows} ORDER BY 1", last_id):
        if not text.isascii():
            text = text.decode(errors="replace").encode("ascii", "backslashreplace")
        if row_id > last_id + 1:
            yield Finding(removed.format(first=last_id + 1, last=row_id - 1))
        elif stated != chained(head, text) and not _is_sealed(
            ledger, SEALED_TABLES[table], row_id, head
        ):
            altered = _("{table} {id} was altered outside the app.")
            yield Finding(altered.format(table=SEALED_TABLES[table], id=row_id))
        last_id, head = row_id, stated
        if row_id % ROWS_A_STEP == 0:
            progress(1)
    tip = ledger.chain_tip()
    if tip[0] > last_id:
        yield Finding(removed.format(first=last_id + 1, last=tip[0]))
    elif tip != (last_id, head):
        yield Finding(_("The last entries were altered outside the app."))
