"""Several shops side by side."""

import json
import shutil
from collections import Counter

from books import buy, stock
from support import ROOT, answers, open_desk, run, settled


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
