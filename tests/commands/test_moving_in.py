"""Customer lists and past results as other programs and people keep them. Names are made up."""

from datetime import date

import pytest
from openpyxl import Workbook

from support import answers, run

BY_SEAT = "日付,東家,東家点数,南家,南家点数,西家,西家点数\n2025/3/1,甲,40000,乙,40000,丙,25000\n"
POINTS = "日付,甲,乙,丙,丁\n2025/3/1,35,0,-35,\n"


@pytest.fixture
def bring(tmp_path):
    db = tmp_path / "shop.sqlite"

    def imported(what, content, *options):
        path = tmp_path / ("in.xlsx" if isinstance(content, Workbook) else "in.csv")
        content.save(path) if isinstance(content, Workbook) else path.write_text(content, "utf-8")
        rules = ("--profile", "sanma-flat30") if what == "results" else ()
        return run(f"import-{what}", path, *rules, *options, "--db", db)

    imported.read = lambda *words: answers(*words, "--db", db)
    imported.db = db
    return imported


def march(bring):
    (report,) = bring.read("report", "--month", "2025-03", "--json")
    return report["games"], report["sales"], {p["name"]: p["points"] for p in report["players"]}


def workbook(*rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    return book


@pytest.mark.parametrize(
    "content",
    [
        BY_SEAT,
        POINTS,
        POINTS.replace("35,0,-35", "3.5E+01,0e0,-3.50e1"),
        POINTS.replace("丁", "天気").replace("-35,", "-35,晴れ"),
        "成績表\n\n"
        + POINTS.replace("35,0,-35", "＋３５．０,±0,▲35")
        + "2025/3/8,,,,\n合計,35,0,-35,\n",
        "Score 3,名前3,Score 1,名前 1,点数(2),プレイヤー2名（必須）,対局日\n"
        '"25,000",丙,40000.0,甲,40000,乙,2025年3月1日(土)\n',
        "date;gameid;player;points\n2025-03-01;a;甲;35\n2025-03-01;a;乙;0\n2025-03-01;a;丙;△35\n",
        workbook(
            ["日付", "甲（会長）", "乙", "丙"], [date(2025, 3, 1), 34.99999999999, 0, -35, "x"]
        ),
    ],
)
def test_results_read_the_same_in_every_form_and_only_once(bring, content):
    for _again in range(2):
        assert bring("results", content).exit_code == 0
        assert march(bring) == (1, 0, {"甲": 35.0, "乙": 0.0, "丙": -35.0})
    assert run("verify", "--db", bring.db).exit_code == 0


def test_equal_rows_are_two_games_and_a_longer_file_adds_only_its_new_ones(bring, tmp_path):
    row = POINTS.splitlines()[1] + "\n"
    assert "New games: 2" in bring("results", POINTS + row, "--preview").stdout
    assert march(bring)[0] == 0
    bring("results", POINTS + row)
    assert "New games: 1. Already there: 2" in bring("results", POINTS + 2 * row).stdout
    copy = tmp_path / "copy.sqlite"
    run("import", "-", "--db", copy, stdin=bring.read("export"))
    (report,) = answers("report", "--month", "2025-03", "--json", "--db", copy)
    assert report["players"][0]["points"] == 105.0


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (POINTS + "2025/3/2,1,0,-1,\n2025/3/2,30,0,-35,\n", "line 4: The figures sum to -5"),
        (BY_SEAT.replace("25000", "24000"), "line 2: The figures sum to 104,000"),
        (POINTS + "2025/3/2,1,1,1,-3\n", "line 3: This game has 4 players"),
        (POINTS + "2025/2/30,1,0,-1,\n", "line 3: The calendar has no such day as 2025/2/30"),
        (POINTS + "3月,1,0,-1,\n", "line 3: 3月 is not a date"),
        (POINTS.replace("2025/3/1", ""), "line 2: This row has no date"),
        (POINTS + "2025/3/1,2,0,-2,\n,1,0,-1,\n", "line 4: This row has no date"),
        (POINTS + "2025/3/2,1.25,0,-1.25,\n", "line 3: 1.25 has too many decimals"),
        (POINTS + "2025/3/2,休,0,-1,\n", "line 3: 休 is not a number"),
        (BY_SEAT.replace("乙", "甲"), "甲 appears twice"),
        (BY_SEAT.replace("乙", ""), "A figure has no name"),
        (BY_SEAT.replace("乙,40000", "乙,"), "乙 has no figure"),
        ("名前,点数\n甲,1\n", "日付"),
        ("日付,名前,素点,ポイント\n", "mean the same"),
        ("日付,甲,乙,丙\n", "no results"),
    ],
)
def test_a_refusal_names_its_row_and_stores_nothing(bring, content, cause):
    result = bring("results", content)
    assert (result.exit_code, bring.read("customers", "--json")) == (1, [[]])
    assert cause in result.stderr


@pytest.mark.parametrize(
    "content",
    [
        "会員ID,会員コード,姓,名,セイ,メイ\n9,101.0,山川,一,ﾔﾏｶﾜ,ハジメ\n",
        "First Name,Last Name,Phonetic First Name,Family Name Yomi,Reference ID\n"
        '一,山川,ハジメ,ヤマカワ,="101"\n',
        "会員番号,顧客番号,氏名(姓),氏名（名）,フリガナ(姓),名カナ,会社名(カナ)\n"
        ",101,山川,一,ヤマカワ,ハジメ,ミホン\n",
        "No.,お客様(氏名),氏名(全角カナ),会員No\n1,山川 一,ヤマカワ ハジメ,101\n",
    ],
)
def test_split_names_and_readings(bring, content):
    bring("customers", content)
    expected = {"name": "山川 一", "reading": "ヤマカワ ハジメ", "number": "101"}
    assert bring.read("customers", "--json") == [[expected]]


def test_namesakes_are_two_people_unless_nothing_tells_them_apart(bring):
    text = "No.,氏名,電話,会員番号\n1,甲,1,\n2,甲,2,\n3,甲,2,\n4,甲,3,7\n5,甲,4,7\n"
    for _again in range(2):
        bring("customers", text)
        assert [each["number"] for each in bring.read("customers", "--json")[0]] == ["", "", "7"]


def test_a_line_break_in_a_workbooks_note_stays_one(bring):
    bring("customers", workbook(["氏名", "備考"], ["甲", "a_x000D_\nb"]))
    assert (
        "_x000D_" not in (shown := run("customers", "--details", "--db", bring.db).stdout)
        and "b" in shown
    )


def test_a_record_may_be_written_as_a_spreadsheet_would(bring):
    final = {"type": "final", "scores": [50000.0, 30000, 25000.0]}
    record = {"profile": "sanma-flat30", "ended_at": "2026/12/1 9:05", "events": [final]}
    run("import", "-", "--db", bring.db, stdin=[record])
    (stored,) = bring.read("export")
    assert (stored["ended_at"], stored["events"]) == ("2026-12-01T09:05:00+09:00", [final])
    for wrong in ({"scores": [50000.5, 30000, 25000]}, {"order": [0, 1, 2], "tenths": [1, 0, 0]}):
        assert run(
            "replay", "-", stdin=[record | {"events": [{"type": "final", **wrong}]}]
        ).exit_code
