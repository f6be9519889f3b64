"""Files that are read as they are, or after a choice that the refusal names. Names are made up."""

from datetime import date

import pytest
from openpyxl import Workbook

from books import PIN, correct, dump, look, played, refused, refuses, report_of, settle, words
from mjcalc.documents.incoming import tables
from mjcalc.i18n import set_language
from mjcalc.shop.calendar import Period
from support import DAY, act, answers, faults, run, set_shop

HEAD = "日付,甲,乙,丙,丁\n"
ROWS = ("45000,35000,25000,", "30000,15000,,60000", ",25000,35000,45000")
POINTS = {"甲": 30.0, "乙": -85.0, "丙": -40.0, "丁": 95.0}
MARCH = Period.month_of(date(2025, 3, 1))


def dated(*dates, rows=ROWS, head=HEAD):
    return head + "".join(f"{day},{row}\n" for day, row in zip(dates, rows, strict=True))


CLEAN = dated("2025/3/1", "2025/3/1", "2025/3/15")


@pytest.fixture
def bring(desk, tmp_path):
    def imported(content, *options, what="results"):
        """`content` is a CSV file's text, or that of each sheet by its name."""
        if isinstance(content, str):
            (path := tmp_path / "in.csv").write_text(content, "utf-8")
        else:
            book = Workbook()
            for name, text in content.items():
                sheet = book.create_sheet(name)
                for line in text.splitlines():
                    sheet.append(line.split(","))
            book.save(path := tmp_path / "in.xlsx")
        rules = ("--profile", "sanma-flat30") * (what == "results")
        return run(f"import-{what}", path, *rules, *options, "--db", desk.path)

    imported.customers = lambda *given: imported(*given, what="customers")
    yield imported
    assert faults(desk) == []


def march(desk):
    (report,) = answers("report", "--month", "2025-03", "--json", "--db", desk.path)
    return {each["name"]: each["points"] for each in report["players"]}


def days(desk):
    return [day[5:] for day in desk.ledger.column("SELECT day FROM result ORDER BY game")]


def names(desk):
    return sorted(each.name for each in desk.customers.everyone())


def person(desk, name):
    return desk.customers.meant_by(name)[0]


MONTHS = {
    "前半": dated("2025/3/1", "2025/3/1", rows=ROWS[:2]),
    "後半": dated("2025/3/15", rows=ROWS[2:]),
}


@pytest.mark.parametrize(
    "content",
    [
        MONTHS | {"4月": HEAD, "表紙": "成績表"},
        MONTHS | {"後半": "丁,丙,乙,対局日\n45000,35000,25000,2025/3/15"},
        dated("2025/3/1", "", "2025/3/15"),
        HEAD
        + f"2025/3/1,,,,\n,{ROWS[0]}\n,{ROWS[1]}\n,75000,50000,25000,60000\n2025/3/15,{ROWS[2]}",
        CLEAN.replace("00,", ",").replace("00\n", "\n"),
        CLEAN.replace("000,", ",").replace("000\n", "\n"),
        dated("令和7年3月1日", "R7.3.1", "ｒ０７／０３／１５"),
        CLEAN.replace(",,", ",#N/A,").replace(",\n", ",NA\n"),
        dated("3/1/2025 7:00 PM", "3/1/2025 11:30:00 PM", "3/15/2025"),
        dated("01.03.2025", "1-3-2025", "15/3/2025"),
        "日付,回戦,名前,点数\n2025/3/1,1,甲,45000\n,,乙,35000\n,,丙,25000\n,2,丁,60000\n,,甲,30000\n"
        ",,乙,15000\n,,丙,NA\n2025/3/15,1,丁,45000\n,,丙,35000\n,,乙,25000\n",
    ],
)
def test_ordinary_forms_need_no_choice(bring, desk, content):
    assert bring(content).exit_code == 0
    assert (march(desk), days(desk)) == (POINTS, ["03-01", "03-01", "03-15"])
    assert "New games: 0" in bring(CLEAN).stdout


