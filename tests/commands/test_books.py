"""The accountant's file, the owner's books, rankings, and several shops."""

import csv
import shutil
from datetime import date

import pytest

from books import buy, played, refused, report_of, sell, stock, words
from mjcalc.desk.reports.books.ranking import Ranking
from mjcalc.desk.reports.books.tallies import PeriodTally
from mjcalc.game.rating import next_rating
from mjcalc.shop.calendar import Period
from support import DAY, ROOT, act, answers, run, set_shop, settled, start

MONTH = Period.month_of(DAY)


def journal(desk, program):
    out = desk.path.with_name("journal.csv")
    run("journal", "--month", "2026-12", "--format", program, "--csv", out, "--db", desk.path)
    text = out.read_bytes().decode("cp932" if program == "yayoi" else "utf-8-sig")
    assert text.count("\n") == text.count("\r\n")
    return text.splitlines()


def book(desk, name, *options):
    return " ".join(run("book", name, *options, "--db", desk.path).stdout.split())


@pytest.fixture
def evening(desk):
    stock(desk)
    act(desk, "float", yen=10000)
    buy(desk, "Tickets")
    buy(desk, "Noodles", "Card", "B")
    played(desk)
    act(desk, "pay", person="B")
    act(desk, "cash", yen=-220, category="supplies", reason='=𠮷野家, "牛丼"\n' + "長" * 40)
    act(desk, "close", counted=11100)
    return desk


def test_yayoi_gets_a_compound_entry_a_payout_and_the_shortfall(evening):
    assert journal(evening, "yayoi") == [
        "2110,,,2026/12/24,現金,,,対象外,1400,,売上高,,,課税売上込10%,1333,,日計,,,3,,,0,0,no",
        "2100,,,2026/12/24,売掛金,,,対象外,300,,"
        "売上高,,,課税売上込軽減8%,300,,日計 Card,,,3,,,0,0,no",
        "2100,,,2026/12/24,前受金,,,対象外,333,,"
        "前受金,,,対象外,1000,,日計 回数券使用 回数券販売,,,3,,,0,0,no",
        "2101,,,2026/12/24,未収入金,,,対象外,600,,,,,対象外,0,,日計 未会計,,,3,,,0,0,no",
        "2000,,,2026/12/24,消耗品費,,,課対仕入込10%適格,220,,現金,,,対象外,220,,"
        f"出金 =?野家 牛丼 {'長' * 19},,,0,,,0,0,no",
        "2000,,,2026/12/24,現金過不足,,,対象外,80,,現金,,,対象外,80,,現金過不足,,,0,,,0,0,no",
        "2000,,,2026/12/24,現金,,,対象外,10000,,預け金,,,対象外,10000,,釣銭準備金,,,0,,,0,0,no",
        "2000,,,2026/12/24,預け金,,,対象外,1100,,現金,,,対象外,1100,,"
        "レジ締め 現金回収,,,0,,,0,0,no",
    ]


def test_the_shop_names_the_account_for_what_a_close_takes_out(evening):
    set_shop(evening, accounting={"accounts": {"taken-out": {"name": "事業主貸"}}})
    assert "事業主貸,,,対象外,1100,,現金" in journal(evening, "yayoi")[-1]


def test_freee_and_money_forward_get_their_headings_and_tax_classes(evening):
    freee, forward = journal(evening, "freee"), journal(evening, "moneyforward")
    assert [{len(row) for row in csv.reader(lines)} for lines in (freee, forward)] == [{33}, {27}]
    assert freee[0].startswith("[表題行],日付,伝票番号,決算整理仕訳,借方勘定科目,借方科目コード,")
    assert freee[2] == (
        "[明細行],2026/12/24,1,,売掛金,,,,,,,,,,,300,対象外,,"
        "売上高,,,,,,,,,,,300,課税売上8%（軽）,,日計 Card"
    )
    assert (
        forward[1]
        == "1,2026/12/24,現金,,,,対象外,,1400,,売上高,,,,課税売上 10%,,1333,,日計,,,,,,,,"
    )
    assert forward[4] == "1,2026/12/24,未収入金,,,,対象外,,600,,,,,,,,,,日計 未会計,,,,,,,,"


