"""Restores, copies made by hand, and other programs that hold a file."""

import hashlib
import os
import shutil
import sys
from pathlib import Path

import pytest

from books import PIN, buy, look, stock
from mjcalc import disk
from mjcalc.desk.management.files import restorable, restore
from mjcalc.ledger.file import store
from mjcalc.ledger.file.opening import is_lost
from mjcalc.ledger.owners_list import exceptions
from mjcalc.refusal import StorageRefusal
from mjcalc.shop.calendar import Period
from support import DAY, act, faults, format_2_ledger, open_desk, run, settled


@pytest.fixture
def restored(desk, clock):
    """Call it with a backup, to get a desk on the ledger after that is restored."""
    desks = [desk]

    def put_back(backup):
        desks[-1].ledger.close()
        restore(backup, desk.path, clock())
        desks.append(open_desk(desk.path, clock))
        assert faults(desks[-1]) == []
        return desks[-1]

    yield put_back
    desks[-1].ledger.close()


def last_listed(desk):
    noted = exceptions(desk.ledger, Period(DAY, DAY))[-1]
    return noted.kind, noted.yen, noted.reason


def receipt(desk, name):
    buy(desk, "Cola", name=name)
    return act(desk, "receipt", person=name)["receipts"][0]["number"]


def test_a_restore_says_what_it_set_aside_and_can_itself_be_undone(desk, restored):
    settled(desk)
    backup = desk.upkeep.back_up()
    settled(desk, "DEF", "2卓")
    settled(desk, "GHI", "3卓")
    again = restored(backup)
    assert last_listed(again) == ("restore", 2800, "Set aside: 2 games, and sales of ¥2,800")
    (replaced,) = [each for each in restorable(desk.path) if each.is_replaced]
    assert look(restored(replaced.path), "sales") == 4200


def test_a_restore_keeps_secrets_revocations_erasures_and_receipt_numbers(desk, restored):
    act(stock(desk), "setup", new_pin=PIN, staff=["S", "T"])
    act(desk, "clerk-code", person="T", new_code="7777", pin=PIN)
    for name in "ab":
        act(desk, "pair-device", name=name, sha256=name * 64, pin=PIN)
    for name in ("Erased", "Shy", "Proud"):
        act(desk, "person", name=name, on_board=True)
    assert receipt(desk, "A") == 1
    backup = desk.upkeep.back_up().rename(desk.path.with_name("out of reach.sqlite"))
    act(desk, "anonymise", person="Erased", pin=PIN)
    act(desk, "person", name="Shy", on_board=False)
    act(desk, "revoke-device", name="a")
    act(desk, "clerk-code", person="S", new_code="5555", pin=PIN)
    act(desk, "clerk-code", person="T", new_code="", pin=PIN)
    act(desk, "setup", new_pin="1357", pin=PIN)
    assert receipt(desk, "B") == 2
    pin = desk.state.pin

    again = restored(backup)
    assert again.state.pin == pin and [each.name for each in again.state.devices] == ["b"]
    assert [again.customers.get(id_).name for id_ in again.state.clerks_with_codes] == ["S"]
    assert [again.customers.get(id_).name for id_ in again.admission.named_on_board()] == ["Proud"]
    assert b"Erased" not in desk.path.read_bytes()
    assert receipt(again, "C") == 3 and faults(again) == []
    assert receipt(restored(backup), "D") == 4


def test_a_restore_keeps_bans_and_names_the_payouts_and_settings_that_it_drops(desk, restored):
    for name in "AB":
        act(desk, "save-person", details={"name": name, "nickname": name * 2})
    backup = desk.upkeep.back_up()
    act(desk, "person", name="A", barred=True, not_with=["B"])
    act(desk, "save-person", person="B", details={"nickname": ""})
    act(desk, "cash", yen=-9000, reason="x")
    act(desk, "setup", shop={"address": "架空市"})
    again = restored(backup)
    one, other = again.customers.everyone()
    assert again.admission.is_barred(one.id) and again.admission.not_with(one.id) == [other]
    assert (one.nickname, other.nickname) == ("AA", "")
    assert last_listed(again)[2].endswith("1 exceptions of ¥9,000, changes of settings")


def test_a_restore_over_an_unreadable_ledger_is_listed_and_keeps_the_backups_pin(desk, restored):
    act(desk, "setup", new_pin=PIN)
    backup = desk.upkeep.back_up()
    desk.ledger.close()
    desk.path.write_bytes(b"damaged")
    again = restored(backup)
    assert again.state.has_pin and "could not be read" in last_listed(again)[2]


