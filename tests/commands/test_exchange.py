import pytest

from books import correct, settle
from support import act, answers, pdf_text, run, settled, start

GAME = {
    "id": "g1",
    "profile": "yonma-advanced",
    "table": "A卓",
    "ended_at": "2026-12-25T05:59",
    "players": ["佐藤", "鈴木", "髙橋", "長谷川"],
    "events": [{"type": "final", "scores": [41200, 33000, 28500, -2700], "chips": [3, 0, -1, -2]}],
}


@pytest.fixture
def db(tmp_path):
    return tmp_path / "imported.sqlite"


def tally(db, day="2026-12-24"):
    return answers("tally", "--date", day, "--json", "--db", db)[0]


def test_an_imported_game_is_tallied_on_its_business_day(db):
    next_day = GAME | {"id": "g2", "ended_at": "2026-12-24T21:00Z"}
    assert run("import", "-", "--db", db, stdin=[GAME, next_day]).exit_code == 0
    day = tally(db)
    assert (day["games"], day["fees"], day["top_fees"], day["sales"]) == (1, 2000, 500, 2500)
    assert day["players"][0] == {
        "name": "佐藤",
        "games": 1,
        "points": 50.0,
        "chips": 3,
        "fees": 500,
        "top_fees": 500,
    }
    assert tally(db, "2026-12-25")["games"] == 1


def test_a_known_game_is_skipped_and_a_changed_one_refused(db):
    run("import", "-", "--db", db, stdin=[GAME])
    assert "Already there: 1" in run("import", "-", "--db", db, stdin=[GAME]).output
    changed = run("import", "-", "--db", db, stdin=[GAME | {"table": "B卓"}])
    assert (changed.exit_code, "g1" in changed.output, tally(db)["games"]) == (1, True, 1)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"events": []}, "has not ended"),
        ({"players": ["A", "A", "B", "C"]}, "appears twice"),
        ({"players": ["A"]}, "4 values are needed"),
        ({"ended_at": "24/12/2026"}, "not a date and time"),
        ({"profile": "nowhere"}, "neither a profile file"),
    ],
)
def test_an_import_is_all_or_none(db, change, cause):
    result = run("import", "-", "--db", db, stdin=[GAME, GAME | {"id": "g2"} | change])
    assert (result.exit_code, "line 2" in result.output, cause in result.output) == (1, True, True)
    assert tally(db)["games"] == 0


def test_a_round_trip_changes_no_figure(desk, db):
    correct(desk, "void", settled(desk))
    again = settled(desk, "BCD")
    correct(desk, "reopen", again)
    settle(desk, again, 2, 1, 0)
    correct(desk, "abandon", start(desk, ["", "E", "F"]), charge_fees=True)
    taken = start(desk)
    act(desk, "take-over", table="1卓", chair=0, person="G", newcomer_pays=False)
    act(desk, "settle", game=taken, final={"scores": [60000, 30000, 15000], "chips": [2, -1, -1]})
    exported = run("export", "--db", desk.ledger.path).stdout
    assert run("import", "-", "--db", db, stdin=exported).exit_code == 0
    assert tally(db) == tally(desk.ledger.path)
    assert tally(db)["sales"] == 1400 + 1200 + 1400
    assert run("export", "--db", db).stdout == exported
    assert "Already there: 4" in run("import", "-", "--db", desk.ledger.path, stdin=exported).output
    assert run("replay", "-", "--json", stdin=exported).exit_code == 0
    assert run("verify", "--db", db).exit_code == 0


def test_the_slip_is_an_80_mm_pdf(db, tmp_path, qapp):
    from pypdf import PdfReader

    run("import", "-", "--db", db, stdin=[GAME])
    slip = tmp_path / "slip.pdf"
    assert run("--lang", "ja", "receipt", "g1", "--pdf", slip, "--db", db).exit_code == 0
    assert round(PdfReader(slip).pages[0].mediabox.width / 72 * 25.4) == 80
    for words in (
        "精算票",
        "A卓",
        "四麻上級者卓",
        "3着髙橋28,500−11.0−1",
        "4着長谷川−2,700−52.0−2",
    ):
        assert words in pdf_text(slip)
    assert "no game with the id" in run("receipt", "g9", "--db", db).output


def test_reading_a_missing_ledger_creates_none(db):
    assert "There is no ledger" in run("verify", "--db", db).output
    assert not db.exists()
