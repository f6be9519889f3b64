import csv
import json
from collections import Counter
from datetime import date, datetime, timedelta
from threading import Event

import pytest
from openpyxl import load_workbook

from books import report_of
from mjcalc.desk.demo import fill_demo
from mjcalc.desk.desk import Desk
from mjcalc.desk.reports.books.exceptions import Exceptions
from mjcalc.desk.reports.report import BOOKS
from mjcalc.i18n import set_language
from mjcalc.ledger.file.opening import open_ledger
from mjcalc.shop.calendar import Period
from mjcalc.ui.long_work import LongWork
from mjcalc.ui.widgets.charts import LineChart, round_ticks
from support import Clock, act, answers, faults, pdf_text, run, settled


@pytest.fixture(scope="module")
def demo_path(tmp_path_factory):
    path = tmp_path_factory.mktemp("demo") / "demo.sqlite"
    set_language("ja")
    with open_ledger(path, create=True) as ledger:
        fill_demo(Desk(ledger, Clock()), days=30)
    return path


@pytest.fixture
def demo(demo_path, open_window, clock):
    with open_ledger(demo_path) as ledger:
        yield open_window(Desk(ledger, clock))


def sums_from_the_export(path, month, last_day=31):
    """Knows only the public record format and `replay`."""
    exported = run("export", "--db", path).stdout
    sums, points = Counter(), Counter()
    for line, answer in zip(
        exported.splitlines(), answers("replay", "-", "--json", stdin=exported), strict=True
    ):
        game = json.loads(line)
        day = datetime.fromisoformat(game["ended_at"]) - timedelta(hours=6)
        if f"{day:%Y-%m}" == month and day.day <= last_day and not game["voided"]:
            result = answer["settlement"]
            paying = [seat for seat, each in enumerate(game["seats"]) if not each["staff"]]
            sums.update({key: sum(result[key][n] for n in paying) for key in ("fees", "top_fees")})
            sums.update(games=1)
            for name, each in zip(game["players"], result["points"], strict=True):
                points[name] += round(10 * each)
    return sums, points


def test_window_command_line_workbook_and_printout_agree(demo, demo_path, tmp_path):
    (now, points), (before, _points) = (
        sums_from_the_export(demo_path, month) for month in ("2026-12", "2026-11")
    )
    assert now["games"] > 200 and before["games"] > 30
    (report,) = answers("report", "--month", "2026-12", "--json", "--db", demo_path)
    (november,) = answers("report", "--month", "2026-11", "--json", "--db", demo_path)
    assert ({key: report[key] for key in now}, {key: november[key] for key in now}) == (
        now,
        before,
    )
    assert {each["name"]: round(10 * each["points"]) for each in report["players"]} == points
    assert (
        report["sales"]
        == now["fees"] + now["top_fees"] + sum(report[k] for k in ("items", "discounts", "tickets"))
        == sum(each["sales"] for each in report["tax"])
    )

    demo.click("管理", "集計")
    for kind, suffix in (("xlsx", "xlsx"), ("CSV", "csv"), ("PDF", "pdf")):
        demo.click("書き出し ▼")
        demo.choose(f"売上集計: {'Excel' if kind == 'xlsx' else kind}")
        demo.give_file(tmp_path / f"window.{suffix}")
    demo.click("◀", "書き出し ▼")  # a month that is over by either's clock
    demo.choose("売上集計: CSV")
    demo.give_file(tmp_path / "november.csv")
    demo.click("▶")
    run("report", "--month", "2026-11", "--csv", tmp_path / "command.csv", "--db", demo_path)
    assert (tmp_path / "command.csv").read_bytes() == (tmp_path / "november.csv").read_bytes()
    before, _points = sums_from_the_export(demo_path, "2026-11", last_day=24)

    book, printout = load_workbook(tmp_path / "window.xlsx"), pdf_text(tmp_path / "window.pdf")
    summary = {
        row[0].strip(): row[1:3] for row in book["概要"].iter_rows(min_row=4, values_only=True)
    }
    for name, key, sign in (
        ("本数", "games", ""),
        ("ゲーム代", "fees", "¥"),
        ("トップ賞", "top_fees", "¥"),
    ):
        words = f"{name} {sign}{now[key]:,} {sign}{before[key]:,}"
        assert words in demo.text and words.replace(" ", "") in printout
        assert summary[name] == (now[key], before[key])
    for title in ("日別", "卓別", "ルール別", "時間帯別", "担当者別"):
        *rows, _total = book[title].iter_rows(min_row=4, values_only=True)
        assert [sum(row[column] for row in rows) for column in (1, 2, 3, 5)] == [
            now["games"],
            now["fees"],
            now["top_fees"],
            report["sales"],
        ]
    assert book["日別"]["A4"].value.date() == date(2026, 12, 1)
    assert {
        row[0]: round(10 * row[2])
        for row in book["個人成績"].iter_rows(min_row=4, values_only=True)
    } == points
    page = demo.window.current.page
    assert (sum(page.sales.values), sum(page.hours.cells.values())) == (
        report["sales"],
        now["games"],
    )