def test_accounts_and_tax_classes_can_be_named(evening):
    own = {"sales-10": {"name": "遊技売上", "tax": "課税売上込五10%"}}
    set_shop(evening, accounting={"accounts": own})
    assert "遊技売上,,,課税売上込五10%" in journal(evening, "yayoi")[0]
    assert "遊技売上,,,,課税売上 10%" in journal(evening, "moneyforward")[1]
    for accounts, cause in (({"cash": {"name": "=a"}}, "comma"), ({"gold": {}}, "not one of")):
        with refused(evening, cause):
            set_shop(evening, accounting={"accounts": accounts})


@pytest.mark.parametrize(
    ("program", "tax"),
    [
        ("yayoi", "課対仕入込軽減8%適格"),
        ("freee", "課対仕入8%（軽）"),
        ("moneyforward", "課税仕入 (軽)8%"),
    ],
)
def test_food_is_bought_at_the_reduced_rate(desk, program, tax):
    act(desk, "cash", yen=-540, category="food", reason="氷")
    assert {"仕入高", tax, "540"} <= set(journal(desk, program)[-1].split(","))


def test_a_tender_has_the_cashless_account_unless_it_has_its_own(evening):
    accounts = {"cashless": {"name": "未収金"}, "tender-QR": {"name": "QR売掛金"}}
    set_shop(evening, accounting={"accounts": accounts})
    assert ",未収金,,,対象外,300," in journal(evening, "yayoi")[1]
    set_shop(evening, accounting={"accounts": accounts | {"tender-Card": {"name": "カード売掛金"}}})
    assert ",カード売掛金,,,対象外,300," in journal(evening, "yayoi")[1]


def test_an_exception_after_midnight_has_its_business_day_and_its_date(desk, clock):
    act(desk, "cash", yen=-100, reason="ice")
    clock.advance(hours=6)
    act(desk, "cash", yen=-200, reason="tea")
    shown = words(report_of(desk, "exceptions", MONTH))
    assert "2026/12/24 (Thu) 20:00 Paid out ice ¥100" in shown
    assert "2026/12/24 (Thu) 12/25 02:00 Paid out tea ¥200" in shown


def test_imported_results_do_not_lower_the_spend_per_visit(desk, tmp_path):
    settled(desk)
    (path := tmp_path / "past.csv").write_text("日付,甲,乙,丙\n2026/12/1,35,0,-35\n", "utf-8")
    run("import-results", path, "--profile", "sanma-flat30", "--db", desk.path)
    shown = words(report_of(desk, "customers", MONTH))
    assert "Visitors 3 0 0 Spend per visit ¥466 " in shown


def test_the_cash_book_and_what_was_open_on_any_day(evening, clock):
    clock.advance(days=1)
    act(evening, "pay", person="C")
    played(evening)
    shown = book(evening, "cash", "--month", "2026-12")
    assert "Float changed 預け金 ¥10,000 ¥10,000" in shown and "現金過不足 ¥80 ¥11,100" in shown
    assert "Taken out at the close 預け金 ¥1,100 ¥10,000" in shown and "¥400 ¥10,400" in shown
    assert "Brought forward ¥10,000" in book(evening, "cash", "--from", "2026-12-25")
    assert "C ¥400 A ¥200 Total ¥600" in book(evening, "unpaid", "--from", "2026-12-24")
    assert "A 2 ¥667" in book(evening, "tickets", "--from", "2026-12-24")
    assert "A 1 ¥334" in book(evening, "tickets", "--from", "2026-12-25")
    assert "A " not in book(evening, "tickets", "--from", "2026-12-23")


def test_a_statement_has_only_that_persons_games_as_staff(desk, clock):
    act(desk, "setup", staff=["S", "T"])
    settled(desk, "SAT")
    clock.advance(days=1)
    settled(desk, "ASB")
    assert "S 2 1.50 +35.0 0 ¥800 ¥200 T 1 3.00 −35.0" in book(desk, "staff", "--month", "2026-12")
    own = book(desk, "staff", "--staff", "T", "--month", "2026-12")
    assert "2026/12/24 (Thu) 1 3.00 −35.0 0 ¥400 ¥0 Total" in own
    assert run("book", "staff", "--staff", "Z", "--db", desk.path).exit_code == 1


