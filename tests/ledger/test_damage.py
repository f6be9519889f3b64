"""Whatever happens to the file, staff are told in words and the books can be had back."""

import os
import stat
from pathlib import Path

import pytest

from mjcalc.ledger.file.opening import open_ledger
from mjcalc.refusal import LedgerGone
from support import act, answers, run, settled, tamper

on_posix = pytest.mark.skipif(os.name == "nt", reason="Windows keeps an open file in its place")


def assert_called_damaged(path):
    before = path.read_bytes()
    for command in ("tally", "verify"):
        result = run(command, "--db", path)
        assert (result.exit_code, "damaged" in result.output) == (1, True), result.output
    assert path.read_bytes() == before


@on_posix
@pytest.mark.parametrize("how", ["removed", "renamed", "replaced", "log removed"])
def test_a_ledger_that_goes_while_open_books_no_more_and_is_saved(desk, how):
    settled(desk)
    if how == "renamed":
        desk.path.rename(desk.path.with_name("moved.sqlite"))
    else:
        Path(f"{desk.path}{'-wal' if how == 'log removed' else ''}").unlink()
    if how == "replaced":
        desk.path.write_bytes(b"")
    with pytest.raises(LedgerGone, match="Every entry so far is in"):
        act(desk, "cash", yen=100, reason="lost")
    with pytest.raises(LedgerGone):
        desk.upkeep.check_in_place()
    (saved,) = desk.upkeep.backups()
    (seen,) = answers("act", "-", "--json", "--db", saved.path, stdin=[{"do": "look"}])
    assert (seen["drawer"], run("verify", "--db", saved.path).exit_code) == (1400, 0)


@on_posix
def test_a_ledger_that_comes_back_and_goes_again_is_saved_again(desk):
    for yen in (100, 200):
        act(desk, "cash", yen=yen, reason="change")
        away = desk.path.rename(desk.path.with_name("away"))
        with pytest.raises(LedgerGone):
            desk.upkeep.check_in_place()
        away.rename(desk.path)
    (seen,) = answers("act", "-", "--json", "--db", desk.upkeep.rescued, stdin=[{"do": "look"}])
    assert seen["drawer"] == 300


@pytest.mark.parametrize("cut", [1000, 4096])
def test_a_ledger_with_its_end_cut_off(desk, cut):
    settled(desk)
    desk.ledger.close()
    desk.path.write_bytes(desk.path.read_bytes()[:-cut])
    assert_called_damaged(desk.path)


@pytest.mark.parametrize("body", ['{"a": ', "[[7]]"])
@pytest.mark.parametrize("key", ["tables", "items", "controls", "rule_sets"])
def test_a_setting_that_is_broken_or_of_another_shape(desk, key, body):
    desk.ledger.close()
    tamper(desk.path, "term", "SET body = ? WHERE key = ?", body, key)
    assert_called_damaged(desk.path)


@on_posix
def test_a_log_that_was_left_read_only_is_made_writable(desk):
    logs = [Path(f"{desk.path}{suffix}") for suffix in ("-shm", "-wal")]
    for log in logs:
        log.chmod(0o444)
    with open_ledger(desk.path):
        assert all(log.stat().st_mode & stat.S_IWUSR for log in logs)