def test_the_demo_has_something_in_each_of_the_owners_books(demo):
    desk = demo.window.desk
    month = Period.month_of(desk.state.today())
    assert all(grid.rows for book in BOOKS for grid in report_of(desk, book, month).grids)
    listed = Exceptions(desk.state, month).listed()
    assert {"void", "discount", "cash", "close"} <= {each.noted.kind for each in listed}
    assert len({each.clerk for each in listed}) == 2 and faults(desk) == []


def test_every_figure_opens_the_entries_behind_it(demo):
    demo.click("管理", "集計", "日", "◀")
    screen, reports = demo.window.current, demo.window.desk.reports
    for figure in screen.page.summary.grid.links:
        (grid,) = reports.behind(screen.period, figure.behind)
        if "内消費税" not in figure.name:
            counted = figure.behind.records in ("games", "visits", "first-visits")
            assert (
                len(grid.rows) if counted else sum(row[-1] for row in grid.rows)
            ) == figure.value, figure.name
    demo.click("内訳")
    for title in ("卓別", "ルール別", "時間帯別", "担当者別"):
        demo.click(title)
        for row, figure in zip(
            screen.page.grid.grid.rows, screen.page.grid.grid.links, strict=True
        ):
            games, entries = reports.behind(screen.period, figure.behind)
            assert (len(games.rows), sum(entry[-1] for entry in entries.rows)) == (row[1], row[-1])
    demo.click("卓別")
    demo.open_row("1卓")
    demo.open_row("1卓")
    assert demo.visible(LineChart)[0].has_data()


def test_a_year_is_tallied_in_the_background(demo):
    demo.click("管理", "集計", "年")
    demo.wait()
    assert len(demo.window.current.page.sales.values) == 365


def test_long_work_can_be_cancelled(clerk):
    results, begun = [], Event()

    def endless(desk, progress):
        begun.set()
        return desk.ledger.value(
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n"
        )

    LongWork(clerk.window, "", endless, results.append)
    assert begun.wait(20)
    clerk.click("キャンセル")
    clerk.wait()
    assert (results, clerk.top) == ([], clerk.window)


def test_ranking_and_search(clerk, desk):
    for names in ("ABC", "ABC", "ACB", "BDA"):
        settled(desk, names)
    act(desk, "receipt", person="D")
    clerk.click("管理", "集計", "ランキング")
    page = clerk.window.current.page
    clerk.click(page.least)
    clerk.choose("3本")
    assert [" ".join(map(str, row[:6])) for row in page.document.grids[1].rows] == [
        "1 A 4 +85.0 1.50 75.0%",
        "2 B 4 −5.0 2.00 25.0%",
        "3 C 3 −75.0 2.67 0.0%",
    ]

    clerk.click("検索")
    page = clerk.window.current.page
    for field, text, games, receipts in (
        (page.player, "ｄ", [4], [1]),
        (page.number, "2", [2], []),
        (page.yen, "400", [4, 3, 2, 1], [1]),
        (page.yen, "999", [], []),
    ):
        clerk.type(text, field)
        clerk.keys("Return")
        assert [[row[0] for row in view.grid.rows] for view in (page.games, page.receipts)] == [
            games,
            receipts,
        ]
        field.clear()


