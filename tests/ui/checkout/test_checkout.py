"""The till's less simple payments, and the changes of shift."""

import pytest

from books import look, played, sell
from mjcalc.ui.widgets.fields import Check, NumberField, Picker
from support import act, faults, pdf_text, set_shop

ITEMS = [
    {"name": "そば", "yen": 330, "reduced": True},
    {"name": "出前", "yen": 0, "open_price": True},
]


@pytest.fixture(autouse=True)
def owing(clerk, desk):
    """A owes 600, and B and C 400 each."""
    printing = {"route": "pdf"}
    set_shop(desk, collect="checkout", items=ITEMS, tenders=["カード"], printing=printing)
    played(desk)
    yield
    assert faults(desk) == []


def at_till(clerk, name="A"):
    clerk.click("会計")
    clerk.open_row(name)


def papers(clerk):
    return [*map(pdf_text, clerk.printouts())]


def test_paying_cash_and_leaving_with_a_receipt_takes_4_taps(clerk, desk):
    at_till(clerk)
    clerk.click("会計する", "レシート＋退店")
    assert (clerk.presses, look(desk, "drawer"), len(desk.visitors.present())) == (4, 600, 2)
    assert "合計¥600" in papers(clerk)[0]


def test_quantities_and_an_open_price(clerk, desk):
    at_till(clerk)
    clerk.click("数量…", "キャンセル", "数量…", "3")
    assert "¥990" in clerk.text
    clerk.click("追加", "出前…", "追加")
    assert "出前" in clerk.top.error.text()
    clerk.click(*"850", "追加")
    assert look(desk, "accounts")["A"] == 600 + 990 + 850


def test_a_bill_in_shares(clerk, desk):
    sell(desk, "そば")
    at_till(clerk)
    clerk.click("割り勘…", "＋ 人数", "＋ 人数", "− 人数")
    first, second, third = clerk.top.shares[:3]
    clerk.click(first.yen, *"999", "会計する")
    assert "¥930" in clerk.top.error.text() and look(desk, "drawer") == 0
    clerk.pick(second.tender, "カード")
    clerk.click(first.yen, *"500", first.given, *"600", third.given, *"1000")
    assert "¥785" in clerk.text
    clerk.shot("shares")
    clerk.click("会計する")
    assert "お釣り 1人目 ¥100・3人目 ¥785" in clerk.text
    assert look(desk, "tenders") == {"cash": 715, "カード": 215}
    for paper, words in zip(
        papers(clerk), ("現金¥600お釣り¥100", "カード¥215", "現金¥1,000お釣り¥785"), strict=True
    ):
        assert words in paper


def test_one_pays_for_the_table(clerk, desk):
    at_till(clerk)
    clerk.click("その他")
    clerk.choose("まとめて")
    clerk.click(*clerk.top.others, "会計する")
    assert look(desk, "drawer", "accounts") == (1400, {})
    assert "合計¥1,400" in papers(clerk)[0]


def test_a_formal_receipt_after_leaving(clerk, desk):
    at_till(clerk)
    clerk.click("会計する", "レシート＋退店", "退店済み…", "閉じる", "退店済み…")
    clerk.open_row("A")
    clerk.click("領収書…", "キャンセル", "領収書…", "A", "上様", "貸卓代", "飲食代", "ご遊技代")
    clerk.click("発行する")
    assert "上様¥600-但しご遊技代として" in papers(clerk)[1]


def test_cash_becomes_a_card_without_the_pin_and_on_record(clerk, desk):
    act(desk, "pay", person="A")
    act(desk, "setup", new_pin="2468")
    at_till(clerk)
    clerk.open_row("お支払い 現金")
    clerk.pick(clerk.visible(Picker)[0], "カード")
    clerk.click("入力ミス", "訂正する")
    assert look(desk, "tenders") == {"カード": 600} and "【取消】" in clerk.text


def test_the_days_first_action_asks_for_the_clerk_and_the_float(clerk, desk, clock):
    act(desk, "setup", staff=["木村", "山口"])
    at_till(clerk)
    clerk.click("会計する", "キャンセル")
    assert look(desk, "drawer") == 0
    clerk.click("会計する")
    clerk.pick(clerk.visible(Picker)[0], "木村")
    clerk.click(clerk.visible(NumberField)[0], *"10000")
    clerk.shot("open-day")
    clerk.click("営業を始める")
    assert (look(desk, "drawer"), clerk.button("担当").text()) == (10600, "木村")
    clerk.open_row("B")
    clerk.click("会計する")
    assert look(desk, "drawer") == 11000


def test_a_hand_over_prints_its_sheet(clerk, desk):
    act(desk, "setup", staff=["木村", "山口"])
    act(desk, "open-day", person="木村", yen=1000)
    act(desk, "pay", person="A")
    clerk.click("会計", "担当")
    clerk.choose("引き継")
    clerk.click(clerk.top.pieces[1000], "1", clerk.top.pieces[500], "1", "引き継いで印刷")
    clerk.click("間違いないので続ける")
    (sheet,) = papers(clerk)
    assert "木村→山口" in sheet and "現金過不足−¥100" in sheet and "B¥400" in sheet
    assert clerk.button("担当").text() == "山口"
    clerk.click("担当")
    clerk.choose("引継書")
    assert clerk.top.document.blocks[0].text == "【再発行】"


@pytest.mark.parametrize(("whole", "drawer"), [(True, 0), (False, 400)])
def test_a_payment_for_several_is_corrected_as_one(clerk, desk, whole, drawer):
    act(desk, "pay-bill", person="A", others=["B"])
    at_till(clerk)
    clerk.open_row("お支払い 現金")
    (tick,) = clerk.visible(Check)
    assert "B" in tick.text() and "¥400" in tick.text()
    clerk.shot("correct-joint")
    clerk.click(*[tick] * (not whole), "訂正する")
    assert (look(desk, "drawer"), look(desk, "accounts")) == (drawer, {"C": 400})
    assert "カード （訂正：入力ミス）" in clerk.text


def test_the_till_follows_someone_who_comes_back(clerk, desk):
    at_till(clerk)
    clerk.click("会計する", "レシート＋退店", "フロア")
    gone = desk.visitors.departed(1)[0][0].id
    back = act(desk, "arrive", person="A")["visit"]
    clerk.window.screens["till"].visit = gone
    clerk.click("会計")
    assert clerk.window.current.visit == back