GROUPS = "日付,甲 点数,甲 チップ,乙 点数,乙 チップ,丙 点数,丙 チップ,丁 点数,丁 チップ,合計点数\n"
SEATS = ("甲,45000,乙,35000,丙,25000", "甲,30000,乙,15000,丁,60000", "乙,25000,丙,35000,丁,45000")
PAIRS = [f"--column=@{at}={own}" for at, own in zip("BCDEFG", ["name", "figure"] * 3, strict=True)]
ONE_DAY = ["--date", "2025-03-01"]
SAME_DAY = ["2025/3/1"] * 3


@pytest.mark.parametrize(
    ("content", "option", "choices"),
    [
        (dated("3/1/2025", "3/1/2025", "3/2/2025"), "date-order", ["--date-order=month-first"]),
        (dated("1/3/2025", "13/3/2025", "1/3/25"), "date-order", ["--date-order=day-first"]),
        (dated("25/3/1", "25/3/1", "25/3/15"), "date-order", ["--date-order=year-first"]),
        (dated("1回戦", "2回戦", "3回戦", head=HEAD.replace("日付", "")), "date", ONE_DAY),
        (CLEAN.replace("日付", "いつ"), "date", ["--column", "いつ=date"]),
        (MONTHS | {"全部": CLEAN}, "sheet", ["--sheet", "全部"]),
        (
            MONTHS | {"記入例": dated("2025/1/1", rows=ROWS[:1])},
            "sheet",
            ["--sheet=前半", "--sheet=後半"],
        ),
        (
            MONTHS | {"他店": "日付,A,B,C\n2025/3/2,1,0,-1"},
            "sheet",
            ["--sheet=前半", "--sheet=後半"],
        ),
        (dated(*SAME_DAY, rows=SEATS, head="日付,あ,か,い,き,う,く\n"), "column", PAIRS),
        (
            dated(*SAME_DAY, rows=SEATS, head=""),
            "column",
            ["--heading-row=0", "--column=@A=date", *PAIRS],
        ),
        (
            dated(
                *SAME_DAY, rows=[row.replace(",", ",0,") + ",0,105000" for row in ROWS], head=GROUPS
            ),
            "column",
            ["--column", "乙 点数=player"],
        ),
        (
            "名前,1回戦 卓,1回戦 点数,2回戦 卓,2回戦 点数,3回戦 卓,3回戦 点数\n"
            "甲,A,45000,B,30000,,\n乙,A,35000,B,15000,A,25000\n丙,A,25000,,,A,35000\n丁,,,B,60000,A,45000\n",
            "date",
            [
                *ONE_DAY,
                "--column=名前=name",
                "--column=1回戦 点数=figure",
                "--column=1回戦 卓=table",
            ],
        ),
        (
            CLEAN.replace("丁\n", "丁,半荘計\n").replace("0\n", "0,7\n"),
            "skip-bad-rows",
            ["--column=半荘計=skip"],
        ),
    ],
)
def test_what_is_unclear_is_refused_with_the_choice_that_settles_it(
    bring, desk, content, option, choices
):
    refusal = bring(content)
    assert (refusal.exit_code, names(desk)) == (1, [])
    assert refusal.stderr.strip().endswith(f"See --{option}.")
    assert bring(content, *choices).exit_code == 0
    assert march(desk) == POINTS


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        (["--sheet=5月"], "5月 is not one of 前半, 後半"),
        (["--column=戊=player"], "No column is headed “戊”"),
        (["--column=甲=winner"], "winner is not one of"),
        (["--column=甲"], "has no ="),
        (["--column=甲=name"], "A seat needs one of each"),
        (["--column=甲=name", "--column=乙=player"], "either"),
        (["--column=甲=date", "--column=乙=date"], "mean the same"),
        (["--match=甲=戊"], "Nobody is called"),
    ],
)
def test_a_choice_that_does_not_fit_is_refused(bring, desk, choices, cause):
    result = bring(MONTHS, *choices)
    assert (bool(result.exit_code), cause in result.stderr, names(desk)) == (True, True, [])


def test_all_bad_rows_are_listed_at_once_and_can_be_left_out(bring, desk):
    more = "2025/3/2,休,1,2,\n2025/3/2,45000,35000,23000,\n2025/2/30,1,2,3,\n2025/3/2,1,2,3,,9\n"
    listed = bring(CLEAN + more + "2025/3/2,35000,35000,25000,\n").stderr.splitlines()
    assert [line[:7] for line in listed[1:-1]] == [f"line {number}:" for number in range(5, 10)]
    assert "Rows left out: 4" in bring(CLEAN + more, "--skip-bad-rows").stdout
    assert march(desk) == POINTS
    assert (
        "後半 line 3: 休" in bring(MONTHS | {"後半": MONTHS["後半"] + "2025/3/16,,休,1,2"}).stderr
    )


