from datetime import datetime

import pytest
from openpyxl import Workbook

from support import answers, run

CLEAN = (
    "名前,ふりがな,会員番号\n髙橋 一郎,たかはし,0012\n佐藤,さとう,0100\n佐藤,さとう,0101\n=1+1,,\n"
)
EXPECTED = [
    {"name": "髙橋 一郎", "reading": "たかはし", "number": "0012"},
    {"name": "佐藤", "reading": "さとう", "number": "0100"},
    {"name": "佐藤", "reading": "さとう", "number": "0101"},
    {"name": "=1+1", "reading": "", "number": ""},
]


@pytest.fixture
def bring(tmp_path):
    db = tmp_path / "list.sqlite"

    def imported(content, *options, name="list.csv"):
        path = tmp_path / name
        content.save(path) if isinstance(content, Workbook) else path.write_bytes(
            content.encode() if isinstance(content, str) else content
        )
        result = run("import-customers", path, *options, "--db", db)
        return result, answers("customers", "--json", "--db", db)[0]

    imported.db = db
    return imported


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "会員名簿,,\n2026年12月現在,,\n,,\n"
        + CLEAN.replace("\n佐藤", "\n\n,,\n佐藤")
        + "合計,4,\n",
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ";"),
        CLEAN.replace("0012", "００１２")
        .replace("名前", " 氏　名 ")
        .replace("ふりがな", "フリガナ"),
        CLEAN + CLEAN,
        'No.,Number,Name,Reading\n1,0012,"髙橋 一郎",たかはし\n'
        "2,0100,佐藤,さとう\n3,0101,佐藤,さとう\n4,,=1+1\n",
        "姓,名,氏名（ふりがな）,会員No.\n髙橋,一郎,たかはし,0012\n佐藤,,さとう,0100\n佐藤,,さとう,0101\n=1+1,,,\n",
    ],
)
def test_a_list_as_offices_save_it_and_again(bring, text):
    assert bring(text)[1] == EXPECTED
    result, customers = bring(text)
    assert ("New: 0" in result.output, customers) == (True, EXPECTED)


def test_the_encoding_is_a_choice_and_a_wrong_one_says_so(bring):
    for content, options in (
        (CLEAN.encode("cp932"), ()),
        (CLEAN, ("--encoding", "cp932")),
        ("name\n山田\n", ("--encoding", "cp932")),
        (CLEAN.encode("utf-16"), ()),
    ):
        result, customers = bring(content, *options)
        assert (result.exit_code, "other encoding" in result.output, customers) == (1, True, [])
    assert bring(CLEAN.encode("cp932"), "--encoding", "cp932")[1] == EXPECTED


def workbook(*rows):
    book = Workbook()
    book.active.append(["A cover sheet"])
    sheet = book.create_sheet("名簿")
    for row in (["会員名簿"], [], [None, "会員番号", "名前", "ふりがな"], *rows):
        sheet.append(row)
    return book


def test_a_workbook_keeps_leading_zeros(bring):
    book = workbook([None, 12, "髙橋 一郎", "たかはし"], [], [None, "0100", "佐藤", "さとう"])
    book["名簿"]["B4"].number_format = "0000"
    assert bring(book, name="list.xlsx")[1] == EXPECTED[:2]


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (CLEAN + ",やまだ,0200\n", "list.csv", "line 6: This row has no name"),
        (CLEAN + "山田,やまだ,0012\n", "list.csv", "line 6: 髙橋 一郎 already has the number 0012"),
        (CLEAN + "山田,太郎,やまだ,0200\n", "list.csv", "more cells"),
        (CLEAN + '"山田,やまだ,0200\n', "list.csv", "not valid CSV"),
        (CLEAN + "山田,やまだ,1.23457E+11\n", "list.csv", "Excel has turned"),
        (CLEAN + "x" * 61 + ",,\n", "list.csv", "longer than 60"),
        ("名前,氏名\nA,B\n", "list.csv", "mean the same"),
        ("山田,やまだ\n", "list.csv", "No row of headings"),
        ("", "list.csv", "No row of headings"),
        (CLEAN, "list.xlsx", "not an xlsx"),
        (
            workbook([None, datetime.fromisoformat("2026-01-02"), "山田"]),
            "list.xlsx",
            "Excel has turned",
        ),
    ],
)
def test_a_faulty_list_stores_nothing(bring, content, name, cause):
    result, customers = bring(content, name=name)
    assert (result.exit_code, cause in result.output, customers) == (1, True, []), result.output


def test_a_preview_stores_nothing(bring):
    result, customers = bring(CLEAN, "--preview")
    assert ("New: 4" in result.output, customers) == (True, [])


def test_someone_known_by_name_alone_gains_their_details(bring):
    bring("name\n髙橋一郎\n佐藤\n")
    result, customers = bring(CLEAN)
    assert "New: 2. Details added: 2" in result.output
    assert [each["number"] for each in customers] == ["0012", "0100", "0101", ""]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_our_own_export_comes_back_the_same(bring, tmp_path, kind):
    bring(CLEAN)
    exported, other = tmp_path / f"out.{kind}", tmp_path / "other.sqlite"
    run("customers", f"--{kind}", exported, "--db", bring.db)
    run("import-customers", exported, "--db", other)
    assert answers("customers", "--json", "--db", other)[0] == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        "姓,名前\n山川,一\n",
        "苗字,名前\n山川,一\n",
        "氏,名\n山川,一\n",
        "Surname,Name\n山川,一\n",
        "氏名,姓\n山川 一,山川\n",
        "Name,Number\n山川 一,090-0000-0001\n",
        "氏名,電話\n山川 一,\n計 1名,\n※退会者を除く,\n以上,\n",
    ],
)
def test_columns_are_judged_by_what_they_hold(bring, text):
    assert bring(text)[1] == [{"name": "山川 一", "reading": "", "number": ""}]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("氏名,会員番号\n0101,山川\n0102,海野\n", "“氏名” holds numbers"),
        ("Name\na@example.com\n", "“Name” holds numbers"),
        ("名前,山川,海野\nふりがな,やまかわ,うみの\n", "line 2: “ふりがな” is a heading"),
        ("氏名,,会員番号\n姓,名,\n山川,一,1\n", "line 2: “姓” is a heading"),
        ("氏名,,会員番号\n山川,一,1\n", "may hold the rest of each name"),
        (
            "日付,名前,点数\n" + "".join(f"2025/3/{day},山川,1\n" for day in range(1, 7)),
            "games or visits",
        ),
    ],
)
def test_what_would_be_misread_is_refused(bring, text, cause):
    result, customers = bring(text)
    assert (result.exit_code, cause in result.output, customers) == (1, True, []), result.output
