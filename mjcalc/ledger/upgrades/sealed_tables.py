"""Creating a sealed table, whose rows can be neither changed nor removed."""

from sqlite_utils import Database

STAMP = "at TEXT NOT NULL, day TEXT NOT NULL, staff INTEGER REFERENCES person"


def create_sealed(db: Database, books: dict[str, str]) -> None:
    for table, columns in books.items():
        db.execute(
            f"CREATE TABLE {table} (id INTEGER PRIMARY KEY, {columns}, seal BLOB NOT NULL) STRICT"
        )
        for change in ("UPDATE", "DELETE"):
            db.execute(
                f"CREATE TRIGGER {table}_no_{change.lower()} BEFORE {change} ON {table} "
                "BEGIN SELECT RAISE(ABORT, 'the ledger only grows'); END"
            )
