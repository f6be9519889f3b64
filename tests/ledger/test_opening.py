import sqlite3
from contextlib import closing

import pytest
from sqlite_utils import Migrations

from mjcalc.ledger.file import migrations, schema
from mjcalc.ledger.file.opening import backup_folder, claim, open_ledger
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


@pytest.mark.parametrize("fails", [False, True])
def test_a_backup_precedes_a_migration_which_is_all_or_nothing(desk, monkeypatch, fails):
    settled(desk)
    later = Migrations("mjcalc")
    later()(migrations.m001_first_release)

    @later()
    def m002_wider(db):
        db.execute("ALTER TABLE person ADD COLUMN phone TEXT")
        if fails:
            raise OSError("cut off")

    monkeypatch.setattr(migrations, "migrations", later)
    monkeypatch.setattr(schema, "VERSION", 2)
    if fails:
        with pytest.raises(StorageRefusal):
            open_ledger(desk.ledger.path)
    else:
        open_ledger(desk.ledger.path).close()
    assert ("phone" in desk.ledger.db["person"].columns_dict) is not fails
    (backup,) = backup_folder(desk.ledger.path).glob("*m002*.sqlite")
    with closing(sqlite3.connect(backup)) as copy:
        assert copy.execute("SELECT count(*) FROM game").fetchone() == (1,)
        assert "phone" not in [column[1] for column in copy.execute("PRAGMA table_info(person)")]


@pytest.mark.parametrize("statement", ["UPDATE journal SET yen = 1", "DELETE FROM standing"])
def test_the_books_only_grow(desk, statement):
    settled(desk)
    with pytest.raises(sqlite3.IntegrityError, match="only grows"):
        desk.ledger.write(statement)
