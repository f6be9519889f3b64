"""A results file is read rightly or refused, and its games are known again. Names are made up."""

import random
from datetime import date

import pytest
from openpyxl import Workbook

from mjcalc.ledger.play import past_results
from support import act, answers, run

GAMES = [
    [("甲", 45000), ("乙", 35000), ("丙", 25000)],
    [("丁", 60000), ("甲", 30000), ("乙", 15000)],
]
POINTS = {"甲": 30.0, "乙": -50.0, "丙": -35.0, "丁": 55.0}


@pytest.fixture
def bring(desk, tmp_path):
    def imported(content):
        if isinstance(content, str):
            (path := tmp_path / "in.csv").write_text(content, "utf-8")
        else:
            book = Workbook()
            for row in content:
                book.active.append(row)
            book.save(path := tmp_path / "in.xlsx")
        return run("import-results", path, "--profile", "sanma-flat30", "--db", desk.path)

    return imported


def march(desk):
    (report,) = answers("report", "--month", "2025-03", "--json", "--db", desk.path)
    return report["games"], {each["name"]: each["points"] for each in report["players"]}


def by_seat(headings):
    rows = [[date(2025, 3, 1), *(cell for seat in game for cell in seat)] for game in GAMES]
    return [["日付", *headings.split(",")], *rows]


def text(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


SEAT_HEADINGS = [
    "East player,East points,South player,South points,West player,West points",
    "East,East pts,South,South pts,West,West pts",
    "東家,東家スコア,南家,南家スコア,西家,西家スコア",
    "東,東の得点,南,南の得点,西,西の得点",
    "起家,起家(点),南家,南家(点),西家,西家(点)",
    "名前(東),点数(東),名前(南),点数(南),名前(西),点数(西)",
    "1位,1位点数,2位,2位点数,3位,3位点数",
    "一着,一着の素点,二着,二着の素点,三着,三着の素点",
    "トップ,トップ点数,2着,2着点数,ラス,ラス点数",
    "1st,1st score,2nd,2nd score,3rd,3rd score",
    "P1,S1,P2,S2,P3,S3",
    "打ち手①,最終①,打ち手②,最終②,打ち手③,最終③",
]
IN_ORDER = ["東家,点数,南家,点数,西家,点数", "名前,点数(北抜き込み)," * 2 + "名前,点数(北抜き込み)"]


@pytest.mark.parametrize("headings", SEAT_HEADINGS + IN_ORDER)
def test_seats_under_other_words(bring, desk, headings):
    assert bring(text(by_seat(headings))).exit_code == 0
    assert march(desk) == (2, POINTS)


@pytest.mark.parametrize("seed", range(6))
def test_columns_in_any_order_of_a_workbook_with_chips_and_places(bring, desk, seed):
    chance = random.Random(seed)
    rows = by_seat(chance.choice(SEAT_HEADINGS))
    seats = rows[0][1::2]
    rows[0] += [f"{seat}{what}" for what in ("チップ", "順位") for seat in seats] + ["天気"]
    for row in rows[1:]:
        row += [2, -1, -1, 1, 2, 3, "晴れ"]
    order = chance.sample(range(len(rows[0])), len(rows[0]))
    assert bring([[row[at] for at in order] for row in rows]).exit_code == 0
    assert march(desk) == (2, POINTS)


@pytest.mark.parametrize("headings", ["選手,スコア", "誰,点数", "名前,最終"])
def test_a_row_for_each_result_under_other_words(bring, desk, headings):
    rows = [
        ["2025/3/1", f"{hour}:00", *seat] for hour, game in enumerate(GAMES, 19) for seat in game
    ]
    assert bring(text([["日付", "時刻", headings], *rows])).exit_code == 0
    assert march(desk) == (2, POINTS)


def test_players_may_be_named_like_seats_and_have_remarks_beside_them(bring, desk):
    content = (
        "日付,回戦,東,西田,北川,トップ,ルール\n2025/3/1,1,35,0,-35,東,三麻\n"
        "2025/3/1,チップ,2,-1,-1,,\n2025/3/1,小計,35,0,-35,,\n"
    )
    assert bring(content).exit_code == 0
    assert march(desk) == (1, {"東": 35.0, "西田": 0.0, "北川": -35.0})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (text(by_seat("あ,あの数,い,いの数,う,うの数")), "theirs: あ, い, う"),
        (by_seat("あ,か,い,き,う,く"), "theirs: あ, い, う"),
        (text(by_seat(",か,,き,,く")), "theirs: (no heading)"),
        (text(by_seat("東家,1位点数,南家,2位点数,西家,3位点数")), "theirs: 東家"),
        ("日付,あ,い,う,か,き,く\n2025/3/1,甲,乙,丙,35,0,-35\n", "theirs: あ"),
        ("日付,自分,下家,下の数,上家,上の数\n2025/3/1,35,乙,0,丙,-35\n", "theirs: 下家, 上家"),
        ("日付,面子,か,き,く\n2025/3/1,甲・乙・丙,35,0,-35\n", "theirs: 面子"),
        (
            "日付,東家,東家チップ,南家,南家チップ,西家,西家チップ\n2025/3/1,甲,2,乙,-1,丙,-1\n",
            "theirs",
        ),
        ("日付,東家,南家,西家\n2025/3/1,35,0,-35\n", "not players' names"),
        ("日付,1位,2位,3位\n2025/3/1,35,0,-35\n", "not players' names"),
        ("日付,甲の点数,乙の点数,丙の点数\n2025/3/1,35,0,-35\n", "not players' names"),
        ("日付,1回戦,2回戦,3回戦\n2025/3/1,35,0,-35\n", "not players' names"),
        ("日付,席,点数\n2025/3/1,東,35\n2025/3/1,南,0\n2025/3/1,西,-35\n", "names seats"),
        ("日付,甲,乙,丙\n2025/3/1,10000,0,-10000\n", "10,000 is too large for result points"),
        ("日付,名前,点数\n" + "2025/3/1,甲,35\n2025/3/1,乙,0\n2025/3/1,丙,-35\n" * 2, "回戦"),
        (
            "日付,東家,東家点数,南家,南家点数,西家,西家点数\n2025/3/1,7,35,8,0,9,-35\n",
            "7 is neither",
        ),
    ],
)
def test_figures_are_never_credited_to_headings(bring, desk, content, cause):
    result = bring(content)
    assert (result.exit_code, desk.customers.everyone()) == (1, [])
    assert cause in result.stderr