def test_removing_the_ledger_hides_neither_the_latest_backups_sales_nor_its_pin(desk, restored):
    older = desk.upkeep.back_up()
    settled(desk)
    act(desk, "setup", new_pin=PIN)
    desk.upkeep.back_up()
    desk.ledger.close()
    desk.path.unlink()
    again = restored(older)
    assert again.state.has_pin and last_listed(again)[1] == 1400


def test_a_released_backup_restores_without_leaving_files_about(desk, restored, tmp_path):
    (tmp_path / "stick").mkdir()
    restored(format_2_ledger(tmp_path / "stick/old.sqlite"))
    assert not list(tmp_path.glob("*restored*")) and len(list(tmp_path.glob("stick/*"))) == 1


def sales_in_a_hand_made_copy(desk, clock):
    copy = open_desk(Path(shutil.copy(desk.path, desk.path.with_name("copy.sqlite"))), clock)
    with copy.ledger:
        return look(copy, "sales")


def test_the_one_file_is_whole_once_the_desk_is_idle(desk, clock):
    desk.ledger.fold_log()
    settled(desk)
    desk.upkeep.fold_when_idle()
    assert sales_in_a_hand_made_copy(desk, clock) == 0
    desk.upkeep.fold_when_idle()
    assert sales_in_a_hand_made_copy(desk, clock) == 1400


def test_the_one_file_is_whole_after_a_command_beside_an_open_desk(desk, clock):
    other = open_desk(desk.path, clock)
    settled(other)
    other.ledger.close()
    assert sales_in_a_hand_made_copy(desk, clock) == 1400


def test_with_an_old_sqlite_no_checkpoint_runs_during_another_write(desk, clock, monkeypatch):
    monkeypatch.setattr(store, "WRITES_TAKE_TURNS", True)
    monkeypatch.setattr(store, "BUSY_SECONDS", 0.02)
    with open_desk(desk.path, clock).ledger as other:
        with desk.ledger.transaction(), pytest.raises(StorageRefusal, match="Another program"):
            other.fold_log()
        assert other.fold_log()


@pytest.mark.parametrize("lose", [Path.unlink, lambda path: path.write_bytes(b"")])
def test_a_command_never_begins_a_lost_ledger_anew(desk, lose):
    desk.upkeep.back_up()
    desk.ledger.close()
    lose(desk.path)
    result = run("act", "-", "--db", desk.path, stdin=[{"do": "look"}])
    assert result.exit_code == 1 and "has backups" in result.stderr and is_lost(desk.path)


@pytest.fixture
def scanner(monkeypatch):
    """Holds each file for as many renames as its list has items."""
    held, rename = [], Path.replace

    def replace(path, target):
        if held:
            raise held.pop()
        return rename(path, target)

    monkeypatch.setattr(Path, "replace", replace)
    monkeypatch.setattr(disk, "RENAME_PAUSES", (0, 0, 0))
    return held


def test_a_brief_lock_loses_no_backup_and_a_long_one_is_named(desk, scanner):
    scanner += [PermissionError(13, "sharing violation")] * 3
    assert desk.upkeep.back_up().exists()
    scanner += [PermissionError(13, "sharing violation")] * 4
    with pytest.raises(StorageRefusal, match="virus scanner"):
        desk.upkeep.back_up()


@pytest.mark.parametrize("size", [0, 1000, 2**20, 2**20 + 4097])
def test_a_file_is_read_back_whole_past_the_cache(tmp_path, size):
    (tmp_path / "file").write_bytes(content := os.urandom(size))
    assert disk.digest_on_device(tmp_path / "file") == hashlib.sha256(content).digest()


@pytest.mark.skipif(sys.platform != "linux", reason="Windows opens the file unbuffered instead")
def test_a_stick_that_holds_other_bytes_than_the_cache_is_noticed(desk, tmp_path, monkeypatch):
    def drop_cache(descriptor, *_how):
        with Path(f"/proc/self/fd/{descriptor}").open("r+b") as on_the_stick:
            on_the_stick.write(b"worn out")

    monkeypatch.setattr(os, "posix_fadvise", drop_cache)
    with pytest.raises(StorageRefusal, match="came out different"):
        desk.upkeep.copy_elsewhere(desk.upkeep.back_up(), tmp_path)
