"""Files as each released format wrote them, with made-up data. They are never regenerated."""

import json
import shutil
from datetime import date

import pytest

from mjcalc.rules.files import load_profile
from support import ROOT, act, faults, open_desk, run

FORMAT_1 = ROOT / "tests" / "fixtures" / "format-1"


@pytest.fixture
def db(tmp_path):
    return shutil.copy(FORMAT_1 / "ledger.sqlite", tmp_path / "ledger.sqlite")


def with_keys_of(then, now):
    """A later version may add keys."""
    if isinstance(then, dict):
        return {key: with_keys_of(then[key], now[key]) for key in then}
    if isinstance(then, list):
        return [with_keys_of(*pair) for pair in zip(then, now, strict=True)]
    return now


def assert_same_report(db, keys=None):
    then = json.loads((FORMAT_1 / "report.json").read_text("utf-8"))
    then = {key: then[key] for key in keys or then}
    now = run("--lang", "ja", "report", "--month", "2026-12", "--json", "--db", db).stdout
    assert with_keys_of(then, json.loads(now)) == then


def test_the_ledger_is_sound_and_gives_the_same_figures(db):
    assert run("verify", "--db", db).exit_code == 0
    assert_same_report(db)
    then = list(map(json.loads, (FORMAT_1 / "games.jsonl").read_text("utf-8").splitlines()))
    now = list(map(json.loads, run("export", "--db", db).stdout.splitlines()))
    assert with_keys_of(then, now) == then


def test_the_exported_games_still_import(tmp_path):
    assert run("import", FORMAT_1 / "games.jsonl", "--db", tmp_path / "new.sqlite").exit_code == 0
    assert_same_report(tmp_path / "new.sqlite", ["games", "fees", "top_fees", "players"])


def test_the_shop_carries_on_where_it_was(db, clock):
    desk = open_desk(db, clock)
    with desk.ledger:
        assert desk.shift.has_pin
        assert desk.drawer.closing(date(2026, 12, 23))
        statuses = desk.tables.statuses()
        assert [len(status.game.events) for status in statuses if status.game] == [5, 3, 1]
        assert statuses[3].table.rental
        assert len(desk.visitors.waiting()) == 1
        assert desk.customers.tickets(desk.customers.search("0099", 1)[0].id) == 10
        act(desk, "settle", game=statuses[0].game.uid, final={"scores": [45000, 35000, 25000]})
        assert faults(desk) == []


def test_the_profile_file_and_the_ledgers_copy_say_the_same(db, clock):
    profile = load_profile(str(FORMAT_1 / "profile.toml"))
    assert (profile.payments.honba_ron, profile.fees.game_fee) == (1500, 450)
    desk = open_desk(db, clock)
    with desk.ledger:
        assert desk.management.rule_sets()["own-rules"] == profile
