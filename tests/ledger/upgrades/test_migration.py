import shutil
import sqlite3
from contextlib import closing

import pytest

from mjcalc.ledger.file.opening import backup_folder, claim, open_ledger
from mjcalc.ledger.file.schema import SEALED_TABLES
from mjcalc.refusal import StorageRefusal
from support import ROOT, run


@pytest.fixture
def db(tmp_path):
    return shutil.copy(ROOT / "tests/fixtures/format-1/ledger.sqlite", tmp_path / "ledger.sqlite")


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return [*connection.iterdump(), *connection.execute("PRAGMA user_version")]


def sealed_rows(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.row_factory = sqlite3.Row
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_schema")}
        return [
            {key: value for key, value in dict(row).items() if value is not None}
            for table in SEALED_TABLES
            if table in tables
            for row in connection.execute(f"SELECT * FROM {table}")
        ]


def test_old_rows_and_their_seals_stand(db):
    before = sealed_rows(db)
    with open_ledger(db) as ledger:
        assert ledger.value("PRAGMA user_version") == 3
    assert before and sealed_rows(db)[: len(before)] == before


def test_the_old_ledger_is_kept_as_it_was(db):
    before = dump(db)
    open_ledger(db).close()
    (kept,) = backup_folder(db).glob("before-m002*")
    assert dump(kept) == before


def test_a_migration_that_fails_at_its_end_changes_nothing_and_can_be_run_again(db, monkeypatch):
    def cut_off(_connection):
        raise OSError("cut off")

    before = dump(db)
    with monkeypatch.context() as patch:
        patch.setattr("mjcalc.ledger.upgrades.format_3.move_settings", cut_off)
        with pytest.raises(StorageRefusal, match="cut off"):
            open_ledger(db)
    assert dump(db) == before
    assert run("verify", "--db", db).exit_code == 0


def test_it_waits_for_an_older_window_to_close(db):
    before, window = dump(db), claim(db)
    result = run("tally", "--db", db)
    assert (result.exit_code, "An older mjcalc" in result.output) == (1, True)
    assert dump(db) == before
    window.release()
    assert run("tally", "--db", db).exit_code == 0
    claim(db).release()


def test_the_window_that_holds_the_lock_may_migrate(db):
    window = claim(db)
    with open_ledger(db, claimed=True) as ledger:
        assert ledger.value("PRAGMA user_version") == 3
    window.release()


def test_a_damaged_ledger_is_not_migrated(db):
    with closing(sqlite3.connect(db)) as connection:
        query = "SELECT rootpage FROM sqlite_schema WHERE name = 'standing'"
        (page,) = connection.execute(query).fetchone()
    with db.open("r+b") as file:
        file.seek(4096 * (page - 1))
        file.write(b"\xff" * 4096)
    with pytest.raises(StorageRefusal, match="damaged"):
        open_ledger(db)
    with closing(sqlite3.connect(db)) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (1,)