def test_items_spend_occupancy_and_regulars_who_stopped(desk, clock):
    stock(desk)
    clock.advance(days=-40)
    for _day in range(4):
        settled(desk, "ABR")
        act(desk, "break-up", table="1卓")
        for name in "ABR":
            act(desk, "leave", person=name, unpaid=True)
        clock.advance(days=1)
    clock.advance(days=36, minutes=30)
    game = start(desk, ["A", "N", ""])
    sell(desk, "Cola", quantity=2)
    clock.advance(hours=1)
    act(desk, "settle", game=game, final={"order": [0, 1, 2]})
    shown = {
        name: words(report_of(desk, name, MONTH)) for name in ("items", "customers", "occupancy")
    }
    assert "Cola 2 ¥300" in shown["items"]
    assert (
        "Spend per visit ¥566 ¥466 — New customers 1 3 0 Returning customers 1 0 0"
        in shown["customers"]
    )
    assert "R 4 2026/11/17" in shown["customers"] and "A 4" not in shown["customers"]
    assert "20:00 — — — 12.5% — — — 21:00 — — — 12.5%" in shown["occupancy"]


@pytest.mark.parametrize(
    ("period", "today", "before", "last_month"),
    [
        ("12-01 12-31", "12-24", "11-01 11-24", "11-01 11-24"),
        ("11-01 11-30", "12-24", "10-01 10-31", "10-01 10-31"),
        ("03-01 03-31", "03-30", "02-01 02-28", "02-01 02-28"),
        ("10-01 12-31", "11-05", "07-01 08-05", "09-01 10-05"),
        ("12-20 12-26", "12-24", "12-13 12-17", "11-20 11-24"),
    ],
)
def test_like_is_compared_with_like(period, today, before, last_month):
    def span(text):
        return Period(*(date.fromisoformat(f"2026-{day}") for day in text.split()))

    now = date.fromisoformat(f"2026-{today}")
    assert span(period).before(now) == span(before)
    assert span(period).until(now).months_back(1) == span(last_month)


def test_a_running_month_stands_beside_the_same_days(desk, clock):
    for days in (-365, 335, 3, 27):  # a year ago, 24 and 27 November, and today
        clock.advance(days=days)
        act(
            desk,
            "settle",
            game=act(
                desk,
                "start",
                table="1卓",
                profile="sanma-flat30",
                players=list("ABC"),
                confirmed=True,
            )["game"],
            final={"order": [0, 1, 2]},
        )
    report = PeriodTally.of(desk.state, MONTH).figures
    assert [each.totals.games for each in (report.now, report.before, report.last_year)] == [1] * 3


def test_the_rating_follows_the_worked_example():
    assert next_rating(160000, 100, 2, [160000, 150000, 155000, 155000]) == 160700
    assert next_rating(140000, 400, 3, [140000] * 3) == 139450
    assert next_rating(150001, 0, 2, [150001, 150000, 150000]) == 150001


@pytest.mark.parametrize(
    ("by", "expected"),
    [
        ("total", ("B", 400)),
        ("place", ("B", 167)),
        ("top", ("A", 667)),
        ("avoid-last", ("B", 1000)),
        ("best", ("B", 55000)),
        ("chips", ("C", 2)),
        ("rating", ("B", 152989)),
    ],
)
def test_rankings(desk, by, expected):
    settled(desk, "ABC")
    settled(desk, "ABC")
    final = {"scores": [55000, 45000, 5000], "chips": [-2, 2, 0]}
    act(desk, "settle", game=start(desk, "BCA"), final=final)
    grid = Ranking(desk.state, MONTH, 1, by).document().grids[1]
    assert (grid.rows[0][1], grid.rows[0][3]) == expected


def test_format_1_has_its_exceptions_listed(tmp_path):
    old = shutil.copy(ROOT / "tests/fixtures/format-1/ledger.sqlite", tmp_path / "old.sqlite")
    (found,) = answers("exceptions", "--month", "2026-12", "--json", "--db", old)
    assert [(each["kind"], each["yen"]) for each in found] == [
        *(("cancel", 1200), ("cancel", 2000), ("cancel", 1500), ("reopen", 1500), ("void", 1500)),
        *(("refund", 600), ("refund", 450), ("refund", 450), ("abandon", 1350)),
        *(("discount", 100), ("cash", 500), ("count", 4150)),
    ]
