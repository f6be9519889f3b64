"""Finding a customer at the till, and reading and paying their bill."""

import pytest
from PySide6.QtTest import QTest

from books import buy, look, played, sell, stock
from support import act, faults, pdf_text


@pytest.fixture(autouse=True)
def evening(clerk, desk):
    """佐藤 and 佐々木 have paid for a game, 鈴木 owes ¥300 besides, and 田中 has left."""
    stock(desk, collect="after")
    people = {"佐藤": "さとう", "佐々木": "ささき", "鈴木": "すずき", "田中": "たなか"}
    for (name, reading), number in zip(people.items(), ("12", "120", "7", "9"), strict=True):
        act(desk, "save-person", details={"name": name, "reading": reading, "number": number})
    buy(desk, "Cola", name="田中")
    act(desk, "leave", person="田中")
    played(desk, ["佐藤", "佐々木", "鈴木"])
    sell(desk, "Noodles", "鈴木")
    clerk.click("会計")
    yield
    assert faults(desk) == []


def listed(clerk):
    return [" ".join(row).strip() for row in clerk.rows(clerk.window.current.visits)]


def chosen(clerk):
    return clerk.window.current.payment.account.visit.person.name


def test_those_who_owe_come_first(clerk):
    assert listed(clerk) == ["未会計 1名", "鈴木 1卓 ¥300", "店内 2名", "佐々木 1卓", "佐藤 1卓"]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("さ", ["佐々木 1卓", "佐藤 1卓"]),
        ("鈴", ["鈴木 1卓 ¥300"]),
        ("たなか", ["田中 退店済み"]),
    ],
)
def test_the_search_finds_by_reading_or_name_even_after_leaving(clerk, typed, found):
    everyone = listed(clerk)
    clerk.type(typed, clerk.window.current.query)
    assert listed(clerk) == found
    clerk.open_row(name := found[-1].split()[0])
    assert (chosen(clerk), listed(clerk)) == (name, everyone)


def test_a_whole_number_and_enter_open_that_members_bill(clerk, desk):
    clerk.keys("1 2 Return")
    assert chosen(clerk) == "佐藤"
    clerk.keys("Ctrl+F 7 Return")
    assert (chosen(clerk), look(desk, "accounts")) == ("鈴木", {"鈴木": 300})
    clerk.keys("Return")
    assert look(desk, "accounts") == {}


def test_a_second_enter_from_a_card_reader_pays_nothing(clerk, desk):
    clerk.keys("Ctrl+F 7 Return Return", pause=False)
    assert (chosen(clerk), look(desk, "accounts")) == ("鈴木", {"鈴木": 300})


def test_a_search_that_finds_nobody_says_so_and_enter_pays_nothing(clerk, desk):
    clerk.open_row("鈴木")
    clerk.type("森", clerk.window.current.query)
    clerk.keys("Return")
    clerk.shot("nobody-found")
    assert (listed(clerk), look(desk, "accounts")) == (["候補はありません。"], {"鈴木": 300})


def test_what_is_paid_is_folded_until_it_is_asked_for(clerk):
    clerk.open_row("鈴木")
    assert "Noodles" in clerk.text and "ゲーム代" not in clerk.text
    clerk.open_row("お支払い済みの明細を見る（2件）")
    assert "ゲーム代 No. 1" in clerk.text and "お支払い済み" not in clerk.text


def test_a_note_sets_the_amount_and_means_cash(clerk, desk):
    clerk.open_row("鈴木")
    clerk.click("Card", "¥5,000", "¥1,000", "¥1,000")
    assert "お釣り ¥700" in clerk.text
    clerk.click("ちょうど")
    assert "お釣り" not in clerk.text
    clerk.click("¥10,000", "会計する")
    assert "お釣り ¥9,700" in clerk.text and look(desk, "tenders") == {"cash": 1850}


def test_the_menu_reprints_a_receipt_and_shows_the_results(clerk, desk):
    clerk.open_row("鈴木")
    clerk.click("会計する", "レシート", "その他")
    clerk.choose("No. 000001")
    clerk.click("印刷")
    assert any("再発行" in pdf_text(path) for path in clerk.printouts())
    clerk.click("その他")
    clerk.choose("成績表")
    assert "成績表" in clerk.text and "1卓 20:00 3着" in clerk.text


def test_leaving_without_paying_asks_and_keeps_the_debt_on_the_list(clerk):
    clerk.open_row("鈴木")
    clerk.click("退店")
    assert "¥300 は未収として一覧に残ります。" in clerk.text
    clerk.click("退店")
    assert listed(clerk)[:2] == ["未会計 1名", "鈴木 退店済み ¥300"]


def test_a_card_that_is_scanned_over_an_open_bill_is_no_payment(clerk, desk):
    act(desk, "save-person", details={"name": "森", "number": "135"})
    act(desk, "arrive", person="森")
    clerk.window.refresh()
    clerk.open_row("鈴木")
    QTest.keyClicks(clerk.window.current.payment.given, "135\r")
    clerk.settle_down()
    assert (chosen(clerk), look(desk, "accounts")) == ("森", {"鈴木": 300})
    clerk.open_row("鈴木")
    clerk.keys("1 3 5 Return")
    assert look(desk, "accounts") == {"鈴木": 165}