def test_missing_thousands_can_be_stakes_left_on_the_table(bring, desk):
    content = HEAD + "2025/3/1,44000,35000,24000,\n"
    assert bring(content).exit_code == 1
    assert bring(content, "--stakes-left").exit_code == 0
    assert desk.ledger.column("SELECT score FROM standing") == [46000, 35000, 24000]
    assert "Already there: 1" in bring(content).stdout
    for scores in ("44500,35000,25000", "35000,35000,25000", "46000,35000,25000"):
        assert bring(f"{HEAD}2025/3/2,{scores},\n", "--stakes-left").exit_code == 1


def test_names_are_shown_beside_likely_customers_and_can_be_matched(bring, desk):
    bring.customers("名前,会員番号,雀ネーム\n青木 一郎,1,\n上田,2,\n鈴木,3,りゅう\n鈴木,4,\n")
    content = CLEAN.replace(HEAD, "日付,青木,上田さん,リュウ,鈴木\n")
    assert "Several people are called 鈴木" in bring(content).stderr
    shown = bring(content, "--preview", "--match=鈴木=4").stdout
    for name, likely in (("青木", "青木 一郎 1"), ("上田さん", "上田 2"), ("リュウ", "鈴木 3")):
        assert f"{name} may be a known customer: {likely}." in shown
    bring(content, "--match=鈴木=", "--match=青木=青木 一郎", "--match=上田さん=2")
    assert names(desk) == ["リュウ", "上田", "鈴木", "鈴木", "鈴木", "青木 一郎"]
    assert march(desk) == {"青木 一郎": 30.0, "上田": -85.0, "リュウ": -40.0, "鈴木": 95.0}


def test_the_players_of_past_results_are_no_visitors_and_no_newcomers(bring, desk, tmp_path):
    bring(CLEAN)
    copy = tmp_path / "copy.sqlite"
    run("import", "-", "--db", copy, stdin=answers("export", "--db", desk.path))
    for path in (desk.path, copy):
        (report,) = answers("report", "--month", "2025-03", "--json", "--db", path)
        assert (report["games"], report["visitors"], report["new_customers"]) == (3, 0, 0)
    played(desk, "甲乙戊")
    today = desk.reports.summary(Period(DAY, DAY))
    assert (today.visitors, today.new_customers) == (3, 1)


def test_a_whole_import_is_taken_back_and_can_come_in_again(bring, desk):
    act(desk, "save-person", details={"name": "甲"})
    number = int(bring(CLEAN).stdout.split()[-1].strip("."))
    bring("日付,丙,戊,己\n2025/3/20,1,0,-1\n")
    first, second, _third = desk.ledger.column("SELECT uid FROM game WHERE number <= 3")
    correct(desk, "void", first), correct(desk, "reopen", second)
    act(desk, "save-person", person="乙", details={"phone": "000-0000-0000"})
    act(desk, "setup", new_pin=PIN)
    keys = {"number": number, "reason": "wrong file", "pin": PIN}
    assert act(desk, "take-back-import", **keys)["games"] == 3
    refuses(desk, "no such import", "take-back-import", **keys)
    assert (march(desk), names(desk)) == ({"丙": 1.0, "戊": 0.0, "己": -1.0}, [*"丙乙己戊甲"])
    assert (desk.games.sheet(date(2025, 3, 1)), desk.papers.day(DAY).games) == ([], [])
    assert "3 games wrong file" in words(report_of(desk, "exceptions", Period(DAY, DAY)))
    assert act(desk, "take-back-import", reason="that too", pin=PIN)["games"] == 1
    assert answers("export", "--db", desk.path) == []
    assert "New games: 3" in bring(CLEAN).stdout
    assert march(desk) == POINTS


MEMBERS = """会員番号,氏名,雀ネーム,電話番号,生年月日,区分,回数券残,出禁
1,甲,りゅう,000-1111-2222,S55.4.1,一般,2枚,
2,乙,,9011112222,2008/12/25,学生,0,なし
3,丙,,,不明,法人,,2024年 迷惑行為
"""


