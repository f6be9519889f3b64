import sqlite3
from contextlib import closing

import pytest

from mjcalc.ledger.file import schema
from mjcalc.ledger.file.opening import claim, open_ledger
from mjcalc.ledger.upgrades import migrations
from mjcalc.refusal import StorageRefusal
from support import settled


def test_commits_wait_for_the_disk(desk):
    assert desk.ledger.value("PRAGMA synchronous") == 2


def test_every_migration_is_counted_and_applied(desk):
    assert migrations.migrations.pending(desk.ledger.db) == []
    assert len(migrations.migrations.applied(desk.ledger.db)) == schema.VERSION
    assert desk.ledger.value("PRAGMA user_version") == schema.VERSION


def test_a_second_window_is_refused(desk):
    first = claim(desk.ledger.path)
    with pytest.raises(StorageRefusal, match="already open"):
        claim(desk.ledger.path)
    first.release()
    claim(desk.ledger.path).release()


def test_a_newer_ledger_is_refused(desk):
    desk.ledger.write(f"PRAGMA user_version = {schema.VERSION + 1}")
    with pytest.raises(StorageRefusal, match="newer"):
        open_ledger(desk.ledger.path, create=True)


def test_what_is_not_a_ledger_is_left_as_it_is(tmp_path):
    text, other = tmp_path / "text.sqlite", tmp_path / "other.sqlite"
    text.write_bytes(b"a shopping list\n" * 100)
    with closing(sqlite3.connect(other)) as connection:
        connection.execute("CREATE TABLE recipes (name)")
    for path in (text, other):
        before = path.read_bytes()
        with pytest.raises(StorageRefusal, match="not a ledger"):
            open_ledger(path, create=True)
        assert path.read_bytes() == before


@pytest.mark.parametrize("statement", ["UPDATE journal SET yen = 1", "DELETE FROM standing"])
def test_the_books_only_grow(desk, statement):
    settled(desk)
    with pytest.raises(sqlite3.IntegrityError, match="only grows"):
        desk.ledger.write(statement)
