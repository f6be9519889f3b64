"""Files as each released format wrote them, with made-up data. They are never regenerated."""

import gzip
import json
import shutil
from datetime import date, datetime

import pytest

from mjcalc.rules.files import load_profile
from mjcalc.shop.calendar import JAPAN
from support import ROOT, act, answers, faults, open_desk, run

FORMAT_1 = ROOT / "tests" / "fixtures" / "format-1"
FIRST_SCORING = ROOT / "tests" / "fixtures" / "format-1-scoring"
FORMAT_3 = ROOT / "tests" / "fixtures" / "format-3"
FORMAT_2 = ROOT / "tests" / "fixtures" / "format-2"


@pytest.fixture
def db(tmp_path):
    return shutil.copy(FORMAT_1 / "ledger.sqlite", tmp_path / "ledger.sqlite")


def with_keys_of(then, now):
    """A later version may add keys. A month's report has lost `before`, as the changelog says."""
    if isinstance(then, dict):
        then.pop("before", None)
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
        assert desk.state.has_pin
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


@pytest.mark.parametrize("imported", [False, True])
def test_games_that_a_correction_would_change_keep_their_figures(tmp_path, imported):
    """Each of these games would be scored otherwise today, or refused."""
    path, export = tmp_path / "first.sqlite", FIRST_SCORING / "games.jsonl"
    if not imported:
        path.write_bytes(gzip.decompress((FIRST_SCORING / "ledger.sqlite.gz").read_bytes()))
    assert run("import", export, "--db", path).exit_code == 0
    assert run("verify", "--db", path).exit_code == 0
    tally = json.loads((FIRST_SCORING / "tally.json").read_bytes())
    (now,) = answers("tally", "--date", "2026-12-20", "--json", "--db", path)
    assert with_keys_of(tally, now) == tally
    then = list(map(json.loads, (FIRST_SCORING / "replayed.jsonl").read_bytes().splitlines()))
    assert answers("replay", "-", "--json", stdin=answers("export", "--db", path)) == then
    today = [game | {"rules": None} for game in answers("export", "--db", path)]
    today[6]["profile"] = "yonma-places"
    assert all(
        a != b for a, b in zip(answers("replay", "-", "--json", stdin=today), then, strict=True)
    )


def test_a_shops_saved_rules_get_the_corrections_for_new_games(db, clock):
    desk = open_desk(db, clock)
    with desk.ledger:
        saved = desk.management.rule_sets()
    assert {profile.scoring for profile in saved.values()} == {2}
    assert [id_ for id_, p in saved.items() if p.tiles.extraction_ends_ippatsu] == [
        "sanma-kitanuki"
    ]


@pytest.fixture
def format_2(tmp_path, clock):
    path = tmp_path / "second.sqlite"
    path.write_bytes(gzip.decompress((FORMAT_2 / "ledger.sqlite.gz").read_bytes()))
    clock.time = datetime(2026, 1, 2, 15, tzinfo=JAPAN)
    desk = open_desk(path, clock)
    with desk.ledger:
        yield desk


def test_format_2_is_sound_and_gives_the_same_figures(format_2):
    then, path = json.loads((FORMAT_2 / "shown.json").read_bytes()), format_2.path
    (report,) = answers("--lang", "ja", "report", "--month", "2026-01", "--json", "--db", path)
    now = {
        "look": act(format_2, "look"),
        "report": report,
        "games": answers("export", "--db", path),
    }
    assert (with_keys_of(then, now), faults(format_2)) == (then, [])


def test_a_format_2_shop_carries_on_where_it_was(format_2):
    hand = {"type": "tsumo", "wins": [{"seat": 0, "han": 2}]}
    assert act(format_2, "record", game="g4", event=hand, id="hand 1")["step"] == 1  # sent again
    settled = act(format_2, "settle", game="g4", final={"order": [2, 1, 0]}, step=1)
    assert settled["collected"] == {"C": 200}
    act(format_2, "void", game="g4", reason="wrong table", pin="1234")
    assert act(format_2, "end-rental", table="3")["yen"] == 600
    assert faults(format_2) == []


def test_format_3_is_sound_gives_the_same_figures_and_carries_on(tmp_path, clock):
    path, then = tmp_path / "ledger.sqlite", json.loads((FORMAT_3 / "shown.json").read_bytes())
    path.write_bytes(gzip.decompress((FORMAT_3 / "ledger.sqlite.gz").read_bytes()))
    clock.time = datetime(2026, 1, 2, 15, tzinfo=JAPAN)
    (report,) = answers("--lang", "ja", "report", "--month", "2026-01", "--json", "--db", path)
    desk = open_desk(path, clock)
    with desk.ledger:
        now = {
            "look": act(desk, "look"),
            "report": report,
            "games": answers("export", "--db", path),
        }
        assert with_keys_of(then, now) == then
        # K holds a pass, L is on a stamp card's free game, and M paid at the start.
        assert act(desk, "settle", game="last", final={"order": [0, 1, 2]})["collected"] == {
            "K": 200
        }
        assert (act(desk, "look")["sales"] - then["look"]["sales"], faults(desk)) == (700, [])