def sheet(heading="", *marks, names="甲,乙,丙"):
    """Two games that ended alike, and a third."""
    figures = ["35,0,-35", "35,0,-35", "-20,50,-30"]
    rows = [
        f"2025/3/1,{mark},{row}\n" for mark, row in zip(marks or " " * 3, figures, strict=False)
    ]
    return f"日付,{heading},{names}\n" + "".join(rows)


FORMS = [
    sheet(),
    sheet("回戦", 1, 2, 3),
    sheet("回戦", 13, 12, 11),
    sheet("半荘", 1, 2, 3),
    sheet("卓", "A", "B", "A"),
    sheet("対局時刻", "19:00", "20:00", "1:00"),
]


@pytest.mark.parametrize("first", FORMS)
@pytest.mark.parametrize("by_version_0_2", [False, True])
def test_games_are_known_whatever_marks_them(bring, desk, monkeypatch, first, by_version_0_2):
    with monkeypatch.context() as patch:
        if by_version_0_2:  # its ids digested the marks too
            patch.setattr(past_results.PastGame, "unmarked", property(lambda game: game))
        assert "New games: 3" in bring(first).stdout
    for again in FORMS:
        assert "New games: 0. Already there: 3" in bring(again).stdout
    assert "New games: 1" in bring(FORMS[1] + "2025/3/1,4,35,0,-35\n").stdout
    assert march(desk) == (4, {"甲": 85.0, "乙": 50.0, "丙": -135.0})


def test_the_same_figures_of_other_people_or_days_are_other_games(bring):
    bring(sheet())
    for other in (sheet(names="甲,乙,丁"), sheet(names="乙,甲,丙"), sheet().replace("3/1", "3/2")):
        assert "New games: 3" in bring(other).stdout


def test_games_are_known_after_a_renaming_or_anonymising(bring, desk):
    bring(FORMS[1])
    act(desk, "save-person", person="甲", details={"name": "甲野"})
    assert "New games: 0" in bring(sheet(names="甲野,乙,丙")).stdout
    act(desk, "anonymise", person="乙")
    assert "New games: 0" in bring(FORMS[4]).stdout


def test_a_merged_duplicates_name_and_number_credit_the_person_who_remains(bring, desk):
    for name, number in (("甲", "0101"), ("庚", "0202")):
        act(desk, "save-person", details={"name": name, "number": number})
    act(desk, "merge", person="甲", duplicate="庚")
    for written in ("庚", "0202", "甲(0202)", "庚(0101)"):
        assert bring(sheet(names=f"{written},乙,丙")).exit_code == 0
        assert march(desk) == (3, {"甲": 50.0, "乙": 50.0, "丙": -100.0})
    assert "甲 appears twice" in bring(sheet(names="甲,庚,丙")).stderr
