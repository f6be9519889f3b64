"""Several shops side by side."""

import json
import shutil
from collections import Counter

import pytest

from books import buy, stock
from support import ROOT, Clock, answers, open_desk, run, set_shop, settled


def test_shops_stand_side_by_side_and_stay_as_they_were(desk, tmp_path, clock):
    settled(desk)
    buy(stock(desk), "Cola")
    folder = tmp_path / "他店 #1"
    folder.mkdir()
    old = shutil.copy(ROOT / "tests/fixtures/format-1/ledger.sqlite", folder / "old.sqlite")
    other = open_desk(folder / "other.sqlite", clock)
    with other.ledger:
        settled(other)
    before = {path: path.read_bytes() for path in folder.iterdir()}
    ledgers = (desk.path, old, other.path)
    (said,) = answers("group-report", *ledgers, "--month", "2026-12", "--json")
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
    (own,) = answers("report", "--month", "2026-12", "--json", "--db", desk.path)
    assert said["shops"][0] == {"name": "試験雀荘", **own}
    for key in ("sales", "games", "cash_difference"):
        assert said["total"][key] == sum(shop[key] for shop in said["shops"])
    taxes = Counter()
    for shop in said["shops"]:
        taxes.update({each["rate"]: each["tax"] for each in shop["tax"]})
    assert {each["rate"]: each["tax"] for each in said["total"]["tax"]} == taxes
    shown = run("group-report", *ledgers, "--month", "2026-12").stdout
    assert f"¥{said['total']['sales']:,}" in shown
    (folder / "note.txt").write_text(json.dumps("no ledger" * 99))
    for wrong in (old, folder / "none", folder / "note.txt"):
        assert run("group-report", old, wrong).exit_code == 1


def refused_as_copies(*ledgers, month="2026-12"):
    result = run("group-report", *ledgers, "--month", month, "--json")
    return (result.exit_code, result.stdout) == (1, "") and "counted twice" in result.stderr


def total(*ledgers, month):
    result = run("group-report", *ledgers, "--month", month, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)["total"]


def test_a_backup_is_not_another_shop_even_once_the_ledger_has_moved_on(desk, tmp_path):
    settled(desk)
    run("backup", backup := tmp_path / "branch.db", "--db", desk.path)
    assert refused_as_copies(desk.path, backup)
    set_shop(desk, name="Renamed")
    settled(desk)
    assert refused_as_copies(backup, desk.path)


@pytest.mark.parametrize("upgraded", [False, True])
def test_copies_of_a_format_1_ledger_are_known(tmp_path, upgraded):
    fixture = ROOT / "tests/fixtures/format-1/ledger.sqlite"
    one, other = (shutil.copy(fixture, tmp_path / name) for name in ("a.sqlite", "b.sqlite"))
    if upgraded:
        assert run("verify", "--db", one).exit_code == 0
    assert refused_as_copies(one, other)


def test_a_branch_that_began_as_a_copy_is_compared_from_then_on(desk, tmp_path, clock):
    settled(desk)
    run("backup", path := tmp_path / "branch.sqlite", "--db", desk.path)
    branch = open_desk(path, later := Clock())
    with branch.ledger:
        for shop, its_clock in ((desk, clock), (branch, later)):
            its_clock.time = Clock().time.replace(day=30)
            set_shop(shop, name=f"Shop at {shop.path.stem}")
            its_clock.advance(days=3, minutes=shop is branch)
            settled(shop, "DEF", "2卓")
    january = total(desk.path, path, month="2027-01")
    assert (january["sales"], january["last_month"]["sales"]) == (2800, 1400)
    assert refused_as_copies(desk.path, path)

    clock.advance(days=-3)
    settled(desk, "GHI", "3卓")  # now they share only a part of December
    assert total(desk.path, path, month="2027-01")["last_month"] is None


def test_two_shops_that_happen_to_book_the_same_are_two(desk, tmp_path, clock):
    other = open_desk(tmp_path / "other.sqlite", clock)
    with other.ledger:
        for shop in (desk, other):
            buy(stock(shop), "Cola")
    assert total(desk.path, other.path, month="2026-12")["sales"] == 300