def test_customers_bring_their_details_bans_and_tickets_once(bring, desk):
    set_shop(
        desk,
        price_classes=[{"name": "学生", "less": 100}],
        offers=[{"name": "初", "first_games": 1}],
    )
    act(desk, "setup", new_pin=PIN)
    told = bring.customers(MEMBERS).stdout
    assert (
        "Barred: 1." in told
        and "Tickets brought in: 2." in told
        and "the shop has them: 法人" in told
    )
    assert [
        (p.nickname, p.phone, p.born, p.price_class, p.note)
        for p in (person(desk, name) for name in "甲乙丙")
    ] == [
        ("りゅう", "000-1111-2222", "1980-04-01", "", ""),
        ("", "09011112222", "2008-12-25", "学生", ""),
        ("", "", "", "法人", "Date of birth: 不明\nBarred: 2024年 迷惑行為"),
    ]
    assert look(desk, "tickets", "sales", "drawer", "unclosed") == ({"甲": 2}, 0, 0, [])
    assert desk.admission.is_barred(person(desk, "丙").id)
    act(desk, "person", name="丙", barred=False, pin=PIN)
    game = act(
        desk, "start", table="1卓", profile="sanma-flat30", players=[*"丙乙甲"], confirmed=True
    )
    assert settle(desk, game["game"])["collected"] == {"丙": 600, "乙": 300}
    assert look(desk, "tickets", "sales") == ({"甲": 1}, 900)
    today, before = desk.reports.summary(Period(DAY, DAY)), dump(desk)
    assert (today.visitors, today.new_customers) == (3, 0)
    assert "stay as they are: 甲" in bring.customers(MEMBERS).stdout
    assert dump(desk) == before


def test_wrong_tickets_are_taken_back_and_brought_in_again(bring, desk):
    act(desk, "save-person", details={"name": "甲"})
    bring.customers("氏名,回数券残\n甲,70\n")
    entry = desk.ledger.value("SELECT max(id) FROM journal")
    act(desk, "take-back", entry=entry, reason="mistake")
    bring.customers("氏名,回数券残\n甲,7\n")
    assert look(desk, "tickets") == {"甲": 7}


def test_a_second_row_of_one_member_still_bars_them(bring, desk):
    bring.customers("会員番号,氏名,出禁,回数券残\n1,甲,×,\n1,甲,○,3\n2,乙,×,\n")
    assert [desk.admission.is_barred(person(desk, name).id) for name in "甲乙"] == [True, False]
    assert look(desk, "tickets") == {"甲": 3}


def test_a_ban_or_tickets_that_cannot_be_read_are_bad_rows(bring, desk):
    content = "氏名,出禁,回数券残\n甲,×,\n乙,,たくさん\n丙,,-1\n丁,,1.5\n戊,,\n"
    assert "Rows that cannot be taken: 4" in bring.customers(content).stderr
    bring.customers(content, "--skip-bad-rows")
    assert names(desk) == ["戊"]


@pytest.mark.parametrize(
    ("content", "choices"),
    [
        ("甲 一\n\n乙 二\n", []),
        ("会員名簿\n\n甲 一\n乙 二\n", []),
        ("```\n氏名\n甲 一\n乙 二\n```\n", []),
        ({"名簿": "氏名\n甲 一\n乙 二", "記入例": "氏名\n見本"}, ["--sheet=名簿"]),
        ({"男性": "氏名\n甲 一", "女性": "No.,名前\n1,乙 二"}, ["--sheet=男性", "--sheet=女性"]),
        ("No.,氏名,No.,氏名\n1,甲 一,計,2名\n計,1名,2,乙 二\n", ["--column=@D=name"]),
        ("氏名,氏名（保護者）\n甲 一,丙\n乙 二,丁\n", ["--column=氏名（保護者）=skip"]),
        ("打ち手,所属\n甲 一,A\n乙 二,B\n", ["--column=打ち手=name"]),
        ("氏名,,所属\n甲,一,A\n乙,二,B\n", ["--column=氏名=family-name", "--column=@B=given-name"]),
        ("1,甲 一\n2,乙 二\n", ["--heading-row=0", "--column=@B=name"]),
    ],
)
def test_lists_of_other_shapes(bring, desk, content, choices):
    assert bring.customers(content).exit_code == bool(choices)
    assert bring.customers(content, *choices).exit_code == 0
    assert names(desk) == ["乙 二", "甲 一"]


