"""The cash book's periods join up, and wages and bad debts have their own tax classes."""

import csv
import gzip
from datetime import date, timedelta

import pytest

from books import buy, look, sell, stock
from mjcalc.desk.reports.accountant import journal_file
from mjcalc.ledger.figures.cash_book import cash_book
from mjcalc.shop.calendar import Period
from support import ROOT, act, answers, open_desk


def sums(desk, month):
    (book,) = answers("book", "cash", "--month", month, "--json", "--db", desk.path)
    return [book[key] for key in ("opening", "in", "out", "closing")]


@pytest.fixture
def eve(desk, clock):
    clock.advance(days=7)
    act(stock(desk), "float", yen=20_000)
    buy(desk, "Noodles")
    return desk


def test_a_morning_close_takes_the_cash_out_in_the_new_month(eve, clock):
    clock.advance(hours=10, minutes=30)
    buy(eve, "Cola")
    assert act(eve, "close", counted=20_400)["day"] == "2026-12-31"
    assert sums(eve, "2026-12") == [0, 20_300, 50, 20_250]
    assert sums(eve, "2027-01") == [20_250, 150, 400, 20_000]


def test_a_forgotten_close_pulls_no_later_day_into_its_month(eve, clock):
    clock.advance(days=1)
    buy(eve, "Cola")
    act(eve, "close", counted=20_450)
    clock.advance(days=1)
    act(eve, "close", day="2026-12-31")
    assert sums(eve, "2026-12") == [0, 20_300, 0, 20_300]
    assert sums(eve, "2027-01") == [20_300, 150, 450, 20_000]
    assert sums(eve, "2027-02") == [20_000, 0, 0, 20_000]


def test_a_late_close_under_a_wrong_clock_is_out_of_the_book_by_the_next_close(eve, clock):
    act(eve, "close", day="2026-12-31", counted=20_300, at="2028-01-01T07:00", confirmed=True)
    act(eve, "close", counted=20_000, at="2027-01-01T23:00", confirmed=True)
    assert sums(eve, "2027-01") == [20_300, 0, 300, 20_000]


@pytest.mark.parametrize(
    "name", ["cash", "unpaid", "tickets", "staff", "items", "customers", "occupancy"]
)
def test_each_book_is_json(eve, name):
    sell(eve, "Tickets", "B")
    (book,) = answers("book", name, "--month", "2026-12", "--json", "--db", eve.path)
    assert (book["from"], book["to"]) == ("2026-12-01", "2026-12-31")
    first = book["tables"][0]
    assert all(len(row) == len(first["heads"]) for row in first["rows"])
    wanted = {
        "items": ["Noodles", 1, 300, None],
        "cash": [None, "Brought forward", None, None, None, 0],
    }
    assert name not in wanted or first["rows"][0] == wanted[name]


@pytest.mark.parametrize("shop", ["after", "before", "checkout", "year-ahead"])
def test_the_days_of_format_1_join_up_and_end_with_the_drawer(tmp_path, clock, shop):
    saved = ROOT / "tests" / "fixtures" / "format-1-shops" / f"{shop}.sqlite.gz"
    (path := tmp_path / "old.sqlite").write_bytes(gzip.decompress(saved.read_bytes()))
    desk, balance = open_desk(path, clock), 0
    with desk.ledger:
        for day in (date(2026, 11, 1) + timedelta(days=number) for number in range(500)):
            book = cash_book(desk.ledger, Period(day, day))
            assert book.opening == balance
            balance = book.closing
        assert balance == look(desk, "drawer")


def journal_sides(desk, program):
    text = journal_file(desk.state, Period(date(2026, 12, 1), date(2026, 12, 31)), program)
    rows = list(csv.reader(text.decode("cp932" if program == "yayoi" else "utf-8").splitlines()))
    return [" ".join(filter(None, row)) for row in rows]


@pytest.mark.parametrize(
    ("program", "standard", "reduced"),
    [
        ("yayoi", "課税売倒込10% 150", "課税売倒込軽減8% 300"),
        ("freee", "150 課税売倒10%", "300 課税売倒8%（軽）"),
        ("moneyforward", "課税売上-貸倒 10% 150", "課税売上-貸倒 (軽)8% 300"),
    ],
)
def test_a_bad_debt_has_the_tax_class_of_its_rate(eve, program, standard, reduced):
    for item in ("Cola", "Noodles", "Tickets"):
        sell(eve, item, "B")
    act(eve, "write-off", person="B", reason="gone")
    lost = [row for row in journal_sides(eve, program) if "貸倒損失" in row]
    assert f"貸倒損失 {standard}" in lost[0] and f"貸倒損失 {reduced}" in lost[1]
    assert "対象外 1000" in lost[2] or "1000 対象外" in lost[2]


def test_a_bad_debt_takes_the_shops_own_names(eve):
    own = {"bad-debt": {"name": "雑損失"}, "bad-debt-10": {"tax": "独自"}}
    act(eve, "setup", shop={"accounting": {"program": "freee", "accounts": own}})
    sell(eve, "Cola", "B")
    act(eve, "write-off", person="B", reason="gone")
    assert any("雑損失 150 独自" in row for row in journal_sides(eve, "freee"))


def test_a_wage_is_no_taxed_purchase(eve):
    act(eve, "cash", yen=-8000, category="wages", reason="日払い")
    assert "給料手当 8000 対象外 現金 8000 対象外" in journal_sides(eve, "freee")[-2]
