import shutil
import sqlite3
from contextlib import closing

import pytest

from mjcalc.ledger.file import backups
from mjcalc.ledger.file.opening import claim, open_ledger
from mjcalc.ledger.file.restoring import restore
from mjcalc.refusal import StorageRefusal
from support import ROOT, act, answers, open_desk, run, set_shop, settled


def games_in(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("SELECT count(*) FROM game").fetchone()[0]


def damage(path):
    content = bytearray(path.read_bytes())
    content[8192:] = b"\xff" * (len(content) - 8192)
    path.write_bytes(content)


def test_rotation_keeps_the_latest_and_one_a_month(desk, clock):
    for _backup in range(30):
        clock.advance(days=10)
        desk.upkeep.back_up()
    clock.advance(days=-3000)
    newest = desk.upkeep.back_up()
    kept = desk.upkeep.backups()
    assert kept[0].path == newest
    assert [backup.serial for backup in kept] == [31, 30, 29, 28, 27, 26, 25, 22, 19, 16]


def test_retries_without_the_stick_do_not_rotate_the_week_out(desk, clock, tmp_path):
    set_shop(desk, second_backup_folder=str(tmp_path / "stick"))
    week = set()
    for _day in range(6):
        week.add(desk.upkeep.back_up())
        clock.advance(days=1)
    for _retry in range(12):
        clock.advance(minutes=1)
        with pytest.raises(StorageRefusal, match="is not there"):
            desk.upkeep.copy_elsewhere(desk.upkeep.back_up())
    assert week < {backup.path for backup in desk.upkeep.backups()}


def test_two_shops_share_a_stick_even_if_one_began_as_the_others_copy(desk, clock, tmp_path):
    stick = tmp_path / "stick"
    stick.mkdir()
    ours = desk.upkeep.copy_elsewhere(desk.upkeep.back_up(), stick)
    other = open_desk(shutil.copy(ours, tmp_path / "other.sqlite"), clock)
    with other.ledger:
        for _day in range(12):
            clock.advance(days=20)
            theirs = other.upkeep.copy_elsewhere(other.upkeep.back_up(), stick)
    assert backups.list_backups(ours.parent)[0].path == ours != theirs


def test_an_anonymised_name_leaves_the_copies_that_never_rotate(tmp_path, clock):
    path = shutil.copy(ROOT / "tests/fixtures/format-1/ledger.sqlite", tmp_path / "old.sqlite")
    backup = run("backup", "--db", path).stdout.strip()
    assert run("restore", backup, "--db", path).exit_code == 0
    desk = open_desk(path, clock)
    with desk.ledger:
        gone = (p for p in desk.customers.everyone() if not desk.visitors.current(p.id))
        person = max(gone, key=lambda person: len(person.name))
        kept = [*desk.upkeep.folder.glob("before-*"), *desk.upkeep.folder.glob("replaced-*")]
        assert [person.name.encode() in copy.read_bytes() for copy in kept] == [True, True]
        act(desk, "anonymise", person={"id": person.uid}, pin="1234", confirmed=True)
        for copy in (*kept, *tmp_path.glob("old.sqlite*")):
            assert person.name.encode() not in copy.read_bytes(), copy
    assert [run("verify", "--db", copy).exit_code for copy in kept] == [0, 0]


def test_the_second_folder_gets_a_copy_and_is_missed_when_gone(desk, tmp_path):
    stick = tmp_path / "stick"
    set_shop(desk, second_backup_folder=str(stick))
    with pytest.raises(StorageRefusal, match="is not there"):
        desk.upkeep.copy_elsewhere(desk.upkeep.back_up())
    assert (len(desk.upkeep.backups()), stick.exists()) == (1, False)
    stick.mkdir()
    first, second = run("backup", "--db", desk.ledger.path).stdout.splitlines()
    assert str(stick) in second and run("verify", "--db", second).exit_code == 0 and first != second


@pytest.mark.parametrize("damaged", [False, True])
def test_restoring_keeps_the_file_it_replaces(desk, tmp_path, damaged):
    path, backup = desk.ledger.path, tmp_path / "copy.sqlite"
    settled(desk)
    assert run("backup", backup, "--db", path).exit_code == 0
    assert "already exists" in run("backup", backup, "--db", path).output
    settled(desk)
    desk.ledger.close()
    if damaged:
        damage(path)
        assert "damaged" in run("tally", "--db", path).output
    replaced = path.read_bytes()
    assert run("restore", backup, "--db", path).exit_code == 0
    (kept,) = desk.upkeep.folder.glob("replaced-*")
    assert (games_in(path), kept.read_bytes()) == (1, replaced)
    assert run("verify", "--db", path).exit_code == 0


def test_a_killed_ledgers_log_is_not_replayed_into_the_restored_one(desk, tmp_path, clock):
    backup, killed = desk.upkeep.back_up(), tmp_path / "killed.sqlite"
    settled(desk)
    for suffix in ("", "-wal"):
        shutil.copy(f"{desk.ledger.path}{suffix}", f"{killed}{suffix}")
    kept = restore(backup, killed, clock())
    assert (games_in(killed), games_in(kept)) == (0, 1)


def test_a_damaged_backup_or_an_open_window_stops_a_restore(desk):
    path, backup = desk.ledger.path, desk.upkeep.back_up()
    settled(desk)
    window = claim(path)
    assert "already open" in run("restore", backup, "--db", path).output
    window.release()
    damage(backup)
    assert "damaged" in run("restore", backup, "--db", path).output
    assert answers("tally", "--date", "2026-12-24", "--json", "--db", path)[0]["games"] == 1


def test_a_damaged_ledger_pushes_out_no_good_backup(desk, clock):
    settled(desk)
    good = desk.upkeep.back_up()
    page = desk.ledger.value("SELECT rootpage FROM sqlite_schema WHERE name = 'standing'")
    desk.ledger.close()
    with desk.ledger.path.open("r+b") as file:
        file.seek(4096 * (page - 1))
        file.write(b"\xff" * 4096)
    with open_ledger(desk.ledger.path) as ledger, pytest.raises(StorageRefusal, match="damaged"):
        backups.back_up(ledger, clock())
    assert list(desk.upkeep.folder.iterdir()) == [good]