def test_names_stay_text_in_every_export(desk, tmp_path):
    names = ["=1+1", "<b>x", "@SUM(A1)"]
    settled(desk, names)
    for name in names:
        act(desk, "person", name=name, on_board=True)
    files = {kind: tmp_path / f"out.{kind}" for kind in ("xlsx", "csv", "pdf")}
    for command in ("report", "entries", "ranking"):
        run(
            command,
            "--month",
            "2026-12",
            *(part for kind, path in files.items() for part in (f"--{kind}", path)),
            "--db",
            desk.ledger.path,
        )
        cells = [
            cell
            for sheet in load_workbook(files["xlsx"])
            for row in sheet.iter_rows()
            for cell in row
        ]
        assert {cell.data_type for cell in cells if cell.value in names} == {"s"}
        assert files["csv"].read_bytes().startswith(b"\xef\xbb\xbf")
        with files["csv"].open(encoding="utf-8-sig", newline="") as file:
            assert {"'=1+1", "<b>x", "'@SUM(A1)"} <= {
                cell for row in csv.reader(file) for cell in row
            }
        assert all(name in pdf_text(files["pdf"]) for name in names)


def test_customers_are_imported_with_a_preview_and_then_edited(clerk, desk, tmp_path):
    path = tmp_path / "名簿.csv"
    path.write_text("名前,ふりがな,会員番号\n髙橋,たかはし,0012\n高橋,たかはし,\n", "cp932")
    clerk.click("管理", "お客様", "名簿 ▼")
    clerk.choose("CSV から取り込む")
    clerk.give_file(path)
    assert "文字コードを Shift_JIS" in clerk.text and not clerk.button("取り込む").isEnabled()
    clerk.pick(clerk.top.file.encoding, "Shift_JIS")
    clerk.wait()
    clerk.click("取り込む内容")
    assert ("2 新規 0012 髙橋 たかはし" in clerk.text, desk.customers.everyone()) == (True, [])
    clerk.click("取り込む")
    clerk.wait()
    clerk.open_row("0012")
    clerk.click("編集…")
    clerk.keys("Tab Tab Tab Tab Tab Tab Space Return")
    assert "本人・年齢確認済み" in clerk.text
    clerk.click("統合…")
    clerk.type("高橋")
    clerk.click("高橋  たかはし", "統合する")
    assert [person.name for person in desk.customers.everyone()] == ["髙橋"]
    clerk.click("匿名化…", "匿名化する")
    assert desk.customers.everyone() == []


@pytest.mark.parametrize(
    ("period", "before"),
    [
        (("2026-03-01", "2026-03-31"), ("2026-02-01", "2026-02-28")),
        (("2026-01-01", "2026-12-31"), ("2025-01-01", "2025-12-31")),
        (("2026-03-01", "2026-03-07"), ("2026-02-22", "2026-02-28")),
    ],
)
def test_the_period_before(period, before):
    now, earlier = (Period(*map(date.fromisoformat, days)) for days in (period, before))
    assert (now.stepped(-1), earlier.stepped(1)) == (earlier, now)


@pytest.mark.parametrize(
    ("low", "high", "ticks"),
    [
        (0, 0, [0, 1]),
        (0, 37400, [0, 10000, 20000, 30000, 40000]),
        (-45, 130, [-50, 0, 50, 100, 150]),
    ],
)
def test_an_axis_covers_its_values(low, high, ticks):
    assert list(round_ticks(low, high)) == ticks


def test_a_report_takes_in_games_imported_while_the_window_is_open(clerk, desk):
    clerk.keys("F5")
    reports = clerk.window.current
    assert reports.report.now.totals.games == 0
    game = {
        "profile": "sanma-flat30",
        "ended_at": "2026-12-24T19:00",
        "events": [{"type": "final", "order": [0, 1, 2]}],
    }
    assert run("import", "-", "--db", desk.ledger.path, stdin=[game]).exit_code == 0
    clerk.keys("F1 F5")
    assert reports.report.now.totals.games == 1