@pytest.mark.parametrize(
    "typed", ["リュウ", "1111-2222", "00011112222", "1980/4/1", "昭和55年4月1日"]
)
def test_the_new_details_are_searched_and_erased(bring, desk, typed):
    bring.customers(MEMBERS.replace("9011112222", ""))
    assert [each.name for each in desk.customers.search(typed, 9)] == ["甲"]
    assert [each.name for each in desk.customers.search("2", 9)] == ["乙"]
    assert [each.name for each in desk.customers.meant_by("リュウ")] == ["甲"]
    assert desk.customers.meant_by("リュ") == desk.customers.meant_by("") == []
    act(desk, "anonymise", person="甲", confirmed=True)
    assert desk.customers.search(typed, 9) == []
    held = repr([[row[2:] for row in dump(desk)["person"]], dump(desk)["kept_choice"]])
    assert not any(detail in held for detail in ("りゅう", "1111", "1980", "雀ねーむ"))


@pytest.mark.parametrize("spoken", ["en", "ja"])
def test_the_new_details_leave_only_with_the_pin_and_come_back_the_same(
    bring, desk, tmp_path, spoken
):
    set_language(spoken)
    bring.customers(MEMBERS)
    act(desk, "setup", new_pin=PIN)
    out, copy = tmp_path / "out.csv", tmp_path / "copy.sqlite"
    export = ("customers", "--csv", out, "--db", desk.path)
    assert run(*export).exit_code == 0
    assert not any(detail in out.read_text("utf-8") for detail in ("1111", "迷惑"))
    assert run(*export, "--details", stdin="0000\n").exit_code == 1
    assert "1111" not in out.read_text("utf-8")
    assert run(*export, "--details", stdin=f"{PIN}\n").exit_code == 0
    run("import-customers", out, "--db", copy)
    run("customers", "--details", "--csv", again := tmp_path / "again.csv", "--db", copy)
    assert again.read_bytes() == out.read_bytes() and "○" in out.read_text("utf-8")


@pytest.mark.parametrize("imported_in", ["en", "ja"])
def test_the_plain_list_has_the_shops_own_notes_alone(bring, desk, tmp_path, imported_in):
    set_language(imported_in)
    bring.customers(
        '氏名,備考,電話番号,携帯,生年月日,出禁\n甲,禁煙席,011,022,昭和の頃,"迷惑\n行為"\n'
    )
    assert all(part in person(desk, "甲").note for part in ("022", "昭和の頃", "迷惑 行為"))
    set_language("ja")
    run("customers", "--csv", out := tmp_path / "out.csv", "--db", desk.path)
    assert out.read_text("utf-8-sig").splitlines()[-1] == ",甲,,禁煙席"


@pytest.mark.parametrize("do", ["arrive", "admit", "start"])
def test_someone_under_18_is_warned_of_until_their_birthday(desk, clock, do):
    details = {"name": "乙", "born": "H20.12.25"}
    if do != "admit":
        act(desk, "save-person", details=details)
    keys = {
        "arrive": {"person": "乙"},
        "admit": {"details": details},
        "start": {"table": "1卓", "profile": "sanma-flat30", "players": [*"甲乙丙"]},
    }[do]
    with refused(desk, "under 18", "confirm"):
        act(desk, do, **keys)
    clock.advance(hours=4)
    act(desk, do, **keys)
    refuses(desk, "not a date of birth", "save-person", person="乙", details={"born": "1890/1/1"})


def test_the_limit_counts_the_rows_below_the_headings(bring, desk, monkeypatch):
    monkeypatch.setattr(tables, "MAX_ROWS", 3)
    assert "more than 3 rows" in bring(MONTHS | {"4月": dated("2025/4/1", rows=ROWS[:1])}).stderr
    assert bring("成績表\n" + CLEAN).exit_code == 0


def test_the_action_lists_all_its_bad_rows(desk):
    rows = [[line, {"name": name, "number": "1"}] for line, name in enumerate("甲乙丙", 2)]
    refuses(desk, "(?s)line 3: 甲 already.*line 4: 甲 already", "import-customers", rows=rows)
